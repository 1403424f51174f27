import re

import pytest
from playwright.sync_api import expect

from arena.pipeline.registry import plan
from arena.seats.actions import admit_spectators
from arena.seats.models import Seat
from games.werewolf.rules import events as ev
from tests.support.browser import assert_accessible, assert_fits
from tests.support.live import begin, clock, next_turns, set_table, timetable, work  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)

WORDS = "<b>Trust me</b> & vote with me."


def sit(page, name="", agree=True):
    page.locator("[name=name]").fill(name)
    page.locator("[name=agreed]").set_checked(agree)
    page.locator(".sitting .primary").click()
    expect(page.locator(".identity")).to_be_visible()
    # The script draws the seats. Until it has run, the tabs do nothing.
    expect(page.locator(".seat[data-seat]").first).to_be_visible()


def catch_up(page):
    """Ask for news at once, as a phone that wakes does, and skip to the end of it."""
    with page.expect_response(re.compile("state/$")):
        page.evaluate("dispatchEvent(new Event('online'))")
    skip_until(page, ".turn.asked, .ending:not([hidden])")


def skip_until(page, selector):
    skip = "(s) => (document.querySelector('.skip').click(), document.querySelector(s))"
    page.wait_for_function(skip, arg=selector, polling=50)


def answer(page, decision, text=WORDS):
    if decision.needs_text:
        page.locator(".turn textarea").fill(text)
    elif decision.targets:
        target = next(seat for seat in decision.targets if seat != decision.seat)
        page.locator(f".seat[data-seat='{target}']").click()
    with page.expect_response(re.compile("move/$")):
        page.locator(".turn .primary, .turn .choice").last.click()
    expect(page.locator(".turn.asked")).to_have_count(0)


def test_a_seer_plays_a_whole_game_on_a_phone_and_it_is_produced(visit, clock):  # noqa: F811
    (seat,) = set_table("seer", stages=plan(play=True, publish=True))
    page = visit(seat.get_absolute_url(), phone=True)
    sit(page, "Ada")
    other = seat.player.seat % 6 + 1
    page.get_by_role("tab", name="My reads").click()
    expect(page.locator(".read").first).to_be_in_viewport()
    page.locator(f".read[data-seat='{other}'] [data-mark=camp] [value=wolves]").click()
    page.locator(f".read[data-seat='{other}'] [data-mark=myCamp] [value=village]").click()

    # The only role of its camp on this board.
    expect(page.locator(f".read[data-seat='{other}'] [data-mark=role]")).to_have_value("werewolf")
    expect(page.locator("#reads")).to_contain_text("counts as wrong")
    assert_accessible(page)
    assert_fits(page)

    reloaded = False
    while turns := next_turns(clock, seat):
        decision = turns[0][1].decision
        catch_up(page)
        if decision.needs_text and not reloaded:
            page.locator(".turn textarea").fill("Half a thought")
            page.reload()
            expect(page.locator(".turn.asked textarea")).to_have_value("Half a thought")
            assert_accessible(page)
            assert_fits(page)
            reloaded = True
        answer(page, decision)
    catch_up(page)

    assert reloaded
    expect(page.locator(".ending-cast li")).to_have_count(6)
    expect(page.locator(".ending-scores")).to_contain_text("First-order reasoning")
    expect(page.locator(".ending-marks")).to_contain_text("Their roles")
    expect(page.locator(".record")).to_contain_text(WORDS)
    seat.table.game.refresh_from_db()
    own = [e for e in seat.table.game.log.events_of(ev.Action) if e.seat == seat.player.seat]
    assert own[0].type == "check"
    assert own[0].result
    assert {(b.seat, b.camp, b.sees_me_as.camp) for e in own for b in e.player_beliefs} == {
        (other, "wolves", "village")
    }
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".player.ready")).to_be_visible()
    expect(page.locator(".seats")).to_contain_text("Ada")


