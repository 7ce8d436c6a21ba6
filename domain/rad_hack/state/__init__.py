"""The state of a game, and the events that every chapter shares. No dice are rolled here."""
