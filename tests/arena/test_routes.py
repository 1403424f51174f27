"""Every route, with every kind of user. A new route fails here until it has a rule."""

from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import reverse

from arena.partners.models import Partner
from arena.publishing.actions import withdraw_match
from arena.publishing.previews import preview_path
from tests.support.desk import Screen, client_of, staff, work
from tests.support.world import DRAFT_TITLE, SLUR, WITHDRAWN_TITLE, World, routes

NOBODY = set()
ROOT = {"superuser"}
OPERATORS, PUBLISHERS = ROOT | {"operator"}, ROOT | {"publisher"}
EDITORS = PUBLISHERS | {"editor"}
DESK = EDITORS | OPERATORS
STAFF = DESK | {"staff without a group"}
SENDER = {"the sender's key"}
WRITING_KEYS = SENDER | {"another partner's key"}
EVERYONE = STAFF | WRITING_KEYS | {"a reading key", "visitor", "member"}

PUBLIC = """
    home matches match match-embed match-related match-file match-video collections collection
    guess language method match-minds match-minds-step match-mind match-trace leaderboard compare
    model playbooks tournament oembed sitemap sitemap-section robots podcast podcast-language
    podcast-debates podcast-debates-language podcast-debates-collection podcast-debates-artwork
    podcast-debates-collection-artwork
    podcast-collection podcast-artwork podcast-collection-artwork episode-audio episode-chapters
    podcast-cut podcast-cut-language podcast-cut-collection podcast-cut-artwork
    podcast-cut-collection-artwork podcast-debates-cut podcast-debates-cut-language
    podcast-debates-cut-collection podcast-debates-cut-artwork
    podcast-debates-cut-collection-artwork episode-cut-audio episode-cut-chapters
    episode-cut-transcript api:match-episode
    episode-transcript open-seat live-game live-state admin:login
    api:index api:schema api:docs api:matches api:match api:match-story api:match-highlights
    api:match-timeline api:match-transcript api:match-log api:match-beliefs api:match-scores
    api:match-media api:changes api:models api:model api:leaderboard api:tournaments api:tournament
    api:tournament-matches round round-markdown round-picture
    debate-report debate-report-debates api:debate-report api:debate-report-debates
    api:match-mistakes spoilers
    games api:games api:game api:game-log api:game-beliefs api:game-scores api:game-mistakes
"""
# Staff see these of every game.
RECORDS = "record record-log record-minds record-minds-step record-mind record-trace"
# The address is the secret.
LINKED = "preview preview-file seat seat-state"
# Who may look, add, change and delete.
MODELS = {
    "arena_match": (DESK, DESK, EDITORS, NOBODY),
    "arena_collection": (EDITORS, PUBLISHERS, PUBLISHERS, PUBLISHERS),
    "arena_chosenname": (DESK, NOBODY, DESK, NOBODY),
    "arena_job": (DESK, NOBODY, DESK, NOBODY),
    "arena_livetable": (OPERATORS, NOBODY, OPERATORS, NOBODY),
    "arena_partner": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "arena_apikey": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "arena_webhook": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "arena_delivery": (OPERATORS, NOBODY, NOBODY, OPERATORS),
    "arena_submission": (OPERATORS, NOBODY, NOBODY, OPERATORS),
    "games_game": (OPERATORS, OPERATORS, OPERATORS, NOBODY),
    "games_contestant": (OPERATORS, OPERATORS, OPERATORS, NOBODY),
    "games_modelcall": (OPERATORS, NOBODY, NOBODY, NOBODY),
    "games_tournament": (DESK, OPERATORS, DESK, NOBODY),
    "games_season": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "summaries_appointment": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "summaries_checkersetting": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "summaries_audit": (OPERATORS, OPERATORS, OPERATORS, OPERATORS),
    "summaries_debatescore": (DESK, NOBODY, NOBODY, OPERATORS | PUBLISHERS),
    "auth_user": (ROOT, ROOT, ROOT, ROOT),
    "auth_group": (ROOT, ROOT, ROOT, ROOT),
}
READING = {
    **dict.fromkeys(f"{PUBLIC} {RECORDS} {LINKED}".split(), EVERYONE),
    # Only an agent's own secret opens these: see live/test_agents.py.
    "agent-turns": NOBODY,
    "agent-seat": NOBODY,
    # The world's match is no debate: see web/test_debates.py.
    "api:match-debate": NOBODY,
    "api:submissions": WRITING_KEYS,
    "api:submission": SENDER,
    "api:submission-draft": SENDER,
    "admin:index": STAFF,
    "admin:search": STAFF,
    "admin:jsi18n": STAFF,
    "admin:password_change": STAFF,
    "admin:password_change_done": STAFF,
    "admin:view_on_site": STAFF,
    "view-on-site": STAFF,
    "admin:app_list": DESK,
    "admin:autocomplete": DESK,
    "admin:arena_match_revision": DESK,
    "admin:follow": OPERATORS,
    "admin:follow_state": OPERATORS,
    "admin:live_table": OPERATORS,
    "admin:summaries_audit_export": OPERATORS,
    "admin:auth_user_password_change": ROOT,
    **{
        f"admin:{model}_{screen}": who
        for model, (look, add, _, delete) in MODELS.items()
        for screen, who in [
            ("changelist", look),
            ("change", look),
            ("history", look),
            ("add", add),
            ("delete", delete),
        ]
    },
}
POSTING = {
    "seat-move": EVERYONE,
    "seat-agreement": EVERYONE,
    "admin:logout": EVERYONE,
    "admin:arena_match_make": DESK,
    "admin:arena_match_revert": EDITORS,
    "admin:arena_chosenname_hide": DESK,
    "admin:arena_chosenname_show": DESK,
    "admin:arena_job_retry": DESK,
    "admin:arena_job_stop": DESK,
    "admin:arena_job_stop_debates": DESK,
    "admin:games_game_stop": OPERATORS,
    "admin:games_game_debate": DESK,
    "admin:games_tournament_records": OPERATORS,
    "admin:summaries_audit_apply": OPERATORS,
}
# Django's own: they lead to another route, and show nothing.
REDIRECTS = {"admin:<path:object_id>/", "admin:(?P<url>.*)$"}
FILES = "audio.mp3 cover.jpg square.jpg replay.json log.json summary.txt captions.vtt"
FILES += " episode.mp3 episode.vtt"


