"""Approach tests, and what happens between fights."""
