"""A match's cover pictures."""
