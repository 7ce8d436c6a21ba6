"""An MCP server that holds a language model to one seat of a game."""
