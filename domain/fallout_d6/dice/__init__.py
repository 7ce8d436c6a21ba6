"""Rolling: the modifiers, the Wild Die, Character Points and Luck."""
