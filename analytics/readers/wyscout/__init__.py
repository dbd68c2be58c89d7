"""Wyscout v2, as in the public data set of Pappalardo et al. (2019)."""
