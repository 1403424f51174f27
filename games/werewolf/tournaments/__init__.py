"""A tournament's settings and its schedule."""
