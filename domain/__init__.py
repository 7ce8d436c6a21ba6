"""Rules only: no I/O, no clock and no global randomness."""
