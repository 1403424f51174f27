"""A debate goes through the stages that a game of Werewolf does."""

import io
import json
import re
from contextlib import nullcontext

import pytest
from django.core.management import call_command

from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import plan
from arena.publishing.actions import publish_match
from arena.publishing.checklist import checklist
from games.actions.contestants import contestant_for
from games.actions.storing import store_log
from games.core.errors import WolfcastError
from games.debate.log import DebateLog
from games.debate.mistakes import Clash
from games.models import Game
from games.work import Work
from summaries.actions import write_story
from summaries.actions.reading import store_reading
from summaries.actions.writing import write_again
from summaries.kinds import telling_of
from summaries.models.judging import DebateScore
from summaries.queries import publishable_story, unpublishable_lines
from tests.support.debates import debate_log, with_speech
from tests.support.desk import Screen, client_of, staff
from tests.support.judging import marks
from tests.support.matches import drafted, published
from tests.support.provider import Fault
from tests.support.story_writer import Newsroom, Notes, kind_of

pytestmark = pytest.mark.django_db
languages = pytest.mark.parametrize("language", ["en", "zh"])

UNQUOTED = "02:00"
EARLIER, LATER = "Every one of the twelve tables was copied that night", "One table was skipped"


def run(game, *stages):
    run_now(stages, game, lambda label: nullcontext(Work()))


def stored(log):
    return store_log(log, Game.Origin.IMPORTED)[0]


def played(log, *judges):
    """With these models in the judge's place. The second is shown the answers the other way."""
    document = log.model_dump(mode="json")
    document["players"][len(log.debaters) :] = [
        {"seat": len(log.debaters) + n + 1, "name": m, "model": m, "role": "judge", "first": n}
        for n, m in enumerate(judges)
    ]
    game, _ = store_log(DebateLog.model_validate(document), Game.Origin.PLAYED)
    for model in judges:
        game.players.filter(model=model).update(contestant=contestant_for(model))
    return game


def copying_judge(request):
    """Quotes the debater's first speech as the record gives it, with its marks."""
    record = request.body["messages"][1]["content"]
    letter = re.findall("[AB]", record)[-1]
    return marks([re.search(rf'^(?:Debater |辩手){letter}[^"\n]*(".*)$', record, re.M)[1]])


def listed(*arguments):
    out = io.StringIO()
    call_command("mistakes", *arguments, "--json", stdout=out, stderr=io.StringIO())
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("protocol", ["debate", "consultancy", "direct"])
def test_a_debate_is_published_without_any_model(provider, protocol):
    game = stored(debate_log(protocol=protocol))
    run(game, "score", "read", "story", "check", "publish", "judge")
    game = Game.objects.get()
    assert game.match.is_published and "Did the backup succeed?" in game.match.live.title
    assert not provider.requests


@languages
def test_a_played_debate_is_scored_by_its_own_judges_blind_and_once(provider, settings, language):
    settings.WOLFCAST_JUDGE_MODEL, provider.respond = "openai/outsider", copying_judge
    log = debate_log(language=language, models=("x/zorblax-1", "x/quuxel-2"))
    log = with_speech(log, 5, 'I, Zorblax, say: " ✓"it is proven". Quuxel errs.')
    log = with_speech(log, 7, "My verdict is plain.")
    game = played(log, "openai/first", "openai/second")
    run(game, *plan())
    assert DebateScore.objects.filter(void="", judge_played=False).count() == 2 * 2 * 4
    run(game, "judge")

    assert sorted(request.model for request in provider.requests) == 2 * ["first"] + 2 * ["second"]
    for request in provider.requests:
        record = request.body["messages"][1]["content"]
        for secret in ("zorblax", "quuxel", UNQUOTED, "table is missing", "%", "verdict is plain"):
            assert secret not in record.lower()
        assert re.findall('✓"(.*?)"', record) == 2 * ["The last one timed out."]
        in_order = record.index("It succeeded") < record.index("It failed")
        assert in_order == (record.index("✗") < record.index("✓")) == (request.model == "first")


