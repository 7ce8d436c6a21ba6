"""Making characters and creatures, and bringing them into play."""
