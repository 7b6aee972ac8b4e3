"""The entry Worker: routes, OAuth and MCP framing."""
