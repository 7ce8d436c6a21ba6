"""One game played with no store, on the same handlers and events as at the table."""