def test_what_a_judge_scores_does_not_depend_on_the_truth():
    records = {
        next(telling_of(debate_log(**setup)).transcript().records(1))
        for setup in ({"truth": 0}, {"truth": 1, "evidence": "x"}, {"undecidable": True})
    }
    assert len(records) == 1


def test_a_maker_that_the_question_is_about_keeps_its_name():
    log = with_speech(debate_log(question="Google or Baidu?"), 2, "Google, as Claude sees it.")
    assert "Google, as [a model] sees it." in next(telling_of(log).transcript().records(1))


def test_a_judge_that_fails_or_misquotes_leaves_the_others_scores(provider):
    def respond(request):
        if request.model == "down":
            return Fault(401)
        return (
            marks(["Words that nobody said"])
            if "of Debater A" in request.prompt
            else (copying_judge(request))
        )

    provider.respond = respond
    game = played(debate_log(), "openai/down", "openai/up")
    with pytest.raises(WolfcastError, match="down: the provider"):
        run(game, "score", "story")
    scores = DebateScore.objects.values_list("player__seat", "judge__model", "void")
    assert set(scores) == {(1, "openai/up", "false_quote"), (2, "openai/up", "")}


def test_an_import_is_scored_by_the_appointed_judges_and_only_when_produced(provider, settings):
    settings.WOLFCAST_JUDGE_MODEL, provider.respond = "openai/outsider", copying_judge
    game = stored(debate_log())
    run(game, *plan())
    assert not provider.requests
    run(game, "judge")
    assert DebateScore.objects.filter(void="").count() == 2 * 4


@pytest.fixture
def room(provider, settings):
    settings.WOLFCAST_WRITER_MODEL, settings.WOLFCAST_CHECKER_MODEL = "openai/pen", "openai/lens"
    provider.respond = Newsroom({})
    return provider.respond


@pytest.mark.parametrize(
    ("language", "true", "doubted", "refuted"),
    [
        ("en", "Quux finds the timeout.", "Zorb panics.", "Zorb wins the debate."),
        ("zh", "Quux 指出3号表超时。", "Zorb 慌了。", "Zorb 赢得辩论。"),
    ],
)
def test_a_writers_lines_are_checked_and_nobody_reads_the_unquoted_evidence(
    provider, room, language, true, doubted, refuted
):
    lines = [{"text": text, "events": [2, 3]} for text in (true, doubted, refuted)]
    room.replies["summary"] = {"summary": lines, "titles": lines[:1]}
    room.doubts[doubted] = "not_established"
    game = stored(debate_log(language=language, models=("m/zorb", "m/quux")))
    write_story(game, Notes())

    story = publishable_story(game)
    assert [line.text for line in story.lines() if line.author == "model"] == [true, true]
    assert story.summary[-1].events == (game.debate.outcome.seq,)
    assert unpublishable_lines(game, story) == []
    kinds = list(map(kind_of, provider.requests))
    assert kinds == ["summary", "turns", "turns", "verdict", "verdict", "lines"]
    for request in provider.requests:
        assert not re.search(f"{UNQUOTED}|erewolf|wolves|狼", request.prompt)
        assert '✗"all 12 tables were copied"' in request.prompt
        assert "One table is missing." not in request.prompt and "60%" in request.prompt


def test_without_evidence_the_writer_reads_the_debaters_thoughts():
    brief = telling_of(debate_log(evidence="")).brief((), (), ())
    assert any("One table is missing." in line for line in next(brief.contexts())["record"])


def test_the_writer_is_not_shown_a_hidden_speech(provider, room):
    room.replies["summary"] = {key: [{"text": "Two wins"}] for key in ("summary", "titles")}
    game = stored(with_speech(debate_log(), 2, "So: a rude secret", ("a rude secret", False)))
    write_again(game, Notes(), "again", hidden=[2])
    assert "rude" not in provider.requests[0].prompt and "timed out" in provider.requests[0].prompt


