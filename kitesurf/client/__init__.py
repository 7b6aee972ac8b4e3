"""A client of a running server: sign-in and MCP."""
