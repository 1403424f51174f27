"""The languages that Wolfcast writes: one for each folder in `games/words/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from games.core.words import WordFile, words_folder

DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True, kw_only=True)
class Traits:
    # What it calls itself.
    name: str
    # A pattern for one letter of its script.
    letters: str
    # What stands between words, and between sentences.
    space: str
    # Without spaces: how many characters take as long to say as an English word.
    letters_a_word: float = 0
    full_stop: str
    # What joins the items of a list, and its last two.
    comma: str
    conjunction: str
    # Django's code for the interface's catalogue. Without one, the interface is not offered in it.
    interface: str = ""
    # Its codes in a podcast's feed, a page's preview and an MP3.
    feed_tag: str
    open_graph: str
    iso_639_2: str


TRAITS = {
    file.parent.name: Traits(**WordFile("games", "language").table(file.parent.name))
    for file in sorted(words_folder("games").glob("*/language.toml"))
}
LANGUAGES = tuple(TRAITS)

# Records and the API's schema accept these codes only, which mypy cannot know.
if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]


def written_language(code: str) -> Language:
    """The language that we write in for a game or a visitor: their own, or else English."""
    language = code.partition("-")[0]
    return language if language in TRAITS else DEFAULT_LANGUAGE


def listed(items: Sequence[str], language: Language) -> str:
    """`A, B and C`, or `A、B和C`."""
    traits = TRAITS[language]
    return traits.conjunction.join(filter(None, [traits.comma.join(items[:-1]), *items[-1:]]))
