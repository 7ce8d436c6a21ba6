"""The command line, the browser table and the MCP server. They hold no rules."""
