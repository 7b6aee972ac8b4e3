"""The pointer and the keyboard, by position and by key."""
