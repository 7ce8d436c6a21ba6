"""Every event of the system. Their names, fields and defaults are the file format."""
