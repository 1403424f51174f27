import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.publishing.actions import publish_match, touch_match, withdraw_match
from arena.publishing.models import Revision
from games.actions.rating import refit_standings
from games.importers import read_files
from games.models import Contestant
from games.models.evolution import Evolution
from games.queries.scores import scores_of
from games.werewolf.mistakes import Assertion
from games.werewolf.rules.events import Speech
from games.work import Work
from summaries.actions import sign_off
from summaries.actions.reading import store_reading
from summaries.factual import story_from_facts
from summaries.models.judging import DebateScore
from summaries.story import Line
from tests.support.matches import add_episode_tone, add_tone, drafted, published
from tests.support.partners import problem
from tests.support.standings import beats, store_results

PARTS = ["story", "highlights", "timeline", "transcript", "log", "beliefs", "scores", "media"]
PARTS += ["mistakes", "episode"]


def ids(items):
    return [item["id"] for item in items]


def test_a_match_and_its_parts_say_what_the_log_does(api, game_log):
    log = game_log()
    stored = published(log)
    match = api(f"matches/{stored.pk}/")
    part = {name: api(url) for name, url in match["links"].items()}

    assert list(part) == PARTS
    assert api("matches/")["data"] == [match]
    assert (match["winner"], match["win_type"]) == (log.outcome.winner, log.outcome.win_type)
    assert [(p["role"], p["kind"]) for p in match["players"]] == [
        (p.role, "bot") for p in log.players
    ]
    assert next(read_files({"log": api.get(match["links"]["log"]).content})).log == log
    assert part["story"]["title"]["text"] == match["title"]
    for line in part["story"]["summary"]:
        assert line["verdict"] == {"outcome": "supported", "given_by": "rules", "model": None}
    cited = [event for line in part["story"]["summary"] for event in line["evidence"]]
    rounds = {event["seq"]: event["round"] for event in part["timeline"]["events"]}
    assert {event["round"] == rounds[event["seq"]] for event in cited} == {True}
    speech = log.events_of(Speech)[0]
    [first, *_] = [c for c in part["transcript"]["cues"] if c["seq"] == speech.seq and c["seat"]]
    assert speech.text.startswith(first["text"])
    assert [event["seq"] for event in part["timeline"]["events"]] == [e.seq for e in log.events]
    assert [seat["theory_of_mind"] for seat in part["scores"]["seats"]] == [
        seat["tom"] for seat in scores_of(stored.game)["seats"]
    ]
    own = api(match["links"]["beliefs"], seat=speech.seat)["snapshots"]
    assert own == [s for s in part["beliefs"]["snapshots"] if s["seat"] == speech.seat]
    [snapshot] = [s for s in own if s["seq"] == speech.seq]
    assert snapshot["beliefs"] == [belief.model_dump() for belief in speech.player_beliefs]


def test_times_follow_the_audio_once_there_is_some(api, game_log):
    match = published(game_log())
    estimated = api(f"matches/{match.pk}/highlights/")
    assert api(f"matches/{match.pk}/media/")["audio"] is None
    recording = add_tone(match, pace=2)

    measured = api(f"matches/{match.pk}/highlights/")
    assert (estimated["timing"], measured["timing"]) == ("estimated", "audio")
    assert measured["highlights"]
    for before, after in zip(estimated["highlights"], measured["highlights"], strict=True):
        assert after["start"] == pytest.approx(2 * before["start"], abs=0.01)
        assert after["start"] <= after["end"] <= recording.duration
    media = api(f"matches/{match.pk}/media/")
    assert int(api.client.head(media["audio"]["url"])["Content-Length"]) == media["audio"]["size"]
    captions = api.get(media["captions_url"], headers={"Origin": "https://partner.example"})
    assert captions["Access-Control-Allow-Origin"] == "*"


def test_drafts_and_withdrawn_matches_look_like_none(api, game_log):
    draft, withdrawn = drafted(game_log(1)), published(game_log(2))
    paths = ["", *(f"{part}/" for part in PARTS)]
    tags = {path: api.get(f"matches/{withdrawn.pk}/{path}")["ETag"] for path in paths}
    withdraw_match(withdrawn)

    never = problem(api.get("matches/never/"), 404)
    for path, tag in tags.items():
        for match in (draft, withdrawn):
            response = api.get(f"matches/{match.pk}/{path}", headers={"If-None-Match": tag})
            assert problem(response, 404) == never
    assert api("matches/")["data"] == api("matches/", board="quick-6")["data"] == []


def test_hidden_words_and_editors_names_are_nowhere(api, game_log):
    log = game_log()
    speech = log.events_of(Speech)[0]
    said = speech.model_copy(update={"text": "Zebra insult.", "reasoning": "Zebra thought."})
    log = log.model_copy(update={"events": tuple(said if e is speech else e for e in log.events)})
    line = Line(text="It began rudely.", events=(speech.seq,), author="editor")
    match = drafted(log, story_from_facts(log).model_copy(update={"summary": (line,)}))
    sign_off(match.game, line, editor="editor-ann", reason="editor-ann heard it")
    publish_match(match)
    DebateScore.objects.create(
        player=match.game.players.get(seat=speech.seat),
        judge=Contestant.objects.create(name="judge", model="openai/judge"),
        criterion="persuasion",
        score=2,
        quotes=[{"seq": speech.seq, "text": "Zebra insult."}],
        reason="It said Zebra, like an Okapi.",
    )

    muddle = Assertion(seq=speech.seq, said_in="thought", topic="role", role="idiot", quote="Zebra")
    store_reading(match.game, "openai/reader", [muddle], Work())

    def parts_with(word):
        return [p for p in PARTS if word in api.get(f"matches/{match.pk}/{p}/").content.decode()]

    quoting = {"story", "transcript", "log", "beliefs", "scores", "mistakes"}
    assert quoting <= set(parts_with("Zebra"))
    assert parts_with("editor-ann") == parts_with("Okapi") == []
    live = match.live
    match.latest = Revision.objects.create(
        match=match, title=live.title, story_data=live.story_data, hidden=[speech.seq]
    )
    match.save()
    publish_match(match)
    assert parts_with("Zebra") == []


