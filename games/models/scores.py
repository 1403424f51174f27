"""A game's scores, kept so that lists and rankings need no log."""
