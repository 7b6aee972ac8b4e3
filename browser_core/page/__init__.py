"""A tab's page: frames, navigation, script loading and the event loop."""