@pytest.fixture
def world(db, settings):
    settings.WOLFCAST_OPEN_SEATS = True
    settings.WOLFCAST_API_ANONYMOUS_RATE = 10_000
    return World()


def users_of(world):
    def holding(partner, **scopes):
        return Client(headers={"Authorization": f"Bearer {world.key(partner, **scopes)}"})

    return {
        "visitor": Client(),
        "member": client_of(User.objects.create_user("member")),
        "staff without a group": client_of(User.objects.create_user("new", is_staff=True)),
        **{group: client_of(staff(group)) for group in ("editor", "publisher", "operator")},
        "superuser": client_of(User.objects.create_superuser("root")),
        "a reading key": holding(world.partner),
        "the sender's key": holding(world.partner, can_write=True),
        "another partner's key": holding(Partner.objects.create(name="Other"), can_write=True),
    }


def address(world, name, parameters, match=None, /, **given):
    queries = {
        "api:debate-report-debates": "?figure=not_established",
        "oembed": f"?url=http://127.0.0.1:8000{(match or world.live).get_absolute_url()}",
        "admin:autocomplete": "?app_label=arena&model_name=collectionentry&field_name=match",
    }
    return world.url(name, parameters, match, **given) + queries.get(name, "")


def is_let_in(client, method, url):
    """Whatever the request does is undone."""
    cookies = client.cookies.output(header="", sep="\n")
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    assert response.status_code < 500 and response.status_code != 405, (url, response)
    to_login = response.get("Location", "").startswith(reverse("admin:login"))
    return response.status_code not in (401, 403, 404) and not to_login


