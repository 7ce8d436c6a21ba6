"""Commands in, records out."""
