"""The narrator says nothing false, by a reader that knows only the log."""

import re
from itertools import groupby

import pytest

from games.core.languages import LANGUAGES, written_language
from games.importers import read_paths
from media import narration
from media.script import script_of
from media.word_files import NARRATOR
from summaries.names import model_names
from summaries.story import Line, Mvp
from tests.support.house_games import house_game
from tests.support.narrator_meanings import FILLERS, MEANINGS, is_true
from tests.support.samples import sample
from tests.support.tables import chance_game
from tests.support.voices import plain_story

WINNING_CARD = {"village": "villager", "wolves": "werewolf"}


def false_words(log):
    language, document = written_language(log.language), log.model_dump(mode="json")
    end = document["events"][-1]
    # The story's own lines, which he reads out, have a test of their own.
    mvp = next((p.seat for p in log.players if p.role == WINNING_CARD.get(end["winner"])), None)
    story = plain_story(language, "TITLE!", mvp=mvp and Mvp(seat=mvp, reason=Line(text="")))
    told = [line for line in script_of(log, story) if line.seat is None and line.text != "TITLE!"]
    known = {*model_names(log).values(), *(player.name for player in log.players)}
    spelled = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    names = rf"(?<=[\d号])(?:[,，] ?(?:as |化名)?(?:{spelled}))+"
    untrue = []
    for seq, lines in groupby(told, key=lambda line: line.seq):
        words = " ".join(line.text for line in lines)
        words = re.sub(names, "", words)
        event = document["events"][seq - 1] if seq else end | {"seat": mvp}
        if not is_true(document, event, words, language):
            untrue.append(words)
    return untrue


@pytest.mark.parametrize("language", LANGUAGES)
def test_house_games_and_games_of_chance(language):
    logs = [house_game(seed, language) for seed in range(60)]
    for board in ("quick-6", "idiot-12", "knight-12", "wolf-king-12"):
        for seed in range(6):
            logs.append(chance_game(board, seed, language=language, max_rounds=2 if seed else 12))
    assert [words for log in logs for words in false_words(log)] == []


@pytest.mark.parametrize("folder", ["games", "mafia"])
def test_real_games(folder):
    logs = [reading.log for reading in read_paths([sample(folder)]) if reading.log]
    assert logs
    assert [words for log in logs for words in false_words(log)] == []


def test_the_reader_catches_a_possessed_who_is_called_a_wolf(monkeypatch):
    monkeypatch.setattr(narration, "WOLVES", {*narration.WOLVES, "possessed"})
    untrue = " ".join(words for seed in range(60) for words in false_words(house_game(seed)))
    assert "a wolf!" in untrue
    assert "knife their own" in untrue


def test_every_phrase_has_a_meaning():
    assert NARRATOR.table("en").keys() == MEANINGS.keys() | FILLERS
