"""The TOML and CSV files that people write: scenarios, content and house rules."""