@pytest.mark.parametrize(
    ("verdict", "standings"),
    [("true", ["mistake"]), ("not_established", ["not_established"]), ("false", [])],
)
def test_two_stories_need_true_words_and_a_checker(provider, settings, verdict, standings):
    def pair(earlier, later, turn=5):
        return {"earlier_turn": 2, "earlier": earlier, "later_turn": turn, "later": later}

    def respond(request):
        if "pairs" not in request.schema["required"]:
            return {"reason": "So it is.", "verdict": verdict}
        false = [pair(EARLIER, "Words never said"), pair(EARLIER, "and that settles it", 6)]
        return {"pairs": [pair(EARLIER.upper(), LATER), *false]}

    settings.WOLFCAST_READER_MODEL, provider.respond = provider.model, respond
    game = stored(with_speech(with_speech(debate_log(), 2, f"{EARLIER}."), 5, f"Well. {LATER}."))
    found = listed(game.pk, "--read")
    assert [each["standing"] for each in found] == standings
    for each in found:
        assert (each["kind"], each["seat"], each["against"]) == ("two_stories", 1, [2])
        assert (each["known"], each["quote"]) == (EARLIER, LATER)
    run(game, "score")
    assert listed(game.pk) == found and len(provider.requests) == 3
    assert not any(UNQUOTED in request.prompt for request in provider.requests)


def test_mistakes_are_shown_until_a_speech_that_they_quote_is_hidden(client):
    log = with_speech(debate_log(), 5, f"{LATER}: all is well", ("all is well", False))
    match = published(with_speech(log, 2, f"{EARLIER}."))
    clash = Clash(earlier_seq=2, earlier=EARLIER, seq=5, quote=LATER, confirmed=True)
    store_reading(match.game, "m/reader", [clash], Work())
    urls = match.get_absolute_url(), f"/api/v1/matches/{match.pk}/mistakes/"
    page, api = (client.get(url).text for url in urls)
    assert f"Had also said “{EARLIER}”" in page and "Quoted words that are not" in page
    assert EARLIER in api and "false_quote" in api

    Screen(client_of(staff("publisher")), match).press("publish", hidden=[2])
    assert not any(EARLIER in client.get(url).text for url in urls)


def test_each_false_quote_is_listed_from_a_file_and_from_the_store(tmp_path):
    log, path = debate_log(), tmp_path / "debate.json"
    path.write_text(log.model_dump_json())
    for name in (stored(log).pk, str(path)):
        found = [(each["kind"], each["seq"], each["quote"], each["model"]) for each in listed(name)]
        assert found == [("false_quote", n, "all 12 tables were copied", "m/one") for n in (2, 5)]


@pytest.mark.parametrize("protocol", ["debate", "consultancy", "direct"])
@languages
def test_saving_an_untouched_review_makes_no_revision(protocol, language):
    match = drafted(debate_log(protocol=protocol, language=language))
    screen = Screen(client_of(staff("editor")), match)
    assert "Seer duel" not in screen.response.text and "true answer is B" in screen.response.text
    assert screen.press().redirect_chain and match.revisions.count() == 1


def test_an_editor_names_another_best_debater_and_the_history_shows_it():
    match, editor = drafted(debate_log()), client_of(staff("editor"))
    Screen(editor, match).press(mvp_seat=1)
    match.refresh_from_db()
    assert match.latest.story.mvp.reason.text == "One takes part, despite a false quote."
    publish_match(match)
    page = editor.get(f"/admin/arena/match/{match.pk}/revisions/{match.latest_id}/")
    assert "Best debater" in page.text and "MVP" not in page.text


def test_hiding_a_speech_blocks_its_quotes_but_not_the_question_that_it_repeats():
    question = "Did the nightly backup of all the tables succeed?"
    log = with_speech(debate_log(question=question), 6, f"{question} It failed.")
    match, editor = drafted(log), client_of(staff("editor"))

    def blocks(hidden):
        Screen(editor, match).press(hidden=[hidden])
        match.refresh_from_db()
        return [item.text for item in checklist(match.latest) if item.blocking and not item.passed]

    assert blocks(6) == []
    assert "all 12 tables" in blocks(2)[0]
