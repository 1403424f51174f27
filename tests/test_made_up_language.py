"""A language is added with files alone: here Elvish, which is English with an accent."""

import json
import re
import shutil

import pytest

from tests.conftest import ROOT

PAGES = """
import json, sys
from django.test import Client
from games.models import Game

match = f"/matches/{Game.objects.get().pk}/"
paths = [match, f"{match}captions.vtt", "/podcast/qya.xml", "/api/v1/matches/?language=qya", "/"]
print(json.dumps([Client(headers={"host": "localhost"}).get(path).text for path in paths]))
"""


def translate(file, *pairs):
    text = file.read_text("utf-8")
    for english, elvish in pairs:
        text = re.sub(english, elvish, text)
    file.write_text(text, "utf-8")


@pytest.fixture
def elvish(wolfcast, tmp_path):
    """The command, run from a copy of the source that has three more folders."""
    copy = wolfcast.source = tmp_path / "source"
    for folder in ("arena", "games", "media", "summaries", "templates", "static"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "manage.py", copy)
    games, summaries, media = (
        shutil.copytree(copy / app / "words/en", copy / app / "words/qya")
        for app in ("games", "summaries", "media")
    )
    translate(games / "language.toml", ('"English"', '"Quenya"'), ("interface = .*", ""))
    translate(games / "language.toml", ('"en"', '"qya"'))
    translate(games / "vocabulary.toml", ('"Seat', '"Hamma'), ('= "werewolf"', '= "nauro"'))
    translate(games / "prompts/rules.j2", ("Write in English", "Write in Quenya"))
    translate(summaries / "story.toml", (r'stop = \["\."\]', 'stop = [", namarie."]'))
    (summaries / "grammar.toml").write_text("")
    translate(media / "narrator.toml", ("This is Wolfcast", "Aiya, this is Wolfcast"))
    translate(media / "labels.toml", ("in English", "in Quenya"))
    return wolfcast


def test_a_game_is_played_written_voiced_and_published_in_it(provider, elvish):
    elvish.env["WOLFCAST_VOICE_ENGINE"] = "espeak"
    options = [
        "--board",
        "quick-6",
        "--seed",
        1,
        "--models",
        f"bot,bot,bot,bot,bot,{provider.model}",
    ]
    [game] = elvish.json("play", *options, "--language", "qya", "--publish")
    assert (game["language"], game["published"], bool(game["audio"])) == ("qya", True, True)
    assert all(words in provider.requests[0].prompt for words in ("in Quenya", "Hamma 6", "nauro"))

    page, captions, feed, api, home = json.loads(elvish.python(PAGES))
    assert ", namarie." in page
    assert all(words in captions for words in ("Aiya, this is Wolfcast.", "Hamma 1"))
    assert all(words in feed for words in ("Wolfcast in Quenya", "<language>qya<", "<enclosure"))
    assert [match["language"] for match in json.loads(api)["data"]] == ["qya"]
    assert "/podcast/qya.xml" in home
