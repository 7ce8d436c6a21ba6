"""What can happen in a game of RADS, and the sentence that tells it."""
