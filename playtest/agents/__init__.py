"""Who makes the choices in a simulated game."""
