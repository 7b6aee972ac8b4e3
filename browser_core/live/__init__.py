"""The front end through which the owner sees a conversation's tabs, and works them by hand."""
