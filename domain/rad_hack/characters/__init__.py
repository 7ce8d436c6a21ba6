"""Player characters: making them, their abilities, their companions and their levels."""
