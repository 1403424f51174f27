import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from games.core.errors import LogError
from games.werewolf.rules.board import BoardError, Rules, builtin_boards, read_board
from games.werewolf.rules.log import log_schema, parse_log
from tests.support.samples import sample_json
from tests.support.tables import chance_game

PUBLISHED_SCHEMA = Path(__file__).parents[4] / "docs" / "game-log.schema.json"


@pytest.fixture
def document():
    return chance_game("wolf-king-12").model_dump(mode="json")


def test_the_published_schema_is_current():
    assert json.loads(PUBLISHED_SCHEMA.read_text()) == log_schema(), "run `make snapshots`"


def test_logs_fit_the_schema_and_a_wrong_one_does_not(document):
    validator = jsonschema.Draft202012Validator(log_schema())
    validator.validate(document)
    document["events"][0]["phase"] = "noon"
    with pytest.raises(jsonschema.ValidationError):
        validator.validate(document)


def test_reading_and_writing_a_log_changes_nothing_but_spells_out_the_rules():
    original = sample_json("scoring/example-game.json")
    written = parse_log(original).model_dump(mode="json")
    assert written["board"]["rules"].keys() == Rules.model_fields.keys()
    assert written | {"board": None} == original | {"board": None}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: d.update(version=2), "version 2.*upgrade"),
        (lambda d: d.update(format="chess"), "not a Wolfcast log"),
        (lambda d: d["events"].pop(), "unfinished"),
        (lambda d: d["events"].pop(3), "event 5 stands where event 4 belongs"),
        (lambda d: d["events"][0].update(seat=13), "event 1 names seat 13"),
        (lambda d: d["players"][2].update(role="cupid"), r"players\[2\].role"),
        (lambda d: d["players"].reverse(), "listed by seat"),
        (lambda d: d["board"]["rules"].update(lovers=True), "board.rules.lovers"),
    ],
)
def test_a_bad_log_is_refused_with_the_place(document, spoil, message):
    spoil(document)
    with pytest.raises(LogError, match=message):
        parse_log(document)


def test_control_characters_do_not_enter_a_log(document):
    document["players"][0]["name"] = "A\x00\x1b[2J\ud800狼"
    assert parse_log(document).players[0].name == "A[2J狼"


def test_an_accent_stored_apart_makes_the_same_game(document):
    prints = set()
    for name in ("Zo\xeb", "Zoe\u0308"):
        document["players"][0]["name"] = name
        prints.add(parse_log(document).fingerprint())
    assert len(prints) == 1


def test_the_fingerprint_follows_the_game_and_not_its_credit(document):
    original = parse_log(document).fingerprint()
    assert parse_log(document | {"source": {"format": "x"}}).fingerprint() == original
    document["events"][0]["reasoning"] = "another thought"
    assert parse_log(document).fingerprint() != original


def test_the_built_in_boards():
    sizes = {name: board.size for name, board in builtin_boards().items()}
    assert sizes == {
        "quick-6": 6,
        "standard-9": 9,
        "idiot-12": 12,
        "knight-12": 12,
        "wolf-king-12": 12,
    }


@pytest.mark.parametrize(
    ("toml", "reason"),
    [
        ("roles = {seer = 1, villager = 4}", "no wolf"),
        ("roles = {werewolf = 4}", "everyone is a wolf"),
        ("roles = {werewolf = 1, villager = 4}", "needs a god and a villager"),
        ("roles = {werewolf = 1, seer = 2, villager = 2}", "at most one seer"),
        ("roles = {werewolf = 2, villager = 2}\nrules = {win = 'parity'}", "fewer wolves"),
        ("roles = {werewolf = 1, doctor = 1, villager = 2}", "imported games only"),
        ("roles = {werewolf = 9, seer = 1, villager = 9}", "this one has 19"),
        ("roles = {werewolf = -1}", "roles.werewolf"),
        (
            "roles = {werewolf = 1, cupid = 1}",
            "roles.cupid: there is no such role.*guard, idiot, knight$",
        ),
        ("roles = {werewolf = 1}\nrules = {sherif = true}", "rules.sherif: .*options are win, "),
        ("[roles]\nwerewolf = 1\nsheriff = true", r"roles.sheriff: .*belongs under \[rules\]"),
        ("win = 'all'\n[roles]\nwerewolf = 1", r"win: .*belongs under \[rules\]"),
        ("roles = {werewolf = 1}\n[options]", "options: a board has only a name"),
        ("roles = ['werewolf', 'seer', 'villager']", r"needs a \[roles\] table"),
        ("", r"needs a \[roles\] table"),
    ],
)
def test_an_impossible_board_is_refused_with_the_reason(toml, reason):
    with pytest.raises(BoardError, match=reason):
        read_board(tomllib.loads(toml), "mine")
