"""The entry Worker: routes and MCP framing."""
