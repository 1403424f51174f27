"""Tournaments, seasons and fitted ratings."""
