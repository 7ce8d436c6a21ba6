"""Getting hurt: wounds, Crippled locations, radiation, blasts, and what time does to them."""
