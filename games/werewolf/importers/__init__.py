"""Other projects' games: one module a format, each giving the same log."""
