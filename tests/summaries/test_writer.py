"""The writer and the fact check, against the stand-in provider."""

from decimal import Decimal

import pytest

from games.actions.contestants import register_contestant
from games.actions.spending import set_game_budget
from games.actions.storing import store_log
from games.core.errors import WolfcastError
from games.models import Game
from summaries.actions import check_story, sign_off, write_story
from summaries.factual import story_from_facts
from summaries.queries import (
    credit_of,
    found_claims,
    publishable_story,
    standing_verdicts,
    standings,
    unpublishable_lines,
    written_story,
)
from summaries.story import Line
from tests.support.provider import Fault, Reply
from tests.support.story_writer import Newsroom, Notes, good_draft, kind_of, known_game, seq_of

pytestmark = pytest.mark.django_db

PLANTED = {
    "seat": "Qwen poisons Claude.",
    "role": "Hunter Qwen strikes.",
    "round": "On night 1, Qwen poisons GPT-4o.",
    "cause": "GPT-4o falls to the knife.",
    "winner": "The wolves win.",
    "a lie retold": "GPT-4 is the real seer.",
    "an invented event": "Grok storms out of the room in tears.",
    "a true citation": "Qwen spares everybody that night.",
}


def stored(log):
    return store_log(log, Game.Origin.IMPORTED)[0]


@pytest.fixture
def game():
    return stored(known_game())


@pytest.fixture
def room(provider, settings):
    settings.WOLFCAST_WRITER_MODEL, settings.WOLFCAST_CHECKER_MODEL = "openai/pen", "openai/lens"
    provider.respond = Newsroom(good_draft(known_game()))
    return provider.respond


def write(game):
    write_story(game, notes := Notes())
    return publishable_story(game), notes.text


def asked(provider, kind):
    return [request for request in provider.requests if kind_of(request) == kind]


def with_sentences(game, *texts, author="model"):
    events = (seq_of(game.log, kind="poison"),)
    lines = tuple(Line(text=text, events=events, author=author) for text in texts)
    return story_from_facts(game.log).model_copy(update={"summary": lines})


def test_a_sound_draft_is_published_whole_and_paid_for_once(game, room, provider):
    story, notes = write(game)
    assert story == written_story(game)
    assert story.title.text == "Qwen Pours the Perfect Drink"
    assert {line.author for line in story.lines()} == {"model"}
    assert "Left out" not in notes
    for verdict in standing_verdicts(game, story).values():
        assert (verdict.outcome, verdict.given_by, verdict.giver) == ("supported", "model", "lens")
        assert verdict.settings == {
            "evidence_norm": True,
            "third_answer": True,
            "self_check": False,
        }
    credit = credit_of(game, story)
    assert (credit.writer, credit.checkers, credit.self_check) == ("pen", ["lens"], False)

    calls, verdicts = len(provider.requests), game.verdicts.count()
    assert calls == 1 + len(asked(provider, "turns")) + len(story.lines())
    assert write(game)[0] == story
    assert (len(provider.requests), game.verdicts.count()) == (calls, verdicts)


def test_the_checker_sees_the_cited_events_and_the_editor_reads_the_same(game, room, provider):
    story, _ = write(game)
    (standing,) = [s for s in standings(game, story) if s.line == story.summary[2]]
    assert [line.rpartition("] ")[2] for line in standing.evidence] == [
        "Seat 2 is GPT-4o: werewolf, poisoned (Night 2).",
        "Seat 5 is Qwen: witch, alive at the end.",
        "Night 2: Qwen uses the poison on GPT-4o.",
        "Night 2: GPT-4o is out: poisoned.",
    ]
    (request,) = [r for r in provider.requests if r.prompt.endswith(standing.line.text)]
    assert all(line in request.prompt for line in standing.evidence)
    assert request.prompt.count("\n[") == 2


def test_without_a_checker_the_writer_checks_itself_and_is_labelled(game, room, settings):
    settings.WOLFCAST_CHECKER_MODEL = ""
    story, notes = write(game)
    assert credit_of(game, story).self_check
    assert "self-check" in notes


