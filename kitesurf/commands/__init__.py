"""One module for each command. Each has `run`, which returns the exit status."""
