"""Ratings and schedules, computed from results alone."""
