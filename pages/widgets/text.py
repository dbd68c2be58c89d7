"""Keeping users' text as text where Streamlit would read it as Markdown."""

import re


def plain(text: object) -> str:
    # A word joiner after ":", "@" and "www" stops emoji codes and automatic links, which ignore backslashes.
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))
    return re.sub(r"(:|@|\bwww)(?=\S)", "\\1\u2060", escaped).replace("\n", "  \n")
