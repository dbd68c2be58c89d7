"""Verdicts and sentences: what the numbers come to, in words."""
