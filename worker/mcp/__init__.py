"""The Model Context Protocol over Streamable HTTP. Only `endpoint` does I/O."""
