"""The GM's side of the table: scenarios, hazards and rulings."""
