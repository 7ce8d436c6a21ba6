"""What agents and buttons are offered, and how a sensible player chooses."""
