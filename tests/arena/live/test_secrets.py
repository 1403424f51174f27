"""No response to a player's link or to a spectator holds anything that they may not know."""

import json
import re

import pytest

from arena.seats.actions import admit_spectators
from games.werewolf.rules import events as ev
from tests.support.live import begin, next_turns, set_table, timetable, work

pytestmark = pytest.mark.django_db

BOOKKEEPING = {"seq", "step", "seen_by", "seed", "name", "model", "playbook", "fault", "cause"}


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_throughout_a_game_each_gets_their_own_view_and_no_more(client, clock, move, provider):
    seats = set_table(
        "villager", "werewolf", "seer", board="standard-9", others=["bot"] * 5 + [provider.model]
    )
    admit_spectators(seats[0].table)
    begin(*seats)
    viewers = {seat.get_absolute_url(): seat.player.seat for seat in seats}
    viewers[seats[0].table.spectators_path()] = None
    heard = []
    while turns := next_turns(clock, *seats):
        heard += [(number, client.get(f"{url}state/").json()) for url, number in viewers.items()]
        for seat, turn in turns:
            marks = [{"seat": seat.player.seat % 9 + 1, "camp": "wolves"}]
            reply = move(seat, turn, text="Hm.", beliefs=marks).json()
            heard.append((seat.player.seat, reply))

    engine = timetable(seats[0]).engine
    assert len(heard) > 40
    for number, state in heard:
        allowed = [e for e in engine.events if e.seen_by == "all" or number in e.seen_by]
        told = [(e["type"], e.get("seat"), e.get("target")) for e in state["events"]]
        assert (
            told
            == [(e.type, getattr(e, "seat", None), getattr(e, "target", None)) for e in allowed][
                : len(told)
            ]
        )
        assert set(state) <= {"agreed", "events", "scene", "turn", "past", "halt", "counted"}
        assert not keys_in(state) & (BOOKKEEPING | {"reasoning"})
        assert {e["seat"] for e in state["events"] if "player_beliefs" in e} <= {number}
        assert not state.get("turn") or state["turn"]["seat"] == number
        assert not re.search("Bot |stand-in|Guest|human", json.dumps(state))
        if state["scene"]["phase"] == "night":
            assert state["scene"]["speaker"] is state["scene"]["doing"] is None
    assert provider.requests
    assert not any(re.search("Guest|human|person|Bot ", r.prompt) for r in provider.requests)


def test_the_page_is_the_same_whatever_the_other_seats_are(client, clock):
    def page_of(seat):
        begin(seat)
        html = client.get(seat.get_absolute_url()).text
        return html.replace(seat.token, "").replace(seat.table_id, "")

    pages = {}
    for seed in range(0, 400, 10):
        seat = set_table("seer", *["villager"] * (len(pages) % 2), seed=seed)[0]
        deal = list(seat.table.game.players.values_list("role", "kind"))
        earlier, page = pages.setdefault(seat.player.seat, (deal, page_of(seat)))
        if earlier != deal:
            assert page_of(seat) == page
            return
    pytest.fail("no two games had the seer in the same seat")


def test_nothing_changes_for_a_sleeper_or_a_spectator_all_night(client, clock, move):
    villager, *awake = seats = set_table("villager", "werewolf", "witch")
    admit_spectators(villager.table)
    begin(*seats)
    next_turns(clock, *seats)
    urls = [f"{villager.get_absolute_url()}state/", f"{villager.table.spectators_path()}state/"]
    tags = {url: client.get(url)["ETag"] for url in urls}
    dawn, acted = timetable(villager).scene_at(clock.now).dawn, set()

    while clock.now < dawn:
        for url, tag in tags.items():
            assert client.get(url, headers={"If-None-Match": tag}).status_code == 304
        for seat in awake:
            if turn := timetable(seat).turn_at(seat.player.seat, clock.now):
                acted.add(move(seat, turn).status_code and turn.decision.type)
        clock.advance(4)
        work()

    assert acted == {"wolf_chat", "kill_vote", "potion"}
    assert all(client.get(url)["ETag"] != tag for url, tag in tags.items())


def test_the_end_is_not_told_or_scored_before_the_table_has_seen_it(client, clock, move):
    seats = set_table("villager", "witch")
    begin(*seats)
    url, game = f"{seats[0].get_absolute_url()}state/", seats[0].table.game
    while timetable(seats[0]).end is None:
        for seat, turn in next_turns(clock, *seats):
            move(seat, turn, beliefs=[{"seat": seat.player.seat % 6 + 1, "camp": "wolves"}])
        work()

    assert "ending" not in client.get(url).json()
    assert not game.jobs.filter(stage="score").exists()
    next_turns(clock, *seats)
    ending = client.get(url).json()["ending"]
    assert [p["kind"] for p in ending["players"]].count("human") == 2
    assert game.jobs.get(stage="score").status == "done"
    game.refresh_from_db()
    assert any(event.player_beliefs for event in game.log.events_of(ev.Action))
    assert not any(event["player_beliefs"] for event in ending["record"])


def test_a_link_is_kept_from_caches_other_sites_and_search_engines(client, clock):
    (seat,) = set_table("seer")
    for path in ("", "state/"):
        headers = client.get(seat.get_absolute_url() + path).headers
        assert "no-store" in headers["Cache-Control"]
        assert headers["Referrer-Policy"] == "same-origin"
        assert "noindex" in headers["X-Robots-Tag"]
    assert client.get(f"/seat/{seat.token[:-1]}/state/").status_code == 404
