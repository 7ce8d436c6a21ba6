"""Combat time: what a fighter can do, on their turn and in answer to another's."""
