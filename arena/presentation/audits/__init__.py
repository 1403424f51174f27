"""An audit of checkers as people read and save it."""
