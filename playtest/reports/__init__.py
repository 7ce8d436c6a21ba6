"""What a study found, as data, words, rows and HTML."""
