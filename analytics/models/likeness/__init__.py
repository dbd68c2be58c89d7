"""Which players play alike, learned from where and how they act."""
