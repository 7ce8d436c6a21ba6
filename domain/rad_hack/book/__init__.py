"""The forms in which the book's tables, and a GM's own entries, are written."""
