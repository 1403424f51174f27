"""People's seats, and games open to spectators."""
