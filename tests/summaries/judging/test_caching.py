"""A judge's calls share the record, and a provider must be able to cache it."""

import pytest

from games.actions.storing import store_log
from games.llm.manners import Manner, arguments_for
from games.llm.messages import Endpoint, Request
from games.models import Contestant, Game
from games.work import Work
from summaries.actions.judging import judge_debate
from summaries.judge.scoring import seat_question
from summaries.judge.transcript import TableTranscript
from tests.support.judging import honest_judge
from tests.support.story_writer import known_game


@pytest.mark.django_db
def test_one_call_is_answered_before_the_others_go_with_the_same_record(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL, provider.respond = provider.model, honest_judge
    provider.delay = 0.3
    judge_debate(store_log(known_game(), Game.Origin.IMPORTED)[0], Work())
    first, second, *_ = provider.requests
    assert second.at >= first.at + provider.delay
    assert len({request.prompt.rpartition("\n\n")[0] for request in provider.requests}) == 1


@pytest.mark.parametrize("model", ["anthropic/claude-haiku-4-5", "openai/gpt-4o"])
def test_the_record_is_marked_for_claude_alone(model):
    question = seat_question(Contestant(name="judge"), None, TableTranscript(known_game()), 4)
    request = Request(Endpoint(model), question.messages, question.schema, 100, question.shared)
    sent, asked = arguments_for(request, Manner())["messages"][1], question.messages[1]
    if "claude" not in model:
        assert sent == asked
        return
    record, seat = sent["content"]
    assert record["text"] + seat["text"] == asked["content"]
    assert record["cache_control"] == {"type": "ephemeral"}
    assert seat == {"type": "text", "text": "Score the speeches of Seat 4."}
