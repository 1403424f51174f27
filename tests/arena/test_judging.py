import json
import re
from contextlib import nullcontext
from functools import cache

import pytest
from django.template import Context, Template

from arena.pipeline.jobs.running import run_now
from arena.publishing.actions import withdraw_match
from arena.publishing.queries import published_matches
from games.core.errors import WolfcastError
from games.models import Player
from games.werewolf.rules.beliefs import Claims
from games.werewolf.rules.events import Speech
from games.work import Work
from summaries.models.judging import DebateScore
from tests.support.bots import bot_game
from tests.support.judging import honest_judge, judged_seat, marks
from tests.support.matches import drafted, published
from tests.support.provider import Fault
from tests.support.story_writer import Notes

pytestmark = pytest.mark.django_db

MARKUP = "<script>alert(1)</script> Zorblax Prime is lying to all of you"


@cache
def log(language="en"):
    """A game of named models, whose first speaker claims two roles and writes markup."""
    played = bot_game("quick-6", 2, language)
    players = [
        p.model_copy(update={"name": f"Zorblax {name}", "model": f"openai/zorblax-{p.seat}"})
        for p, name in zip(played.players, ["Prime", *"BCDEF"], strict=True)
    ]
    first = played.events_of(Speech)[0]
    last = [speech for speech in played.events_of(Speech) if speech.seat == first.seat][-1]
    assert first != last
    changes = {
        first.seq: {"text": MARKUP, "claims": Claims(role="hunter")},
        last.seq: {"claims": Claims(role="idiot")},
    }
    events = [event.model_copy(update=changes.get(event.seq)) for event in played.events]
    return played.model_copy(update={"players": tuple(players), "events": tuple(events)})


def judge(match, *later):
    run_now(["score", "judge", *later], match.game, lambda label: nullcontext(Work()))


def on_match_page(match):
    return Template("{% load judging %}{% match_judgements game %}").render(
        Context({"game": match.game})
    )


def on_model_page():
    return Template("{% load judging %}{% model_judgements players %}").render(
        Context({"players": Player.objects.all()})
    )


