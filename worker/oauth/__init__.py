"""The authorization server. It runs inside the grants object, beside its SQLite.

The entry Worker uses only `discovery` and `credentials`. docs/security.md gives the reasons.
"""
