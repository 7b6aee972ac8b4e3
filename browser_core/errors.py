"""Failures that reach the agent."""


class BrowserError(Exception):
    """A failure told to the agent: one sentence on the cause, and one on what to do next."""


class LimitExceeded(BrowserError):
    """A page went past a budget. The message names the limit and its setting."""
