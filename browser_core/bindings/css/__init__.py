"""Ops for the CSS Object Model."""
