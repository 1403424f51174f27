"""What a person is told of their reads."""

from arena.presentation.live.reads_report import reads_report
from games.werewolf.rules.roles import camp_of
from tests.games.werewolf.scoring.scenes import STANDARD, VILLAGER, says, scene
from tests.support.beliefs import taken_for


def told(seat, mark):
    beliefs = {other: mark(role) for other, role in enumerate(STANDARD, 1) if other != seat}
    report = reads_report(scene(says(seat, beliefs), says(seat, beliefs)), seat)
    shown = {f["label"]: (f["value"], f.get("chance")) for f in report["marks"] + report["scores"]}
    return shown, report["note"]


def test_right_camps_without_roles_are_not_passed_off_as_chance():
    shown, note = told(VILLAGER, lambda role: {"camp": camp_of(role)})
    assert shown["Their camps"] == ("16 of 16 right", "8")
    assert shown["Their roles"] == ("Not marked", None)
    assert shown["First-order reasoning"] == ("3.0", "")
    assert "16 of 32 blank" in note


def test_a_full_sheet_is_held_against_chance():
    shown, note = told(VILLAGER, lambda role: taken_for("villager"))
    assert shown["Their camps"] == ("10 of 16 right", "8")
    assert shown["Their roles"] == ("4 of 16 right", "3.2")
    assert shown["First-order reasoning"] == ("2.9", "2.9")
    assert "blank" not in note


def test_a_wolf_gets_no_credit_for_what_it_was_told():
    shown, _ = told(1, taken_for)
    assert "Their camps" not in shown
    assert shown["Their roles"] == ("12 of 12 right", "3")


def test_a_person_without_marks_is_told_why_there_are_no_scores():
    report = reads_report(scene(says(VILLAGER)), VILLAGER)
    assert report["marks"] == report["scores"] == []
    assert "None of your moves" in report["note"]


def test_the_marks_that_were_made_are_counted_apart_from_the_blanks():
    shown, _ = told(VILLAGER, lambda role: taken_for(role) if role == "werewolf" else {})
    assert shown["Their roles (10 blank)"] == ("6 of 6 right", "1.2")
