"""A game as it is shown while it is played."""
