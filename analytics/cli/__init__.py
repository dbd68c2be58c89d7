"""The `touchline` command, and the processes that it starts: the dashboard's server and its jobs."""
