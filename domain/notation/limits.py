"""How large a roll may be. docs/dice.md lists these for users."""

MAX_CHARACTERS = 500
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_BRACKETS = 20
MAX_COUNTED = 100
MAX_TOTAL = 2**63 - 1

# Odds are limited by counting, not by a clock, so that every machine refuses the same rolls.
MAX_STEPS = 6_000_000
MAX_TOTALS = 100_000
# icepool recurses for each value of a die in a pool, and Python's stack is 1,000 calls deep.
MAX_KEPT_VALUES = 400
