"""Tracking data, which often lies beside the event files and is of no use without them."""

import re

SIGNATURES = (
    rb'"frame(Idx|Num|Count)"',  # Second Spectrum, PFF and Tracab.
    rb'"trackable_object"|"ball_data"',  # SkillCorner.
    rb'"heId"',  # Hawk-Eye.
    rb'"track_id"',  # Signality.
    rb"<FrameSet\b|<Positions\b",  # Sportec.
    rb'iFrameRateFps|Phase1StartFrame|"startFrameClock"',  # The descriptions of Tracab's and Second Spectrum's frames.
    rb"Period,Frame,Time \[s\]",  # Metrica's tables.
    rb"\A\d+(;\d+,\d,\d)?:[-\d.]*,",  # A frame a line: EPTS, Tracab and Stats Perform.
)


def is_tracking(head: bytes) -> bool:
    return any(re.search(signature, head) for signature in SIGNATURES)