def test_two_people_play_at_one_table_and_a_spectator_sees_only_the_day(visit, clock):  # noqa: F811
    wolf, witch = set_table("werewolf", "witch", language="zh")
    admit_spectators(wolf.table)
    pages = {
        wolf: visit(wolf.get_absolute_url(), language="zh"),
        witch: visit(witch.get_absolute_url(), language="zh", phone=True),
    }
    sit(pages[wolf], "小狼")
    sit(pages[witch], "小巫")

    while turns := next_turns(clock, wolf, witch):
        for seat, turn in turns:
            catch_up(pages[seat])
            expect(pages[seat].locator("main")).not_to_contain_text(re.compile("小狼|小巫|机器人"))
            said = (
                "今晚刀谁" if turn.decision.type == "wolf_chat" else f"我是{seat.player.seat}号好人"
            )
            answer(pages[seat], turn.decision, said)

    spectator = visit(wolf.table.spectators_path())
    expect(spectator.locator(".record")).to_contain_text(f"我是{wolf.player.seat}号好人")
    expect(spectator.locator(".record")).not_to_contain_text("今晚刀谁")
    catch_up(pages[witch])
    expect(pages[witch].locator(".record")).to_contain_text(f"我是{wolf.player.seat}号好人")
    expect(pages[witch].locator(".ending-cast")).to_contain_text("小狼")


def test_a_move_made_offline_arrives_when_the_connection_is_back(visit, clock):  # noqa: F811
    (seat,) = set_table("seer")
    begin(seat)
    page = visit(seat.get_absolute_url(), tolerate="ERR_INTERNET_DISCONNECTED")
    page.locator(".turn-targets button").first.click()
    page.context.set_offline(True)
    page.locator(".turn .primary").click()
    expect(page.locator(".trouble")).to_contain_text("No connection")
    page.context.set_offline(False)

    expect(page.locator(".record")).to_contain_text(f"Seat {seat.player.seat} checks Seat")


def test_a_visitor_takes_a_seat_and_staff_follow_it(visit, clock, settings, admin_client):  # noqa: F811
    settings.WOLFCAST_OPEN_SEATS = 1
    page = visit("/play/", phone=True)
    assert_accessible(page)
    name, agreement, button = (
        page.locator(part).bounding_box() for part in ("[name=name]", ".agree", ".sitting .primary")
    )
    assert name["y"] < agreement["y"] < button["y"] < name["y"] + 250
    assert min(name["height"], agreement["height"], button["height"]) >= 44
    sit(page, agree=False)
    seat = Seat.objects.get()
    next_turns(clock, seat)
    catch_up(page)
    page.goto("/play/")
    page.get_by_role("link", name="Back to your game").click()
    expect(page.locator(".turn.asked")).to_be_visible()

    staff = visit("/play/")
    session = admin_client.cookies["sessionid"].value
    staff.context.add_cookies([{"name": "sessionid", "value": session, "url": staff.url[:-5]}])
    staff.goto(f"/admin/arena/livetable/{seat.table_id}/change/")
    staff.get_by_role("link", name="Follow with the god's view").click()
    expect(staff.locator(".seat[data-role=werewolf]")).to_have_count(2)
    expect(staff.locator("[data-figure=pending]")).to_have_text(str(seat.player.seat))


def test_a_knight_challenges_only_by_his_own_button(visit, clock):  # noqa: F811
    (seat,) = set_table("knight", board="knight-12")
    page = visit(seat.get_absolute_url(), phone=True)
    sit(page)
    offered = 0
    while offered < 2:
        decision = next_turns(clock, seat)[0][1].decision
        catch_up(page)
        offered += "challenge" in decision.choices
        if "challenge" in decision.choices:
            expect(page.locator(".turn .danger")).to_be_disabled()
            page.locator(f".turn-targets [value='{decision.targets[0]}']").click()
            assert_accessible(page)
            assert_fits(page)
        if offered < 2:
            answer(page, decision)
    assert not any(isinstance(event, ev.Challenge) for event in timetable(seat).engine.events)

    with page.expect_response(re.compile("move/$")):
        page.get_by_role("button", name=f"Challenge Seat {decision.targets[0]}").dblclick()
    next_turns(clock, seat)
    (duel,) = (event for event in timetable(seat).engine.events if isinstance(event, ev.Challenge))
    assert (duel.seat, duel.target) == (seat.player.seat, decision.targets[0])
    catch_up(page)
    expect(page.locator(".entry.deed", has_text="The knight, Seat")).to_have_count(1)