def public_addresses(world, match=None):
    for name, parameters in routes():
        if name == "match-file":
            yield from (address(world, name, parameters, match, name=n) for n in FILES.split())
        elif name in f"{PUBLIC} {RECORDS}".split():
            yield address(world, name, parameters, match)


def showing(word, urls):
    return [url for url in urls if word.encode() in Client().get(url).getvalue()]


def test_every_route_has_a_rule():
    assert {name for name, _ in routes()} == {*READING, *POSTING, *REDIRECTS}


def test_each_route_lets_in_those_whom_its_rule_names_and_nobody_else(world):
    users, parameters, wrong = users_of(world), dict(routes()), {}
    for method, rules in (("get", READING), ("post", POSTING)):
        for name, allowed in rules.items():
            url = address(world, name, parameters[name])
            let_in = {kind for kind, client in users.items() if is_let_in(client, method, url)}
            if let_in != allowed:
                wrong[name] = {"too many": let_in - allowed, "too few": allowed - let_in}
    for model, (_, _, changers, _) in MODELS.items():
        url = address(world, f"admin:{model}_change", ["object_id"])
        if intruders := [k for k in EVERYONE - changers if is_let_in(users[k], "post", url)]:
            wrong[url] = intruders
    assert not wrong


def test_an_unpublished_match_is_on_no_public_route(world):
    shared = set(public_addresses(world))
    root = client_of(User.objects.create_superuser("root"))
    for match, title in [(world.draft, DRAFT_TITLE), (world.withdrawn, WITHDRAWN_TITLE)]:
        own = set(public_addresses(world, match)) - shared
        assert len(own) > 25
        assert not [url for url in own if is_let_in(Client(), "get", url)]
        assert all(url.startswith("/games/") for url in own if is_let_in(root, "get", url))
        assert not showing(title, shared)
        searches = [f"/matches/?q={title}", f"/api/v1/matches/?q={title}"]
        assert set(showing(match.pk, [*shared, *searches])) <= {reverse("api:changes")}
    assert showing(world.live.pk, shared)


def test_a_withdrawal_outruns_every_cache(world):
    shared = set(public_addresses(world, world.draft))
    own = {url for url in public_addresses(world) if world.live.pk in url}
    assert len(showing(SLUR, own)) >= 8 and len(showing(world.live.pk, shared)) >= 8
    withdraw_match(world.live)
    assert not [url for url in own if is_let_in(Client(), "get", url)]
    assert set(showing(world.live.pk, shared)) <= {reverse("api:changes")}


@pytest.mark.django_db(transaction=True)
def test_a_hidden_line_leaves_every_public_route_once_it_is_published(world, settings):
    settings.WOLFCAST_VOICE_ENGINE = "none"
    urls, base = list(public_addresses(world)), world.live.get_absolute_url()
    old_preview = preview_path(world.live.live)
    screen = Screen(client_of(staff("publisher")), world.live)
    opening = screen.fields["summary-0-text"]
    quoting = {"summary_0_text": f"“{SLUR}”, it cries.", "summary_0_reason": "It does."}
    screen.press("sign:summary-0", hidden=[world.speech.seq], **quoting)
    assert "repeats hidden words" in screen.press("publish").text
    assert len(showing(SLUR, urls)) >= 8

    screen.press("publish", summary_0_text=opening)
    work("voice")
    assert not showing(SLUR, [*urls, old_preview])
    assert f"{base}log.json" in showing("An editor has removed these words.", urls)
    for old in ("audio.mp3", "video.mp4", f"../../podcast/episodes/{world.live.pk}/any.mp3"):
        assert Client().get(urljoin(base, old)).status_code == 404
    assert SLUR in world.live.game.sealed.document