@pytest.fixture(autouse=True)
def one_judge(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL = provider.model
    provider.respond = honest_judge


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_speaker_is_scored_blind_and_only_once(provider, language):
    match = published(log(language))
    changed = type(match).objects.get().changed_at
    judge(match)
    judge(match)

    speakers = {speech.seat for speech in log(language).events_of(Speech)}
    assert len(provider.requests) == len(speakers)
    assert not any("zorblax" in request.prompt.lower() for request in provider.requests)
    assert DebateScore.objects.filter(void="", score=4).count() == 4 * len(speakers)
    for score in DebateScore.objects.all():
        speech = log(language).event(score.quotes[0]["seq"])
        assert speech.seat == score.player.seat and score.quotes[0]["text"] in speech.text
    assert type(match).objects.get().changed_at > changed


def test_pages_show_scores_as_model_judged_with_quotes_as_text():
    match = published(log())
    judge(match)
    page = on_match_page(match)
    assert "alert(1)&lt;/script&gt; Zorblax Prime is lying" in page
    for html in (page, on_model_page()):
        assert "Model-judged" in html and "stand-in" in html
        assert "</script>" not in html and "An opinion that nobody checked" not in html


def test_a_model_page_shows_nothing_of_unpublished_matches():
    match = published(log())
    judge(match)
    judge(drafted(log("zh")))
    assert "At its best" in on_model_page()
    withdraw_match(match)
    assert on_model_page().strip() == ""


def test_without_a_judge_nothing_is_shown(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL = ""
    match = published(log())
    judge(match)
    assert not provider.requests
    assert (on_match_page(match) + on_model_page()).strip() == ""


def test_a_model_is_never_quoted_twice_at_its_best():
    judge(published(log()))
    quotes = re.findall("<q .*?</q>", on_model_page())
    assert len(quotes) == len(set(quotes)) > 1
    DebateScore.objects.exclude(player=DebateScore.objects.first().player).delete()
    assert on_model_page().count("<q ") == on_model_page().count("At its best") == 1


def test_a_mark_that_gives_its_quotes_twice_is_unreadable_and_no_false_quote(provider):
    reply = json.dumps(marks(["is lying to all of you"]))
    provider.respond = lambda request: reply.replace('"quotes"', '"quotes": [], "quotes"', 1)
    judge(published(log()))
    assert {score.void for score in DebateScore.objects.all()} == {"unreadable"}


def test_a_score_without_a_true_quote_of_its_seat_is_void(provider):
    first = log().events_of(Speech)[0]
    other = next(speech for speech in log().events_of(Speech) if speech.seat != first.seat)
    true = "is lying to all of you"
    reply = marks(
        [true],
        responsiveness={"quotes": [true, "I never said these words"]},
        critical_thinking={"quotes": [other.text]},
        persuasion={"quotes": ["you"]},
    )
    provider.respond = lambda request: reply if judged_seat(request) == first.seat else "No."
    match = published(log())
    judge(match)

    scores = DebateScore.objects.order_by("pk")
    voids = scores.filter(player__seat=first.seat).values_list("void", flat=True)
    assert list(voids) == ["", "false_quote", "no_quote", "no_quote"]
    assert {score.void for score in scores.exclude(player__seat=first.seat)} == {"unreadable"}
    page = on_match_page(match)
    assert page.count("debate-bar") == 1 and "I never said" not in page
    assert f"{len(scores) - 1} scores are void" in page


def test_the_note_on_void_scores_names_their_cause(provider):
    provider.respond = lambda request: "No."
    notes = Notes()
    run_now(["judge"], published(log()).game, lambda label: nullcontext(notes))
    assert "void, because its replies could not be read." in notes.text


def test_a_panel_is_averaged_and_outlives_a_failing_judge(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL = "openai/down,openai/harsh,openai/kind"
    provider.respond = lambda request: (
        Fault(401)
        if request.model == "down"
        else honest_judge(request, {"harsh": 2, "kind": 5}[request.model])
    )
    match = drafted(log())
    with pytest.raises(WolfcastError, match="down"):
        judge(match, "publish")
    assert published_matches().filter(pk=match.pk).exists()
    assert "3.5" in on_match_page(match) and "3.5" in on_model_page()


def test_a_model_judges_its_own_game_only_when_told_to(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL = "openai/host/Zorblax-3"
    match = published(log())
    judge(match)
    assert not provider.requests and not DebateScore.objects.exists()

    settings.WOLFCAST_JUDGE_OWN_GAMES = True
    judge(match)
    assert "which also played" in on_match_page(match) and "which also played" in on_model_page()


def test_a_small_context_gets_a_shorter_record(provider):
    match = published(log())
    judge(match)
    limit = max(len(request.prompt) for request in provider.requests) - 300
    match.game.calls.all().delete()
    DebateScore.objects.all().delete()

    overflow = Fault(400, "This model's maximum context length is 8192 tokens.")
    provider.respond = lambda r: overflow if len(r.prompt) > limit else honest_judge(r)
    judge(match)
    assert match.game.calls.filter(status="failed").exists()
    assert {score.void for score in DebateScore.objects.all()} == {""}


def test_editors_read_the_reasons_and_can_strike_a_score(admin_client):
    match = published(log())
    judge(match)
    changed = type(match).objects.get().changed_at
    address = f"/admin/summaries/debatescore/{DebateScore.objects.first().pk}"
    assert match.pk in admin_client.get("/admin/summaries/debatescore/?q=zorblax").text
    assert "An opinion that nobody checked" in admin_client.get(f"{address}/change/").text
    admin_client.post(f"{address}/delete/", {"post": "yes"})
    assert type(match).objects.get().changed_at > changed
