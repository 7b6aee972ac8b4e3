"""Sessions, their tabs and what they store."""
