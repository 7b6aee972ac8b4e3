"""The event loop, and what one turn of it may spend."""
