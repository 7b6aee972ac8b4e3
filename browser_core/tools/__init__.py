"""The MCP tools: one declaration each, by family."""
