"""Real games by others. They are not part of the project, so tests skip without them."""

import json
from pathlib import Path

import pytest

from games.werewolf.rules.log import parse_log

SHARED = Path(__file__).resolve().parents[3] / "shared"
NO_SAMPLES = "needs the sample games in ../shared"


def sample(relative):
    path = SHARED / relative
    if not SHARED.exists():
        pytest.skip(NO_SAMPLES)
    if not path.exists():
        pytest.skip(f"needs the sample ../shared/{relative}")
    return path


def sample_json(relative):
    return json.loads(sample(relative).read_text("utf-8"))


def sample_log(relative):
    return parse_log(sample_json(relative))
