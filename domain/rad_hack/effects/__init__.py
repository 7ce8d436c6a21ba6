"""Carrying out and describing what abilities, items, moves and conditions do."""
