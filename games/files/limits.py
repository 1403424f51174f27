"""How much an import takes on. Each limit is far above real logs; docs/importing.md lists them."""

MEGABYTE = 2**20

FILE_BYTES = 128 * MEGABYTE
ARCHIVE_FILES = 100_000
ARCHIVE_BYTES = 8192 * MEGABYTE
# Real logs shrink far less than this. An archive may always unpack to FILE_BYTES.
ARCHIVE_RATIO = 200
ARCHIVE_DEPTH = 3
JSON_DEPTH = 64
# Counted by commas and opening brackets, before parsing: a value takes far more memory than text.
JSON_VALUES = 3_000_000
# Items of one JSON list or object, lines of a text log, and events of a game.
ITEMS = 50_000
TEXT_CHARACTERS = 200_000
TOML_BYTES = 200_000
TOML_DOTS_IN_A_LINE = 1000
