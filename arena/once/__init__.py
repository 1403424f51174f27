"""A form that reaches the desk twice is acted on once."""
