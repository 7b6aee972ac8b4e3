"""Ops for HTML's elements and forms."""
