"""The simulated league: believable matches from a seed, with planted truths for the models to find."""
