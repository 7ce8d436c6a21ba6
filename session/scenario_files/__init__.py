"""The TOML files that people write: scenarios, content and house rules."""
