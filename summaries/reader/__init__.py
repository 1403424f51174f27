"""The reader: a model that turns a seat's words into assertions, for code to test."""
