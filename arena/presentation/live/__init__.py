"""A running game, as a player, a spectator or the staff may see it."""
