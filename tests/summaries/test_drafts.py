"""Drafts as real writers hand them in: with names cut short, and with gaps."""

import pytest

from games.actions.storing import store_log
from games.models import Game
from summaries.actions import write_story
from summaries.factual import story_from_facts
from summaries.queries import publishable_story
from tests.support.story_writer import Newsroom, Notes, good_draft, kind_of, known_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def draft():
    return good_draft(known_game())


@pytest.fixture
def write(draft, provider, settings):
    settings.WOLFCAST_WRITER_MODEL = "openai/pen"
    provider.respond = Newsroom(draft)

    def written():
        game = store_log(known_game(), Game.Origin.IMPORTED)[0]
        write_story(game, notes := Notes())
        return publishable_story(game), notes.text

    return written


def test_a_title_may_shorten_a_name(draft, write):
    draft["titles"] = [{"text": "GPT4 Fakes Seer", "events": [12]}]
    assert write()[0].title.text == "GPT4 Fakes Seer"


def test_what_the_writer_leaves_to_the_facts_is_not_checked_or_counted(draft, write, provider):
    draft |= {"captions": [], "mvp": None}
    story, notes = write()
    facts = story_from_facts(known_game())
    assert (story.highlights, story.mvp) == (facts.highlights, facts.mvp)
    assert sum(kind_of(request) == "verdict" for request in provider.requests) == 6
    assert "6 of 6 lines are supported" in notes


def test_the_line_up_is_told_once(draft, write):
    draft["summary"].append({"text": "A sentence that cites nothing.", "events": []})
    summary = write()[0].summary
    assert [line.author for line in summary if line.events == (1,)] == ["model"]
