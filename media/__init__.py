"""How a game sounds and looks."""
