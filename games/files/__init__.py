"""Reading the files that users bring: archives, encodings, JSON, TOML and rows, within limits."""
