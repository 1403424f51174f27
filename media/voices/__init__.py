"""Speech engines behind one interface, and the voices that each offers."""
