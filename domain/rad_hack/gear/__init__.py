"""Gear: carrying it, wearing it out, handling it and trading it."""
