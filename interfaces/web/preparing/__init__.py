"""The GM's page for preparing: the bestiary, an encounter, and its odds."""
