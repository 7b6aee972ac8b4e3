"""Boxes and their geometry, computed when something asks for them."""
