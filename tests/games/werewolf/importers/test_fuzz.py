"""Damaged files give a checked log or a clean refusal. WOLFCAST_FUZZ_ROUNDS makes a longer run."""

import gzip
import json
import os
import random

import pytest

from games.importers import read_files
from tests.support import foreign_games as made_up
from tests.support import nyu_debates
from tests.support.debates import debate_log
from tests.support.foreign_games import as_bytes, log_of, zipped
from tests.support.tables import chance_game

ROUNDS = int(os.environ.get("WOLFCAST_FUZZ_ROUNDS", "60"))
ODD = [None, True, -1, 0, 1, 2, 7, 99, 10**30, 1.5, float("nan"), "", "\0", "\ud800", "all", [], {}]
ORIGINALS = made_up.FORMATS | {
    "native": lambda: chance_game("wolf-king-12", 3).model_dump(mode="json"),
    "house rules": lambda: log_of(made_up.kaggle()).model_dump(mode="json"),
    "reasoning": made_up.arena_reasoning,
    "debate": lambda: debate_log().model_dump(mode="json"),
    "nyu": nyu_debates.record,
}


def slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from slots(node[key])


def changed_json(text, rng):
    document = json.loads(text)
    places = list(slots(document))
    (node, key), (other, other_key) = rng.choice(places), rng.choice(places)
    if key == "json_str":
        node[key] = changed_json(node[key], rng)
    elif rng.random() < 0.25:
        del node[key]
    else:
        node[key] = rng.choice([rng.choice(ODD), json.loads(json.dumps(other[other_key]))])
    return json.dumps(document)


def changed_lines(text, rng):
    rows = [line.split(",") for line in text.splitlines()]
    row = rng.choice(rows)
    if rng.random() < 0.5:
        row[rng.randrange(len(row))] = rng.choice([json.dumps(rng.choice(ODD)), *rng.choice(rows)])
    else:
        rows[rng.randrange(len(rows))] = row
    return "\n".join(map(",".join, rows))


def changed_bytes(data, rng):
    data = rng.choice([data, data.decode().encode("utf-16"), gzip.compress(data, mtime=0)])
    data = bytearray(zipped({"a.json": data}) if rng.random() < 0.4 else data)
    if rng.random() < 0.3:
        return bytes(data[: rng.randrange(len(data))])
    for _ in range(rng.randint(1, 3)):
        # Headers are at both ends.
        place = rng.choice([rng.randrange(len(data)), rng.randrange(-80, 40)])
        data[place] = rng.randrange(256)
    return bytes(data)


@pytest.mark.parametrize("name", ORIGINALS)
def test_damaged_files_give_only_clean_refusals(name):
    rng, original = random.Random(name), as_bytes(ORIGINALS[name]())
    change = changed_lines if name == "aiwolf" else changed_json
    refused = 0
    for turn in range(ROUNDS):
        data = change(original.decode(), rng).encode() if turn % 3 else changed_bytes(original, rng)
        files = {"game.json": data}
        if name == "reasoning":
            files = {"game_complete.json": as_bytes(made_up.arena()), "game_logs.json": data}
        readings = list(read_files(files))
        assert readings
        for reading in readings:
            if reading.log:
                assert reading.log.model_validate_json(reading.log.model_dump_json()) == reading.log
            else:
                refused += 1
                assert reading.message.startswith("game")
                assert len(reading.message.encode()) < 1500
    assert refused > ROUNDS / 4