@pytest.mark.parametrize("checker", ["absent", "refusing", "unreadable", "misnamed"])
def test_planted_faults_are_never_supported_without_a_working_checker(
    game, room, settings, checker
):
    if checker == "absent":
        settings.WOLFCAST_WRITER_MODEL = settings.WOLFCAST_CHECKER_MODEL = ""
    elif checker == "misnamed":
        settings.WOLFCAST_CHECKER_MODEL = "openai/a,openai/b"
    room.doubts["*"] = Fault(401) if checker == "refusing" else Reply("It all looks fine to me.")
    # That they call themselves built from facts must not help them.
    story = with_sentences(game, *PLANTED.values(), author="facts")
    assert unpublishable_lines(game, story) == list(story.summary)
    check_story(game, story, Notes())
    assert unpublishable_lines(game, story) == list(story.summary)
    outcomes = [game.verdicts.get(key=line.key).outcome for line in story.summary]
    assert outcomes == ["contradicted"] * 6 + ["not_established"] * 2


def test_a_trusting_checker_cannot_overrule_the_rules_or_pass_a_bad_citation(game, room, provider):
    story = with_sentences(game, PLANTED["seat"])
    uncited = [Line(text="Qwen shines.", events=events) for events in [(), (1, 999)]]
    story = story.model_copy(update={"summary": (*story.summary, *uncited)})
    check_story(game, story, Notes())
    assert unpublishable_lines(game, story) == list(story.summary)
    assert provider.requests == []


def test_a_contradicted_line_goes_back_once(game, room, provider):
    summary = room.replies["summary"]["summary"]
    summary[1]["text"], summary[2]["text"] = "GPT-4 sails through.", PLANTED["seat"]
    room.doubts["GPT-4 sails through."] = "false"
    again = [{**summary[1], "text": "GPT-4 sinks."}, {**summary[2], "text": PLANTED["round"]}]
    room.replies["lines"] = {"lines": [{"number": n, **a} for n, a in enumerate(again, 1)]}
    story, notes = write(game)

    (rewrite,) = asked(provider, "lines")
    assert "GPT-4 sails through." in rewrite.prompt
    assert "“Qwen poisons Claude” does not fit the log" in rewrite.prompt
    assert [line.author for line in story.summary] == ["model", "model", "facts", "model"]
    assert story.summary[1].text == "GPT-4 sinks."
    assert "poison" in story.summary[2].text
    assert f"Left out, contradicted: “{PLANTED['round']}”" in notes
    assert unpublishable_lines(game, story) == []


def test_the_facts_fill_every_kind_of_gap(game, room, provider):
    room.doubts = {"*": "not_established", "Kimi's Last Bullet": "true", "Caption number 1": "true"}
    story, notes = write(game)
    facts = story_from_facts(game.log)
    assert (story.title.text, story.other_titles) == ("Kimi's Last Bullet", ())
    assert (story.summary, story.mvp) == (facts.summary, facts.mvp)
    assert story.highlights[0].caption.text == "Caption number 1"
    assert story.highlights[1:] == facts.highlights[1:]
    assert notes.count("Left out, not established") == len(written_story(game).lines()) - 2
    assert len(asked(provider, "lines")) == 1


def test_the_summary_is_put_in_order_and_always_gives_the_result(game, room):
    lineup, day, night, _ = room.replies["summary"]["summary"]
    room.replies["summary"]["summary"] = [lineup, night, day]
    told = [line.text for line in write(game)[0].summary]
    result = story_from_facts(game.log).summary[-1].text
    assert told == [lineup["text"], day["text"], night["text"], result]


@pytest.mark.parametrize(
    "reply",
    [Fault(401), "Once upon a time", {"summary": [{"text": "Fine."}], "titles": [{"text": "Wow"}]}],
)
def test_the_facts_stand_in_for_a_failed_writer_and_say_so(game, room, reply):
    room.replies["summary"] = reply
    story, notes = write(game)
    assert story.lines() == story_from_facts(game.log).lines()
    credit = credit_of(game, story)
    assert (credit.writer, credit.stands_in_for) == ("", "pen")
    assert "story built from facts stands in" in notes


def test_a_spent_budget_keeps_the_page_and_a_larger_one_goes_on(game, room, provider):
    for name in ("openai/pen", "openai/lens"):
        register_contestant(name, input_price=Decimal(1), output_price=Decimal(1))
    set_game_budget(game, Decimal("0.0001"))
    story, notes = write(game)
    assert (credit_of(game, story).stands_in_for, provider.requests) == ("pen", [])
    assert "budget" in notes
    set_game_budget(game, Decimal(5))
    assert credit_of(game, write(game)[0]).writer == "pen"


