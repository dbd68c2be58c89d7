"""Who plays like us?"""

import streamlit as st

from pages.sections import game_styles, move_styles
from pages.shell import view

VIEWS = {
    "moves": ("On the ball", move_styles.show),
    "game": ("With and without the ball", game_styles.show),
}

st.title("Who plays like us?")
VIEWS[view.tabs("style", {name: label for name, (label, _) in VIEWS.items()})][1]()
