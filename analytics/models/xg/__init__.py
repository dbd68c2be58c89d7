"""Expected goals: inputs, models and explanations."""
