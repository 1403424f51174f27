"""Finished games as tidy tables. See docs/data.md."""
