"""Parts that a system may use: catalogues, spawning, a clock, ranges on a line, and crews."""
