"""What people type and write: names, commands and the values in files."""
