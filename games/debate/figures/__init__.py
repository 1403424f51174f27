"""What a set of debates shows, computed from their logs. See docs/debate-figures.md."""
