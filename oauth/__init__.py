"""The authorization server. It runs inside the grants object, beside its SQLite.

The entry Worker only routes to it, and shares the modules below `store`. docs/security.md gives the
reasons.
"""
