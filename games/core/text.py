import re
from unicodedata import east_asian_width

SENTENCE_END = re.compile(
    r"[。！？][。！？!?”’」』）)]*"
    r"|(?<!\b[A-Z])(?<!\b(?:M[rR]|Ms|D[rR]|vs))(?<!e\.g)(?<!i\.e)(?<!^\d)[.!?…][\"'”’)]*(?= [^a-z])"
    r"|[!?](?=[\u4e00-\u9fff])"
)


def width(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
