"""What every game has, whatever its system: the GM's rulings, seats, keys and sittings."""
