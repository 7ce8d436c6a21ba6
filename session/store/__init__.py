"""Where records are kept: game files, PostgreSQL and exports."""
