"""Fighting: rounds, attacks, defences and movement."""
