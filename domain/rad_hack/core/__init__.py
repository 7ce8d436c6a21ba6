"""The rules that every chapter uses: rolls and their modifiers, ranges, turns and burdens."""
