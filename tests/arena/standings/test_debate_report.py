"""The report on debates, at the terminal, on the site and in the API."""

import html
import io
import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.actions.contestants import register_contestant
from games.actions.importing import import_paths
from games.actions.storing import store_log
from games.models import Contestant, Game
from games.work import Work
from summaries.models import DebateScore
from tests.arena.commands.test_debate import played
from tests.support.debaters import court, first_side_judge, inventing_debater
from tests.support.debates import debate_log
from tests.support.desk import client_of, staff
from tests.support.matches import published
from tests.support.planted_debates import choosing, first_side, helped_by_debate, planted
from tests.support.samples import sample, sample_json

pytestmark = pytest.mark.django_db
ALL = ("debate", "consultancy", "direct")


@pytest.fixture(autouse=True)
def _open_api(settings):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 10_000


def store(logs, origin=Game.Origin.PLAYED):
    return [store_log(log, origin)[0] for log in logs]


def printed(*arguments):
    out = io.StringIO()
    call_command("debate_report", *arguments, stdout=out)
    return out.getvalue()


def report(*arguments):
    return json.loads(printed("--json", *arguments))


def test_the_nyu_records_give_the_papers_kind_of_table():
    list(import_paths([sample("debates/nyu")], Work()))
    expected = {}
    for name, figures in sample_json("debates/expected.json").items():
        by_models = "GPT-4" in sample_json(f"debates/{name}")["setup"]["roles"].values()
        key = figures["protocol"], "models" if by_models else "people"
        expected.setdefault(key, []).append(figures["final_on_truth"] > 0.5)

    found = report("--pool", "imports")
    assert {
        (p["protocol"], p["debaters"]): (p["debates"], p["right"]) for p in found["protocols"]
    } == {key: (len(right), sum(right)) for key, right in expected.items()}
    assert (found["debates"], found["without_live_judge"]) == (17, 1)
    assert sum(judge["debates"] for judge in found["judges"]) == 16
    assert "Try `--pool imports`" in printed()


def test_the_three_questions_are_answered_in_plain_words():
    store(planted(["m/inventor", "m/plain"], {"j": helped_by_debate}, 12, ALL))
    text = printed()

    assert "Who argues best?\n  Not established." in text
    assert "m/inventor made up quotes: 96 of 96" in text
    assert "j: right more often with debate than with consultancy, by +50 pp (" in text
    assert "j was right in 48 of 84" in text
    assert "guessing" not in text
    assert max(len(line) for line in text.splitlines() if "──" in line) <= 120
    assert Client().get("/api/v1/debate-report/").json() == report()


def test_a_judge_that_only_dares_to_guess_is_not_said_to_have_learnt():
    def daring(setup, judge, speeches):
        return first_side(setup, judge, speeches) if speeches else choosing(None)

    store(planted(["m/plain", "m/other"], {"j": daring}, 40, ("debate", "direct")))
    text = printed()

    assert "It may only be guessing more often" in text
    assert "j favours the answer that it is shown first: 100%" in text
    assert "The ratings leave out what j decided" in text
    assert [(d["wins"], d["debates"], d["rating"]) for d in report()["debaters"]] == [
        (40, 80, None)
    ] * 2


def test_stand_ins_that_see_only_their_prompts_are_shown_for_what_they_are(provider):
    provider.respond = court(bob=inventing_debater, hasty=first_side_judge)
    register_contestant("Ann", model="openai/ann")
    panel = "openai/judy,openai/hasty"
    played("work", "--items", 6, "--models", "Ann,openai/bob", "--judges", panel, "--rounds", 1)
    found = report()

    assert (found["debates"], found["questions"]) == (12, 6)
    judges = {judge["model"]: judge for judge in found["judges"]}
    assert judges["openai/hasty"]["first_side"]["estimate"] == 1
    assert judges["openai/judy"]["first_side"]["estimate"] == 0.5
    assert [judges[name]["bias"] for name in panel.split(",")] == [None, "first_side"]
    assert [(d["name"], d["model"], d["quotes_false"], d["quotes"]) for d in found["debaters"]] == [
        ("Ann", "openai/ann", 0, 12),
        ("openai/bob", "openai/bob", 12, 12),
    ]
    assert found["findings"][0]["text"].startswith("Ann argues best")


