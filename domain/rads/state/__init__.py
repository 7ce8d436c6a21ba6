"""What a game of RADS remembers. It changes only by events, and rolls no dice."""
