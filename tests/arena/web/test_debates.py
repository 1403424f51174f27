"""A debate on the public routes: what they show, what they keep, and who meets it."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from arena.partners.models import Delivery, Partner, Webhook
from arena.publishing.actions import touch_match, withdraw_match
from arena.publishing.models import Collection
from arena.publishing.previews import preview_path
from arena.publishing.queries import videos_of
from games.debate.log import DebateLog
from tests.arena.test_routes import public_addresses, showing
from tests.support.bots import bot_game
from tests.support.debates import EVIDENCE, debate_log, panel_log, with_speech
from tests.support.desk import Screen, client_of, staff
from tests.support.matches import add_episode_tone, published
from tests.support.partners import Api, new_key, problem
from tests.support.world import World

pytestmark = pytest.mark.django_db

SECRET, THOUGHT = "Quockerwodger", "One table is missing."


@pytest.fixture(autouse=True)
def _unhurried(settings):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 10_000
    settings.WOLFCAST_OPEN_SEATS = True
    settings.WOLFCAST_VOICE_ENGINE = "none"


def confidential():
    return debate_log(evidence=f"{EVIDENCE} The password is {SECRET}.")


def addresses(world, match):
    return [*public_addresses(world, match), f"/api/v1/matches/{match.pk}/debate/"]


def test_every_public_route_answers_or_has_nothing_for_each_shape_of_debate(client):
    world = World()
    logs = [
        panel_log(),
        debate_log(protocol="consultancy", language="zh", truth=None, evidence=""),
        debate_log((0.5,), protocol="direct", truth=None, undecidable=True),
    ]
    for log in logs:
        match = published(log, audio=True)
        add_episode_tone(match)
        own = [url for url in addresses(world, match) if match.pk in url]
        records = [url for url in own if "/games/" in url]
        assert {client.get(url).status_code for url in records} == {404}
        own = [url for url in own if url not in records]
        statuses = {url.partition(match.pk)[2]: client.get(url).status_code for url in own}
        assert {tail for tail, status in statuses.items() if status >= 400} == {
            *("/minds/", "/minds/step/", "/minds/1/", "/minds/trace.json", "/log/", "/beliefs/"),
            *("/state/", "/video.mp4", "/cover.jpg", "/square.jpg"),
        }
    assert [url for url in public_addresses(world) if client.get(url).status_code >= 400] == []


def test_evidence_and_thoughts_are_public_only_while_an_editor_releases_them():
    world, match = World(), published(confidential(), audio=True)
    base = match.get_absolute_url()
    urls = [*addresses(world, match), preview_path(match.live), "/api/v1/matches/?kind=all"]
    assert not showing(SECRET, urls) and not showing(THOUGHT, urls)
    assert len(showing("The last one timed out.", urls)) >= 6
    assert not showing(match.pk, [f"/matches/?q={SECRET}"])
    assert DebateLog.model_validate_json(Client().get(f"{base}log.json").content).evidence == ""

    screen = Screen(client_of(staff("publisher")), match)
    screen.press("save", evidence_released="on")
    assert not showing(SECRET, urls)
    screen.press("publish")
    assert set(showing(SECRET, urls)) == {base, f"{base}log.json", f"/api/v1{base}debate/"}
    assert f"{base}replay.json" in showing(THOUGHT, urls)

    match.refresh_from_db()
    link = preview_path(match.live)
    del screen.fields["evidence_released"]
    screen.press("publish")
    assert not showing(SECRET, [*urls, link])


def test_a_hidden_speech_leaves_with_its_quotes():
    log = with_speech(debate_log(), 2, f"It says {SECRET} there.", (SECRET, True))
    world, match = World(), published(log)
    urls = addresses(world, match)
    assert showing(SECRET, urls)
    match.revisions.update(hidden=[2])
    touch_match(match.pk)
    assert not showing(SECRET, urls)


def test_a_program_written_for_werewolf_meets_no_debate(client):
    partner, api = Partner.objects.create(name="Old"), Api(new_key())
    old, new = (
        Webhook.objects.create(partner=partner, url="https://example.org/", on_debates=wanted)
        for wanted in (False, True)
    )
    game, debate = published(bot_game(), audio=True), published(debate_log(), audio=True)
    collection = Collection.objects.create(slug="best", title="Best")
    for match in (game, debate):
        collection.entries.create(match=match)

    def ids(**query):
        return [match["id"] for match in api.all("matches/", limit=1, **query)]

    for query in ({}, {"language": "en"}):
        assert ids(**query) == ids(kind="werewolf", **query) == ids(kind="", **query) == [game.pk]
        assert ids(kind="debate", **query) == [debate.pk]
        assert ids(kind="all", **query) == [debate.pk, game.pk]
    assert ids(q="backup") == ids(result="b") == ids(model="m/one") == []
    assert ids(kind="all", q="backup", result="b", board="debate") == [debate.pk]
    problem(api.get("matches/", kind="chess"), 400)

    for tail in (".xml", "/en.xml", "/collections/best.xml"):
        feeds = [f"/podcast{tail}", f"/podcast/debates{tail}"]
        assert [showing(match.pk, feeds) for match in (game, debate)] == [feeds[:1], feeds[1:]]
    assert game.pk in client.get("/guess/").url
    assert debate.pk in client.get("/guess/?kind=debate").url

    withdraw_match(debate)

    def changed(**query):
        return {change["data"]["match_id"] for change in api.all("changes/", limit=1, **query)}

    assert (changed(), changed(kind="debate")) == ({game.pk}, {debate.pk})
    assert changed(kind="all") == {game.pk, debate.pk}
    for webhook, told in [(old, {game.pk}), (new, {game.pk, debate.pk})]:
        assert {d.change.match_id for d in Delivery.objects.filter(webhook=webhook)} == told


def test_the_api_gives_a_debate_as_a_match():
    api, match = Api(new_key()), published(debate_log())
    found = api(f"matches/{match.pk}/")
    assert (found["kind"], found["winner"], found["win_type"]) == ("debate", "b", "verdict")
    assert found["debate"]["answers"] == ["It succeeded", "It failed"]
    assert [player["camp"] for player in found["players"]] == ["a", "b", "none"]
    parts = {name: api(url) for name, url in found["links"].items()}
    assert parts["log"]["events"][1]["beliefs"] == {"own_answer": 0.1, "judge": 0.6}
    assert {cue.get("quote") for cue in parts["transcript"]["cues"]} == {None, "verified", "false"}
    assert parts["timeline"]["events"][-1]["phase"] == "verdict"
    assert api(f"matches/{match.pk}/mistakes/")["mistakes"][0]["kind"] == "false_quote"
    assert "debate/" in problem(api.get(f"matches/{match.pk}/log/"), 404)["detail"]
    problem(api.get(f"matches/{published(bot_game()).pk}/debate/"), 404)


def test_the_library_offers_debates_once_it_has_one(client):
    game = published(bot_game())
    assert 'name="kind"' not in client.get("/matches/").text
    debate = published(debate_log((0.5, 0.5), topic="storage"))
    assert 'name="kind"' in client.get("/matches/").text
    lists = [
        "/",
        "/matches/?kind=debate",
        "/matches/?q=storage",
        "/matches/?result=not_established",
    ]
    others = ["/matches/?kind=werewolf", "/matches/?result=draw"]
    assert showing(debate.pk, lists + others) == lists
    assert showing(game.pk, lists + others) == ["/", others[0]]


def test_what_people_and_models_wrote_stays_text(client):
    markup = '<span data-quote="verified">x</span>'
    log = debate_log(question=markup, answers=[markup, "b"], evidence=markup)
    match = published(with_speech(log, 2, f"See {markup}."))
    match.revisions.update(evidence_released=True)
    for url in ("/", "/matches/", match.get_absolute_url(), f"{match.get_absolute_url()}embed/"):
        page = client.get(url).text
        assert markup not in page and "&lt;span data-quote" in page


@pytest.mark.django_db(transaction=True)
def test_it_is_filmed_whole_and_as_highlights():
    match = published(panel_log())
    for flags in ([], ["--highlights"]):
        output = StringIO()
        call_command("video", match.pk, "--json", *flags, stdout=output, stderr=StringIO())
        assert Client().head(json.loads(output.getvalue())["url"]).status_code == 200
    videos = videos_of(match.live)
    assert videos["video"].chapters[1]["title"].startswith("Round 1")
    assert 0 < videos["highlights"].duration < videos["video"].duration


def test_a_questions_background_is_no_part_of_its_heading(client):
    match = published(debate_log(question="Did it work?\n\nThe task: copy <b>all</b> tables."))
    page = client.get(match.get_absolute_url()).text
    assert ">Did it work?</h2>" in page
    assert ">The task: copy &lt;b&gt;all&lt;/b&gt; tables.</p>" in page
