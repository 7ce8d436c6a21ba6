"""Playing recorded actions again: amendments, and other house rules."""
