"""The GM's side of the screen: time and rest, creatures, hazards and rulings."""
