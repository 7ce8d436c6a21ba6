"""How a sensible player would choose, knowing no Extra's scores."""
