"""Reading the files that users bring: archives, encodings, JSON and TOML, within limits."""
