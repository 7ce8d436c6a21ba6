"""The values that every game holds for the GM's layer, and that every scenario file may hold."""
