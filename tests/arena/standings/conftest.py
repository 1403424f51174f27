import io
import json
from decimal import Decimal

import pytest
from django.core.management import call_command

from games.actions.contestants import register_contestant
from tests.support.learner import TINY


class Commands:
    def __call__(self, *arguments):
        self.out, self.err = io.StringIO(), io.StringIO()
        call_command(*map(str, arguments), stdout=self.out, stderr=self.err)
        return self.out.getvalue()

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def rows(self, *arguments):
        """The leaderboard's rows by name, in its order."""
        return {row["name"]: row for row in self.json("leaderboard", *arguments)["rows"]}


@pytest.fixture
def run():
    return Commands()


@pytest.fixture
def cup(tmp_path):
    """Writes the tournament's file: by default two bots on a board of four, in a file beside it."""
    (tmp_path / "tiny.toml").write_text(TINY)

    def write(**settings):
        settings = {"models": ["bot", "bot/random"], "games": 2, "board": "tiny.toml"} | settings
        lines = [f"{k} = {json.dumps(v)}" for k, v in settings.items() if v is not None]
        (tmp_path / "cup.toml").write_text("\n".join(lines))
        return tmp_path / "cup.toml"

    return write


@pytest.fixture
def priced(provider):
    """Two contestants whose every call costs $0.0011."""
    for name in "ab":
        register_contestant(
            name,
            model=provider.model,
            input_price=Decimal(1),
            output_price=Decimal(1),
            parameters={"max_tokens": 100},
        )
    return ["a", "b"]
