"""What every chapter builds on: rolls, Energy, and places on the map."""
