"""Turns the sources and their locked dependencies into the Worker bundle."""
