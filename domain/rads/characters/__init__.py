"""Who is in the game: making Free Rads, scenario files, and sheets."""
