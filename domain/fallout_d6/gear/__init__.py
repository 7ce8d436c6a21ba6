"""Carrying gear, and readying it."""
