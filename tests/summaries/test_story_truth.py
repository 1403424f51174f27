"""The story built from facts says nothing false, by a reader that knows only the log."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from games.core.text import width
from games.debate.moments import MOMENT_KINDS as DEBATE_MOMENTS
from games.importers import read_paths
from games.werewolf.moments import night
from games.werewolf.moments.moment import Moment
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES
from summaries.evidence import Evidence
from summaries.factcheck import contradiction
from summaries.factual import facts, story_from_facts, titles
from summaries.factual.narrator import STORY, TITLE_WIDTH, Narrator
from summaries.factual.titles import APPEAL, STEADY_APPEAL
from summaries.names import LABELS
from summaries.story import Line
from tests.support.bots import bot_game
from tests.support.costly_games import games_with_mistakes, with_mistakes
from tests.support.house_games import house_game
from tests.support.samples import sample
from tests.support.story_connectives import CONNECTIVES, SIDES
from tests.support.story_meanings import MEANINGS, MOMENTS
from tests.support.story_reader import Reader, false_labels, false_lines
from tests.support.tables import chance_game, setup_with

BOARDS = list(builtin_boards())
LANGUAGES = ("en", "zh")
# A table of twelve takes the bots ten times as long as one of six.
BOT_GAMES = {"quick-6": 260, "standard-9": 160, "idiot-12": 40, "knight-12": 40, "wolf-king-12": 40}
HOUSE_GAMES = 400


def assert_sound(log, mistakes=()):
    story = story_from_facts(log, mistakes)
    assert false_lines(log, story) == [], (log.board.name, log.seed, log.language)
    assert false_labels(log, story) == []
    evidence = Evidence(log, story.language)
    assert [why for line in story.lines() if (why := contradiction(evidence, line.text))] == []
    assert len(story.summary) <= 7
    assert len(story.highlights) <= 10
    assert story.highlights[-1].last_seq == log.outcome.seq
    played = [seq for h in story.highlights for seq in range(h.seq, h.last_seq + 1)]
    assert played == sorted(set(played))
    assert (story.mvp is None) == (log.outcome.winner is None)
    rounds = [log.event(max(line.events)).round for line in story.summary]
    assert rounds == sorted(rounds)
    return story


@pytest.mark.parametrize("board", BOARDS)
def test_bot_games(board):
    tables = [("bot",), ("bot",), ("bot", "bot/random")]
    stories = [
        assert_sound(bot_game(board, seed, LANGUAGES[seed % 2], tables[seed % 3]))
        for seed in range(BOT_GAMES[board])
    ]
    assert len({story.summary for story in stories}) == len(stories)
    assert max(width(story.title.text) for story in stories) <= TITLE_WIDTH
    angles = Counter(re.sub(r"Bot \w+|机器人\w\w", "", story.title.text) for story in stories)
    assert max(angles.values()) <= len(stories) / 8
    assert min(len(story.highlights) for story in stories) >= 5
    assert all(len(story.summary) >= 4 and story.other_titles for story in stories)


def bare_games(language):
    """One with no wolf, in which nothing happens, and one that nobody does anything to win."""
    deaths = [{"type": "death", "target": seat, "cause": "knife"} for seat in (2, 3, 1)]
    for first, events, winner, win_type in [
        ("villager", [], None, "draw"),
        ("werewolf", deaths, "village", "wolves_out"),
    ]:
        events = [*events, {"type": "game_over", "winner": winner, "win_type": win_type}]
        day = {"round": 1, "phase": "day", "seen_by": "all"}
        yield GameLog(
            **dict(setup_with([first, "villager", "villager"], language=language)),
            events=[{"seq": seq, **day, **event} for seq, event in enumerate(events, 1)],
        )


@pytest.fixture
def every_title(monkeypatch):
    monkeypatch.setattr(titles, "MAX_TITLES", len(APPEAL))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_phrase_is_true_in_house_games_and_games_of_chance(
    language, monkeypatch, every_title
):
    """With the imported roles, self-knives, draws and whatever else nobody would plan."""
    said, filled = set(), Narrator._filled
    monkeypatch.setattr(Narrator, "_filled", lambda n, w, fact: said.add(w) or filled(n, w, fact))
    logs = [house_game(seed, language) for seed in range(HOUSE_GAMES)]
    for board, seed in product(BOARDS, range(12)):
        rules = {"max_rounds": 1 + seed // 5 if seed % 5 == 0 else 12, "language": language}
        logs.append(chance_game(board, seed, **rules))
    logs += [bot_game("standard-9", seed, language) for seed in range(12)]
    logs += [chance_game("idiot-12", seed, language=language) for seed in range(12, 24)]
    logs += [bot_game("knight-12", 42, language), *bare_games(language)]  # The knight wins it.
    for log in logs:
        lines = assert_sound(log).lines()
        assert not any(re.search("(day|night) 0|第0", line.text) for line in lines)
    for log, mistakes in games_with_mistakes(language):
        assert_sound(log, mistakes)
    # A meaning holds nothing unless some game brings its phrase out.
    unsaid = {
        f"{section}.{key}"
        for section, phrases in STORY.table(language).items()
        for key, wordings in phrases.items()
        if section != "mention" and said.isdisjoint(wordings)
    }
    assert unsaid == set()


@pytest.mark.parametrize(("folder", "least"), [("games", 25), ("mafia", 8)])
def test_real_games(folder, least, every_title):
    logs = [reading.log for reading in read_paths([sample(folder)]) if reading.log]
    assert len(logs) >= least
    for log in logs:
        story = assert_sound(log)
        assert len(story.highlights) >= 5


def plantings(log, line, language):
    """The line with one thing wrong: a seat, a role, a number, the cause or the winner."""
    text = line.text
    for player in log.players:
        role = ROLE_NAMES[language][player.role]
        stranger = next(other for other in log.players if other.role != player.role)
        for mention in re.finditer(f"{role} ?{player.name}", text):
            yield "seat", text.replace(mention[0], mention[0].replace(player.name, stranger.name))
            wrong_role = mention[0].replace(role, ROLE_NAMES[language][stranger.role], 1)
            yield "role", text.replace(mention[0], wrong_role)
    for number in re.finditer(r"\d+", text):
        yield "number", f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
    for fault, right, wrong in [
        ("cause", "falls to the knife", "is voted out"),
        ("cause", "中刀出局", "被放逐出局"),
        ("winner", "the village wins", "the wolves win"),
        ("winner", "the wolves win", "the village wins"),
        ("winner", "狼队屠边收场", "好人笑到最后"),
    ]:
        if right in text:
            yield fault, text.replace(right, wrong)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_reader_catches_planted_errors(language):
    planted = set()
    for seed in range(12):
        log = bot_game("standard-9", seed, language)
        reader = Reader(log, language)
        for line in story_from_facts(log).lines():
            for fault, text in plantings(log, line, language):
                planted.add(fault)
                assert not reader.is_true(Line(text=text, events=line.events)), text
    assert planted == {"seat", "role", "number", "cause", "winner"}


def test_the_reader_catches_a_true_sentence_under_the_wrong_citation():
    log = bot_game()
    line = story_from_facts(log).summary[1]
    assert Reader(log, "en").is_true(line)
    assert not Reader(log, "en").is_true(Line(text=line.text, events=(1,)))


def test_the_reader_catches_a_mistake_that_was_not_made():
    log = chance_game("standard-9", 60)
    planted, mistakes = with_mistakes(log)
    story = story_from_facts(planted, mistakes)
    assert false_lines(log, story) and not false_lines(planted, story)


def test_the_reader_catches_a_broken_detector(monkeypatch):
    def mistaken(*arguments, **options):
        moment = Moment(*arguments, **options)
        return replace(moment, kind="poison_hit") if moment.kind == "poison_miss" else moment

    monkeypatch.setattr(night, "Moment", mistaken)
    logs = [chance_game("standard-9", seed) for seed in range(6)]
    assert any(false_lines(log, story_from_facts(log)) for log in logs)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_reader_catches_a_camp_that_is_credited_with_its_foes_deed(language, monkeypatch):
    monkeypatch.setattr(facts, "_doer", lambda course, moment: facts._told(course, moment).favours)
    logs = (house_game(seed, language) for seed in range(HOUSE_GAMES))
    untrue = (text for log in logs for text in false_lines(log, story_from_facts(log)))
    assert any(
        re.search("village.*: .*(own ally|on its side)|夜.*好人.*：.*自己人", text)
        for text in untrue
    )


def test_both_languages_have_every_phrase_and_each_has_a_meaning():
    english, chinese = STORY.table("en"), STORY.table("zh")
    assert {s: set(keys) for s, keys in english.items()} == {s: set(k) for s, k in chinese.items()}
    assert english["hook"].keys() == {*APPEAL, *STEADY_APPEAL, "draw"}
    # A mention is read with the slot that it fills.
    for section in english.keys() - {"mention"}:
        assert english[section].keys() <= (MEANINGS | CONNECTIVES)[section].keys()
    assert english["clause"].keys() == SIDES.keys()
    assert LABELS.table("en")["moment"].keys() <= {*MOMENTS, *DEBATE_MOMENTS}
