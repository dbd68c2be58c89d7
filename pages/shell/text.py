"""Keeping users' text as text where Streamlit would read it as Markdown."""

import re

from pages.shell import access

JOINER = "\u2060"  # It has no width, and breaks up what Streamlit replaces in spite of backslashes.
_LINK_OR_EMOJI = re.compile(r"(:|@|\bwww)(?=\S)")
_TYPOGRAPHIC = re.compile(r"(?<!\S)(?=(<->|<-|->|--|>=|<=|~=)(?!\S))")  # These would become arrows and dashes.


def plain(text: object) -> str:
    """Every message passes through here, so this is also where the server's paths are kept from other computers."""
    words = str(text)
    if ("/" in words or "\\" in words) and not access.on_own_computer():
        words = access.without_folders(words)
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", _TYPOGRAPHIC.sub(JOINER, words))
    return _LINK_OR_EMOJI.sub(rf"\1{JOINER}", escaped).replace("\n", "  \n")
