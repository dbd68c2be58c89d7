"""The one error that users are meant to see."""


class TouchlineError(Exception):
    """A problem that the user can mend. Its message names the file or dataset, and the cause."""
