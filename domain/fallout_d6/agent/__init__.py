"""What a fighter might do, and what a sensible one would."""
