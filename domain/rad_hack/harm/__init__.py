"""Harm: damage, falling, the Out of Action table, radiation and first aid."""
