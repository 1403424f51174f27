from games.core.words import WordFile

LABELS = WordFile("media", "labels")
NARRATOR = WordFile("media", "narrator")
SPEECH = WordFile("media", "speech")
DEBATE = WordFile("media", "debate")