def test_a_checker_that_comes_back_finds_the_draft(game, room, provider):
    room.doubts["*"] = Fault(401)
    story, notes = write(game)
    assert story.lines() == story_from_facts(game.log).lines()
    assert "The checker stopped" in notes
    assert asked(provider, "lines") == []
    room.doubts.clear()
    assert write(game)[0] == written_story(game)
    assert len(asked(provider, "summary")) == 1


def test_an_untidy_reply_is_read(game, room):
    draft = room.replies["summary"]
    draft["titles"] = ["Wow", {"text": " Kimi's\nBullet [12, 13]\x00", "events": ["#9", None, "x"]}]
    draft["captions"] = {"1": "not a list"}
    draft["mvp"]["text"] = "Made both potions count."
    story, _ = write(game)
    assert story.title == Line(text="Kimi's Bullet", events=(9,), author="model")
    assert {highlight.caption.author for highlight in story.highlights} == {"facts"}
    assert story.mvp.reason.text == "Qwen: Made both potions count."


def test_the_mvp_comes_from_the_short_list(game, room):
    room.replies["summary"]["mvp"] = {"seat": "1", "text": "GPT-4 had style.", "events": [1]}
    assert write(game)[0].mvp.seat == 5


def test_a_long_game_is_cut_to_the_context_and_keeps_every_deed(room, provider):
    game = stored(known_game("zh", talk="我觉得这个位置的发言很有问题。" * 300))
    line = {"text": "Qwen 一毒封神", "events": [seq_of(game.log, kind="poison")]}
    room.replies["summary"] = {"summary": [line], "titles": [line]}
    too_long = Fault(400, "maximum context length exceeded", code="context_length_exceeded")
    provider.respond = lambda request: too_long if len(request.prompt) > 5000 else room(request)
    assert write(game)[0].title.text == "Qwen 一毒封神"
    first, *_, last = asked(provider, "summary")
    assert len(last.prompt) < 5000 < len(first.prompt) < 30_000
    assert "Qwen对GPT-4o使用毒药" in last.prompt
    assert "GPT-4自称预言家" in last.prompt


@pytest.mark.parametrize("confirmed", [True, False])
def test_a_claim_that_the_model_finds_needs_its_quote_and_the_checker(room, provider, confirmed):
    game = stored(known_game(bluff="The crystal ball is mine, friends."))
    own, other = (seq_of(game.log, type="speech", seat=seat) for seat in (1, 2))
    claim = {"quote": "crystal ball is mine", "role": "seer", "checked": "none", "result": "none"}
    room.replies["claims"] = {"claims": [{**claim, "speech": str(seq)} for seq in (own, other)]}
    room.doubts["GPT-4 claims the role of seer"] = "true" if confirmed else "false"
    story, _ = write(game)
    found = [(claim.seq, claim.role, claim.quote) for claim in found_claims(game)]
    assert found == [(own, "seer", "crystal ball is mine")] * confirmed
    assert ("false_seer" in {highlight.kind for highlight in story.highlights}) == confirmed
    assert "werewolf" not in asked(provider, "claims")[0].prompt


def test_an_edit_loses_its_verdict_and_costs_one_call(game, room, provider):
    story, _ = write(game)
    edit = Line(text="Qwen Brews a Winner", events=story.title.events, author="editor")
    edited, calls = story.reworded({story.title.key: edit}), len(provider.requests)
    assert unpublishable_lines(game, edited) == [edit]
    check_story(game, edited, Notes())
    assert unpublishable_lines(game, edited) == []
    assert len(provider.requests) == calls + 1


def test_an_editor_signs_a_line_off_with_a_reason(game):
    story = with_sentences(game, PLANTED["role"])
    (line,) = story.summary
    check_story(game, story, Notes())
    with pytest.raises(WolfcastError, match="reason"):
        sign_off(game, line, editor="mei", reason=" ")
    assert unpublishable_lines(game, story) == [line]

    sign_off(game, line, editor="mei", reason="A figure of speech.")
    check_story(game, story, Notes())
    assert unpublishable_lines(game, story) == []
    assert credit_of(game, story).signed_off == 1
    record = game.verdicts.filter(key=line.key).order_by("pk").values_list("outcome", "giver")
    assert list(record) == [("contradicted", ""), ("supported", "mei")]


def test_the_story_built_from_facts_needs_no_stored_verdict(game):
    assert unpublishable_lines(game, story_from_facts(game.log)) == []
    assert not game.verdicts.exists()
