"""The home page: the games of one folder, for the GM at this machine."""
