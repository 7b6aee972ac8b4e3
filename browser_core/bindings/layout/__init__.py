"""Ops for geometry and scrolling."""
