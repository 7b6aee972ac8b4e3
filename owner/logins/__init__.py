"""Saved logins: their store, and the files that they are imported from."""
