"""Who plays like us?"""

import streamlit as st

from pages.sections import game_styles, move_styles
from pages.shell import view

VIEWS = {
    "moves": ("On the ball: shapes of moves", move_styles.show),
    "game": ("Without it too: pressing, breaks, width", game_styles.show),
}

st.title("Who plays like us?")
VIEWS[view.tabs("style", {name: label for name, (label, _) in VIEWS.items()})][1]()
