"""What we say about a game, and whether that is true."""
