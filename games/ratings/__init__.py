"""Ratings, rates and schedules, from results alone. docs/ratings.md has the method."""
