"""The owner's pages. Each form that changes something is answered with a redirect."""
