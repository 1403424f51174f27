"""Whoever adds a role, an event, a decision, a moment or a language is told here what it lacks."""

import re
from typing import get_args

import pytest
from django.template.loader import render_to_string

from arena.presentation.labels import MOMENT_ICONS, stage_words
from arena.presentation.live.labels import live_words
from arena.publishing.names import board_name
from arena.web.scores.descriptions import event_names
from games.core.languages import LANGUAGES
from games.core.words import WordFile, words_folder
from games.werewolf.agents.bots import _MOVES
from games.werewolf.moments.moment import MOMENT_KINDS
from games.werewolf.moments.ranking import WEIGHTS
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Choice, DecisionType
from games.werewolf.rules.roles import CARDS, PLAYED_ROLES, ROLES
from games.werewolf.vocabulary import ROLE_NAMES
from media.scene import scenes_of
from media.video.art import colour, static_text
from summaries.names import LABELS
from tests.support.bots import bot_game

EVENTS = {model.model_fields["type"].default: model for model in get_args(get_args(ev.Event)[0])}
EVIDENCE = WordFile("summaries", "evidence")
APPS = ("games", "summaries", "media")
# A language may leave out the grammar's patterns, and the voices that it has none of.
OPTIONAL = ("grammar", "language", "speech")
each_language = pytest.mark.parametrize("language", LANGUAGES)


def prompt(name, language):
    return (words_folder("games") / language / "prompts" / f"{name}.j2").read_text("utf-8")


def is_drawn(icon):
    return f'<symbol id="{icon}"' in static_text("img/art.svg")


def keys_of(table, prefix=""):
    for key, value in table.items():
        yield from keys_of(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


@pytest.mark.parametrize("role", ROLES)
def test_a_role_has_its_row_names_and_art(role):
    assert role in CARDS, "games/werewolf/rules/roles.py"
    assert all(role in names for names in ROLE_NAMES.values()), "games/words/*/vocabulary.toml"
    assert is_drawn(role), "static/img/art.svg"
    assert colour(role), "static/css/tokens.css"


@pytest.mark.parametrize("role", PLAYED_ROLES)
def test_models_and_people_are_told_what_a_role_does(role):
    assert render_to_string("live/power.html", {"role": role}).strip(), "templates/live/power.html"
    for language in LANGUAGES:
        assert CARDS[role].common or f'"{role}"' in prompt("board", language), "prompts/board.j2"


@each_language
@pytest.mark.parametrize("type", EVENTS)
def test_an_event_is_worded_for_writers_and_players(type, language):
    wordings = EVIDENCE.table(language)["event"]
    assert any(re.fullmatch(rf"{type}(_\w+)?", key) for key in wordings), "evidence.toml"
    never_seen_in_play = ("death", "reveal", "game_over")
    assert type in never_seen_in_play or f'== "{type}"' in prompt("record", language), "record.j2"


@pytest.mark.parametrize("type", EVENTS)
def test_an_event_is_worded_for_pages(type):
    quoted = "text" in EVENTS[type].model_fields
    worded_apart = type in ("potion", "tally", "game_over")
    untold = type in ("ballot", "death", "reveal", "candidacy", "withdrawal", "speech_order")
    assert quoted or worded_apart or untold or type in live_words()["told"], "live/labels.py"
    assert not issubclass(EVENTS[type], ev.Action) or type in event_names(), "descriptions.py"


@pytest.mark.parametrize("cause", get_args(ev.Cause))
def test_a_cause_of_death_is_worded(cause):
    assert cause in stage_words()["fates"], "arena/presentation/labels.py"
    assert all(cause in EVIDENCE.table(each)["cause"] for each in LANGUAGES), "evidence.toml"
    assert f'"{cause}"' in prompt("reflect", "zh"), "reflect.j2"


@pytest.mark.parametrize("type", get_args(DecisionType))
def test_bots_models_and_people_can_make_a_decision(type):
    assert type in _MOVES, "games/werewolf/agents/bots/__init__.py"
    assert all(f'd.type == "{type}"' in prompt("turn", each) for each in LANGUAGES), "turn.j2"
    assert type in ("speech", "ballot") or type in live_words()["asks"], "live/labels.py"


@pytest.mark.parametrize("choice", get_args(Choice))
def test_a_choice_is_explained_to_models_and_has_a_button(choice):
    assert all(f'"{choice}":' in prompt("turn", each) for each in LANGUAGES), "turn.j2"
    assert choice in ("none", "poison", "speak") or choice in live_words()["buttons"]


@pytest.mark.parametrize("kind", MOMENT_KINDS)
def test_a_moment_has_its_weight_label_and_icon(kind):
    assert kind in WEIGHTS, "games/werewolf/moments/ranking.py"
    assert all(kind in LABELS.table(each)["moment"] for each in LANGUAGES), "labels.toml"
    assert is_drawn(MOMENT_ICONS[kind]), "arena/presentation/labels.py"


@pytest.mark.parametrize("board", builtin_boards())
def test_a_board_has_its_name_and_the_stage_its_words(board):
    assert board_name(board) != board, "arena/publishing/names.py"
    words = {*keys_of(stage_words()), None, ""}
    for seed in range(5):
        for act in filter(None, (scene.act for scene in scenes_of(bot_game(board, seed).events))):
            assert {act.title, act.detail} <= words
            assert is_drawn(act.icon)


@each_language
@pytest.mark.parametrize("app", APPS)
def test_a_language_has_every_file_and_key_that_english_has(app, language):
    english, own = words_folder(app) / "en", words_folder(app) / language
    for file in (path.relative_to(english) for path in english.rglob("*.*")):
        assert (own / file).exists()
        if file.suffix == ".toml" and file.stem not in OPTIONAL:
            words = WordFile(app, str(file.with_suffix("")))
            assert set(keys_of(words.table(language))) == set(keys_of(words.table("en"))), file