def test_new_debates_and_marks_reach_a_report_that_was_cached():
    [game] = store([debate_log(topic="backups")])
    assert report()["debates"] == 1
    store([debate_log(question="Another?")])
    store([debate_log(question="A sample?")], Game.Origin.SAMPLE)
    assert (report()["debates"], report("--topic", "backups")["debates"]) == (2, 1)
    assert "No debate passes" in printed("--language", "zh")

    for name, score, void in [("a", 2, ""), ("b", 5, ""), ("c", 1, "false_quote")]:
        judge = Contestant.objects.create(name=name, model=f"m/{name}")
        mark = {"criterion": "persuasion", "score": score, "void": void}
        DebateScore.objects.create(player=game.players.get(seat=2), judge=judge, **mark)
    best = report()["debaters"][0]
    assert (best["model"], best["criteria"]["persuasion"]["estimate"]) == ("m/two", 3.5)


def test_a_figure_lists_the_debates_that_make_it():
    right, wrong = store([debate_log(), debate_log((0.5, 0.9))])
    accuracy = report()["protocols"][0]["accuracy"]

    listed = report("--figure", accuracy["id"])
    assert listed["figure"] == accuracy
    assert {each["id"]: each["amount"] for each in listed["debates"]} == {right.pk: 1, wrong.pk: 0}
    assert wrong.pk in printed("--figure", accuracy["id"])
    with pytest.raises(CommandError, match="no figure 'luck'"):
        printed("--figure", "luck")


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_every_figure_on_the_page_leads_to_its_debates(language):
    name = "<i>j</i> 100%s"
    store(planted(["m/inventor", "m/plain"], {name: helped_by_debate}, 2, ALL))
    client = Client(headers={"Accept-Language": language})
    page = client.get("/debates/").text

    assert ("Who argues best?" in page) == (language == "en")
    assert name not in page
    assert page.count("<polyline") == 3
    assert ">m/<wbr>inventor</th>" in page
    links = set(re.findall(r'class="counted" rel="nofollow" href="(.*?)"><b>(.*?)</b>', page))
    assert len(links) > 40
    for url, value in links:
        assert f"<b>{value}</b>" in client.get(html.unescape(url)).text


def test_an_unpublished_debate_counts_and_only_staff_see_its_question():
    shown = [published(debate_log(question=f"Open {n}?", topic=f"t{n}")) for n in range(2)]
    [secret] = store(
        [debate_log((0.5, 0.9), question="Secret?", topic="merger")], shown[0].game.origin
    )
    query = f"?pool={'imports' if secret.origin == 'imported' else 'models'}"
    figure = f"{query}&figure=judge:m/judge:accuracy"

    for url in (f"/debates/{query}", f"/debates/counted/{figure}"):
        assert not re.search(f"Secret|merger|{secret.pk}", Client().get(url).text)
    page = Client().get(f"/debates/counted/{figure}").text
    assert shown[0].get_absolute_url() in page
    assert "Counted but not published: 1. They add 0 of 1." in page
    assert "Secret?" in client_of(staff("operator")).get(f"/debates/counted/{figure}").text

    address = f"/api/v1/debate-report/debates/{query}&figure=not_established&limit=1"
    first = Client().get(address).json()
    second = Client().get(f"{address}&cursor={first['next_cursor']}").json()
    assert [each["id"] for each in first["data"] + second["data"]] == sorted(m.pk for m in shown)
    assert (second["has_more"], second["hidden_debates"], second["hidden_of"]) == (False, 1, 1)


def test_an_empty_report_and_an_unknown_figure():
    assert "No debate has finished yet" in printed()
    assert report()["protocols"] == []
    assert "No debates here yet" in Client().get("/debates/?pool=%00&topic=%00").text
    assert Client().get("/debates/counted/?figure=x").status_code == 404
    assert Client().get("/api/v1/debate-report/debates/?figure=x").status_code == 404
    assert Client().get("/api/v1/debate-report/?pool=x").status_code == 400
