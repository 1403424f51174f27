"""The one screen on which a match is reviewed."""
