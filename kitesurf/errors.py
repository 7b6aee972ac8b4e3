"""The one kind of error that the command line reports without a traceback."""


class CommandError(Exception):
    """A failure whose message tells the user what went wrong and what to do."""