def test_the_episode_is_estimated_until_it_is_voiced(api, game_log):
    match = published(game_log(1))
    silent = api(f"matches/{match.pk}/episode/")
    assert (silent["timing"], silent["audio_url"]) == ("estimated", None)

    recording = add_episode_tone(match)
    episode = api(f"matches/{match.pk}/episode/")
    assert api.client.get(episode["audio_url"]).getvalue() == recording.audio.read()
    assert api(f"matches/{match.pk}/media/")["episode_audio"]["url"] == episode["audio_url"]
    for cue in episode["cues"]:
        section = episode["sections"][cue["section"]]
        assert section["start"] <= cue["start"] < cue["end"] <= section["end"]
    assert {cue["thought"] for cue in episode["cues"]} == {True, False}


def test_filters_search_and_cursors(api, game_log):
    first, chinese, last = (published(game_log(*key)).pk for key in [(1,), (2, "zh"), (3,)])
    assert ids(api.all("matches/", limit=1)) == [last, chinese, first]
    assert ids(api.all("matches/", limit=1, language="en", model="bot/random")) == [last, first]
    assert api("matches/", model="nobody")["data"] == []
    shown = api(f"matches/{chinese}/")
    filters = {"q": shown["title"], "tag": shown["tags"][0]["slug"], "result": shown["winner"]}
    assert ids(api("matches/", **filters)["data"]) == [chinese]

    following = api.get("matches/", limit=1, language="en")["Link"]
    published(game_log(4))
    assert ids(api(following.removeprefix("<").removesuffix('>; rel="next"'))["data"]) == [first]


def test_etags_hold_until_something_changes(api, game_log):
    match = published(game_log())
    for path in ("matches/", f"matches/{match.pk}/story/", "changes/", "leaderboard/"):
        again = api.get(path, headers={"If-None-Match": api.get(path)["ETag"]})
        assert (again.status_code, again.content) == (304, b"")
        assert again["X-RateLimit-Remaining"]
    tag = api.get("matches/")["ETag"]
    touch_match(match.pk)
    assert api.get("matches/", headers={"If-None-Match": tag}).status_code == 200


def test_models_and_the_leaderboard(api):
    assert api("leaderboard/")["updated_at"] is None
    store_results(beats("strong", "weak", 6) + beats("weak", "worst", 6) + beats("bot", "bot/x"))
    refit_standings(Work())

    rows = api.all("leaderboard/", limit=2)
    assert [(row["rank"], row["name"]) for row in rows] == [
        (1, "strong"),
        (2, "weak"),
        (3, "worst"),
    ]
    assert rows[0]["rating"]["low"] < rows[0]["rating"]["value"] < rows[0]["rating"]["high"]
    assert api(rows[0]["url"]) == rows[0] | {"pool": "models"}
    assert "cost" not in rows[0]
    assert len(api.all("models/", limit=2)) == 5
    assert {row["kind"] for row in api.all("models/", pool="bots")} == {"bot"}
    assert api("leaderboard/", board="quick-6")["data"] == []


def test_a_tournament_lists_only_its_published_matches(api, game_log, hold_tournament):
    one, two, draft = published(game_log(1)), published(game_log(2)), drafted(game_log(3))
    published(game_log(4))
    hold_tournament("Old", [])
    hold_tournament("春季杯", [one, two, draft])

    cup, old = api.all("tournaments/", limit=1)
    assert (cup["id"], cup["games_planned"], cup["games_scored"]) == ("春季杯", 4, 3)
    assert (api(cup["url"]), old["games_scored"]) == (cup, 0)
    assert ids(api.all(cup["matches_url"], limit=1)) == [two.pk, one.pk]
    assert api(cup["leaderboard_url"])["games"] == 3


def test_an_evolutions_practice_is_no_public_tournament(api, hold_tournament):
    practice = hold_tournament("Practice", [])
    learner = Contestant.objects.create(name="learner", model="openai/learner")
    practice.evolution = Evolution.objects.create(contestant=learner, settings_data={})
    practice.save()
    assert api("tournaments/")["data"] == []
    problem(api.get("tournaments/practice/"), 404)


def test_lists_take_the_same_queries_however_long(api, game_log, hold_tournament):
    lists = ["matches/", "matches/?board=quick-6", "changes/", "models/", "leaderboard/"]
    lists += ["tournaments/", "tournaments/cup/matches/", "submissions/"]

    def grow_and_measure(seeds):
        for seed in seeds:
            api.submit(game_log(seed))
            store_results(beats(f"model-{seed}", "other"))
            hold_tournament(f"Cup {seed}", [])
        hold_tournament("Cup", [published(game_log(seed)) for seed in seeds])
        measured = {}
        for path in lists:
            api(path)
            with CaptureQueriesContext(connection) as queries:
                measured[path] = len(api(path)["data"]), len(queries)
        return measured

    few, many = grow_and_measure([1]), grow_and_measure([2, 3, 4])
    for path in lists:
        assert 0 < few[path][0] < many[path][0], path
        assert few[path][1] == many[path][1] <= 6, path
