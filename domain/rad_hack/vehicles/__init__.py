"""Vehicles: driving, ramming and upkeep."""
