"""What a game holds: plain state, which imports none of the rules."""
