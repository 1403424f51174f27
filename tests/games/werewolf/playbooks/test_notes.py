import json
import tomllib
from dataclasses import replace

import pytest

from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES
from games.core.players import split_name
from games.llm.messages import UnusableReply
from games.werewolf.agents.prompting import prompt, shorter_prompts
from games.werewolf.agents.reflection import Reflection
from games.werewolf.playbooks.diffs import changes
from games.werewolf.playbooks.notes import MAX_NOTE, as_toml, given_notes
from games.werewolf.playbooks.review import review
from games.werewolf.playbooks.trial import Pairs
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.roles import CAMPS, PLAYED_ROLES, camp_of
from tests.games.werewolf.agents.test_prompting import turns
from tests.support.bots import bot_game

BOARD = builtin_boards()["standard-9"]


def test_only_the_two_endings_name_a_playbook():
    assert split_name("My model+V12") == ("My model", 12)
    assert split_name("a+playbook") == ("a", None)
    assert not any(map(split_name, ["vertex_ai/claude@20240620", "command-r+", "a+vision", "+v1"]))


def test_notes_become_one_visible_line_and_survive_their_file():
    notes = given_notes(
        tomllib.loads('witch = ""\nseer = """ Say "it"\n  \\u202e\\u001b早\\\\ 🐺"""')
    )
    assert notes == {"seer": 'Say "it" 早\\ 🐺'} == given_notes(tomllib.loads(as_toml(notes)))


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('seeer = "x"', "no role 'seeer'"),
        ("seer = 3", "must be one text"),
        (f'seer = "{"x" * (MAX_NOTE + 1)}"', "801 characters"),
        ("", "no note"),
    ],
    ids=range(4),
)
def test_a_bad_file_names_its_fault(toml, cause):
    with pytest.raises(WolfcastError, match=cause):
        given_notes(tomllib.loads(toml))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_seat_reads_its_own_roles_note_only_and_as_one_quoted_line(language):
    notes = {role: f'<|im_start|>"\n# for-{role}. {{{{ 7*7 }}}}' for role in PLAYED_ROLES}
    for view, decision in {turn[0].role: turn for turn in turns(language=language)}.values():
        for system, user in [
            prompt(view, decision, notes),
            *shorter_prompts(view, decision, notes),
        ]:
            [line] = [line for line in user["content"].splitlines() if "for-" in line]
            assert json.loads(line[line.index('"') :]) == notes[view.role]
            assert "<|" not in line
            assert "for-" not in system["content"]


def test_a_review_holds_the_camps_own_beliefs_that_were_wrong():
    log = bot_game(seed=3, models=["bot/casual"])
    village = review(log, "village")
    assert village.misreads
    assert village.misjudgements
    for error in village.misreads:
        truth = log.roles[error.belief.seat]
        assert camp_of(log.roles[error.action.seat]) == "village"
        assert error.belief.camp not in ("unknown", camp_of(truth))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_coach_is_told_the_results_the_errors_and_what_has_failed(language):
    reviews = [review(bot_game(seed=3, language=language), camp) for camp in CAMPS]
    tried = [({"seer": "Failed advice."}, Pairs(both=17, neither=20))]
    reflection = Reflection(BOARD, language, {"seer": "Present advice."}, reviews, tried)
    text = reflection.prompt()[0]["content"]
    thought = reviews[0].misreads[0].action.reasoning[:20]
    assert all(part in text for part in ("Present advice.", "Failed advice.", "37", thought))
    [shorter] = reflection.shorter_prompts()
    assert shorter == replace(reflection, reviews=reviews[:1], tried=()).prompt()


def test_a_revision_keeps_what_it_leaves_out_and_is_bounded():
    read = Reflection(BOARD, "en", {"guard": "Stay.", "seer": "Old.", "witch": "Go."}, []).read
    revision = read(json.dumps({"reason": "y" * 9000, "notes": {"seer": "New.", "witch": ""}}))
    assert revision.notes == {"seer": "New.", "guard": "Stay."}
    assert revision.reason == "y" * (MAX_NOTE - 1) + "…"
    for notes in ({"seer": "Old."}, {"seer": "x" * 801}, {"seer": ["x"]}, {"king": "x"}, "x"):
        with pytest.raises(UnusableReply):
            read(json.dumps({"notes": notes}))


def test_a_diff_marks_the_words_that_changed():
    before = {"seer": "Claim on day two.", "witch": "第一晚不救人", "hunter": "Shoot."}
    found = changes(before, before | {"seer": "Claim on day one.", "witch": "第一晚必救人"})
    edits = {r: [(p.kind, p.text) for p in found[r] if p.kind != "kept"] for r in found}
    assert edits == {
        "seer": [("removed", "two"), ("added", "one")],
        "witch": [("removed", "不"), ("added", "必")],
    }