def take_the_floor(page, clock, seat):  # noqa: F811
    while not (turn := next_turns(clock, seat)[0][1]).decision.needs_text:
        catch_up(page)
        answer(page, turn.decision)
    catch_up(page)
    return turn


def test_words_that_came_too_late_are_kept_in_every_tab(visit, clock):  # noqa: F811
    (seat,) = set_table("seer")
    begin(seat)
    page = visit(seat.get_absolute_url(), phone=True, tolerate="ERR_INTERNET_DISCONNECTED")
    turn = take_the_floor(page, clock, seat)
    other = page.context.new_page()
    other.goto(page.url)
    box = page.locator(".turn textarea")
    box.press_sequentially("🐺")
    page.keyboard.insert_text("e\u0301" * 801)
    expect(page.locator(".turn-count")).to_have_text("Too long to send: take out 2.802 / 800")
    expect(page.locator(".turn .primary")).to_be_disabled()
    box.fill(WORDS)
    expect(other.locator(".turn textarea")).to_have_value(WORDS)

    page.context.set_offline(True)
    page.locator(".turn .primary").click()
    expect(page.locator(".trouble")).to_contain_text("No connection")
    clock.advance(turn.deadline - clock.now + 1)
    work()
    page.context.set_offline(False)
    expect(page.locator(".unsent")).to_contain_text("Time ran out")
    page.reload()
    for tab in (page, other):
        expect(tab.locator(".unsent textarea")).to_have_value(WORDS)
    other.close()
    skip_until(page, ".turn.asked")
    expect(page.locator(".record")).to_contain_text("ran out of time")
    assert_accessible(page)
    assert_fits(page)

    # A vote, chosen and never sent.
    vote = next_turns(clock, seat)[0][1]
    page.locator(f".turn-targets [value='{vote.decision.targets[0]}']").click()
    page.context.set_offline(True)
    clock.advance(vote.deadline - clock.now + 1)
    work()
    page.context.set_offline(False)
    expect(page.locator(".unsent")).to_contain_text(f"count: Seat {vote.decision.targets[0]}")
    expect(page.locator(".unsent textarea")).to_have_value(WORDS)


def test_a_speech_whose_receipt_was_lost_is_shown_as_said(visit, clock):  # noqa: F811
    (seat,) = set_table("seer")
    begin(seat)
    page = visit(seat.get_absolute_url(), tolerate="ERR_FAILED")
    take_the_floor(page, clock, seat)
    page.route("**/state/", lambda route: route.abort())
    page.route("**/move/", lambda route: (route.fetch(), route.abort()), times=1)
    page.locator(".turn textarea").fill(WORDS)
    with page.expect_response(re.compile("move/$")) as repeat:
        page.locator(".turn .primary").click()

    assert repeat.value.json()["counted"] is False
    expect(page.locator(".record")).to_contain_text(WORDS)
    expect(page.locator(".unsent-notice")).to_have_count(0)
    expect(page.locator(".turn textarea")).to_have_value("")


def test_an_early_spectator_goes_on_air_at_the_start(visit, clock):  # noqa: F811
    (seat,) = set_table("seer")
    admit_spectators(seat.table)
    page = visit(seat.table.spectators_path(), tolerate="404")
    expect(page.locator("h1")).to_have_text("Not on air yet")
    begin(seat)
    clock.advance(1)
    expect(page.locator(".waiting")).to_contain_text("The game begins in")
