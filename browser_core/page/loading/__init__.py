"""Navigation, history, requests, and the loading of a document."""
