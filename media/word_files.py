"""The words of this app, in `words/LANGUAGE/`."""

from games.core.words import WordFile

LABELS = WordFile("media", "labels")
NARRATOR = WordFile("media", "narrator")
SPEECH = WordFile("media", "speech")
