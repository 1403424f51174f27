"""Scores, computed from a log alone."""
