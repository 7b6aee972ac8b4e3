"""HTML: parsing, serialising, and the behaviour of its elements."""
