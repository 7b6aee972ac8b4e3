"""Forms and their controls."""
