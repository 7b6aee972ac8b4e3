"""Holds requests and responses to the policies of `security`."""
