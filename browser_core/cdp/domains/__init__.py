"""The protocol's methods, in a module for each domain."""
