"""A game's plain record, who may read it, and what counts on a public board."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from arena.pipeline.jobs.models import Job
from arena.publishing.actions import publish_match, withdraw_match
from arena.publishing.models import Match
from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.actions.storing import store_log
from games.actions.tournaments import save_tournament
from games.models import Game, ModelCall
from games.queries.boards import find_board
from games.werewolf.rules.events import Speech
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from summaries.models import FoundMistake, Reading
from tests.support.bots import bot_game
from tests.support.desk import Screen, client_of, staff, work
from tests.support.matches import drafted, published
from tests.support.partners import Api, new_key, write_drafts

pytestmark = pytest.mark.django_db
BOTS = ("bot", "bot/random")
RUDE = "<b>Zounderkite</b>"


@pytest.fixture(autouse=True)
def _no_rate_limit(settings):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 10_000


def log_of(seed=1, models=BOTS):
    return bot_game("quick-6", seed, "en", models)


def hold(*games, **settings):
    spec = Spec(name="Cup", models=BOTS, games=4, board="quick-6", **settings)
    tournament = save_tournament(spec, find_board("quick-6"))
    for number, game in enumerate(games, 1):
        score_game(game, Work())
        tournament.fixtures.filter(number=number).update(game=game, drama=1)
    refit_standings(Work())
    return tournament


def pages_of(game):
    parts = ("", "log.json", "minds/", "minds/step/", "minds/1/", "minds/trace.json")
    return [f"/games/{game.pk}/{part}" for part in parts]


def addresses_of(game):
    parts = ("", "log/", "beliefs/", "scores/", "mistakes/")
    return pages_of(game) + [f"/api/v1/games/{game.pk}/{part}" for part in parts]


def is_public(game):
    [status] = {Client().get(url).status_code for url in addresses_of(game)}
    lists = ("/games/?tournament=cup", "/api/v1/games/?tournament=cup")
    assert {game.pk in Client().get(url).text for url in lists} == {status == 200}
    return status == 200


def test_records_are_the_operators_choice_and_staff_always_see_them():
    game, _ = store_log(log_of(), Game.Origin.PLAYED)
    tournament = hold(game)
    editor, member = client_of(staff("editor")), client_of(User.objects.create_user("member"))
    assert {editor.get(url).status_code for url in pages_of(game)} == {200}
    assert "This record is not public" in editor.get(pages_of(game)[0]).text
    assert not is_public(game) and member.get(pages_of(game)[0]).status_code == 404

    hold(public_records=True)
    assert is_public(game)
    hold()  # A file without the setting leaves it alone.
    assert is_public(game)
    switch = reverse("admin:games_tournament_records", args=[tournament.pk])
    client_of(staff("operator")).post(switch, {"records": "private"})
    assert not is_public(game)
    assert not (Match.objects.exists() or ModelCall.objects.exists() or Job.objects.exists())


def test_every_link_to_an_event_finds_it_in_the_record(client):
    game, _ = store_log(log_of(), Game.Origin.PLAYED)
    hold(game, public_records=True)
    page, minds = (client.get(f"/games/{game.pk}/{part}").text for part in ("", "minds/1/"))
    linked = set(re.findall(rf'href="/games/{game.pk}/#(event-\d+)"', minds))
    assert linked and linked <= set(re.findall(r'id="(event-\d+)"', page))
    assert f"/matches/{game.pk}" not in page + minds


def test_a_withdrawn_match_and_a_persons_game_stay_private():
    match = published(log_of())
    game, _ = store_log(log_of(2), Game.Origin.PLAYED)
    hold(match.game, game, public_records=True)
    assert is_public(match.game) and is_public(game)
    withdraw_match(match)
    game.players.filter(seat=1).update(kind="human")
    assert not is_public(match.game) and not is_public(game)
    assert "2 games are counted but hidden" in Client().get("/games/?tournament=cup").text


def test_withdrawing_a_draft_takes_its_public_record_down():
    match = drafted(log_of())
    hold(match.game, public_records=True)
    screen = Screen(client_of(staff("publisher")), match)
    assert is_public(match.game) and 'value="withdraw"' in screen.response.text
    screen.press("withdraw")
    assert not is_public(match.game)


def test_words_stay_text_and_those_hidden_in_a_draft_are_left_out(client):
    log = log_of()
    speech = log.events_of(Speech)[0]
    rude = speech.model_copy(update={"text": RUDE, "reasoning": RUDE})
    events = tuple(rude if event == speech else event for event in log.events)
    match = drafted(log.model_copy(update={"events": events}))
    hold(match.game, public_records=True)
    Reading.objects.create(game=match.game, reader="reader")
    FoundMistake.objects.create(
        player=match.game.players.get(seat=speech.seat),
        kind="invented",
        seq=speech.seq,
        quote=RUDE,
        standing="mistake",
        said_in="speech",
    )
    page = client.get(f"/games/{match.pk}/").text
    assert page.count("&lt;b&gt;Zounderkite") == 3 and RUDE not in page
    match.revisions.update(hidden=[speech.seq])
    assert not [url for url in addresses_of(match.game) if "Zounderkite" in client.get(url).text]


def rated_imports():
    work("rate")
    return Client().get("/api/v1/leaderboard/?pool=imports").json()["games"]


def test_a_submission_counts_once_an_editor_accepts_or_publishes_it():
    api = Api(new_key())
    for seed in (1, 2):
        api.submit(log_of(seed))
    write_drafts()
    first, second = Match.objects.all()
    assert rated_imports() == 0
    editor = client_of(staff("editor"))
    assert "counts on the leaderboard" in Screen(editor, first).press("accept").text
    assert rated_imports() == 1
    assert Client().get("/api/v1/games/?pool=imports").json()["total"]["games"] == 1
    publish_match(second)
    assert rated_imports() == 2


def test_a_partner_cannot_take_a_game_off_the_leaderboard_by_sending_it():
    game, _ = store_log(log_of(), Game.Origin.IMPORTED)
    Api(new_key()).submit(log_of())
    assert game.submissions.exists() and not Game.objects.filter(held=True).exists()


def test_an_upgrade_holds_unpublished_submissions_and_names_the_bots_on_cards():
    api = Api(new_key())
    for seed in (1, 2):
        api.submit(log_of(seed))
    write_drafts()
    shown, draft = Match.objects.all()
    publish_match(shown)
    Game.objects.update(held=False)
    bots = shown.card.pop("bots")
    shown.save()
    migration = import_module("arena.migrations.0005_held_submissions")
    migration.hold_submissions(apps, None)
    migration.name_bots(apps, None)
    assert list(Game.objects.filter(held=True)) == [draft.game]
    assert Match.objects.get(pk=shown.pk).card["bots"] == bots


def test_the_library_filters_by_tournament_and_by_a_models_camp(client):
    lineups = [["bot/random" if seat == own else "bot" for seat in range(6)] for own in range(6)]
    matches = [published(log_of(1, tuple(lineup))) for lineup in lineups]
    hold(*(match.game for match in matches[:3]))
    in_cup = {match.pk for match in matches[:3]}
    wolf = {m.pk for m in matches if m.game.players.get(model="bot/random").camp == "wolves"}
    assert 0 < len(wolf) < len(matches)
    expected = {
        "tournament=cup": in_cup,
        "tournament=none": set(),
        "model=bot/random&camp=wolves": wolf,
        "model=bot/random&camp=village&tournament=cup": in_cup - wolf,
    }
    for query, ids in expected.items():
        assert {m.pk for m in client.get(f"/matches/?{query}").context["page"].matches} == ids
        assert {m["id"] for m in client.get(f"/api/v1/matches/?{query}").json()["data"]} == ids
    assert '<option value="cup">Cup' in client.get("/matches/").text
    assert client.get("/api/v1/matches/?camp=wolves").status_code == 400


def test_cards_pages_and_minds_say_which_bot_played(client):
    match = published(log_of())
    seat = match.game.players.filter(model="bot/random").first().seat
    base = match.get_absolute_url()
    for url in ("/matches/", base, f"{base}minds/step/", f"{base}minds/{seat}/"):
        assert "bot/random" in re.sub(r"<[^>]*>", "", client.get(url).text), url
