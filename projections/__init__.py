"""Read-only views folded from events."""
