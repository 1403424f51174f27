"""Debates on any question: the log, the protocols and the figures."""
