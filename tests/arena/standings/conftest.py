import io
import json

import pytest
from django.core.management import call_command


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
