"""The functions of the Python interface that take a user's own files and frames, and need no workspace."""
