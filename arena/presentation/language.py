"""The visitor's language. A match keeps its own, whatever this is."""

from django.conf import settings
from django.utils import translation

from games.core.languages import DEFAULT_LANGUAGE, TRAITS, Language, written_language

LANGUAGE_NAMES = [(code, traits.name) for code, traits in TRAITS.items()]


def visitor_language() -> Language:
    return written_language(translation.get_language())


def other_interfaces() -> list[tuple[str, str]]:
    """The code and the name of each language that the visitor could switch to."""
    return [entry for entry in settings.LANGUAGES if entry[0] != translation.get_language()]


def in_language(language: Language) -> translation.override:
    """Word things in a match's language, whoever is asking."""
    return translation.override(TRAITS[language].interface or DEFAULT_LANGUAGE)
