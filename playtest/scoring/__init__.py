"""Scoring an agent on a fixed suite, on a scale from `random` to `expert`."""
