"""Ops for networking and data."""
