"""Combat: attacks, moves, orders to robots, and the end of a fight."""
