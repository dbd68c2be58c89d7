"""Making a dataset and keeping it up to date: the steps and their runner, importing, linking, undoing and mending."""
