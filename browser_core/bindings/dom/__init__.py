"""Ops for the DOM standard."""
