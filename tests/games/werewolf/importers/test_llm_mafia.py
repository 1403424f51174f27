import pytest

from games.importers import read_paths
from games.werewolf.rules import events as ev
from tests.support.foreign_games import figures_of, log_of, mafia, refusal
from tests.support.samples import sample, sample_json


def first(game, type):
    return next(event for event in game["events"] if event["type"] == type)


def ended(game, before, *events):
    """The game up to its first event of the type `before`, and then other events."""
    cut = game["events"].index(first(game, before))
    return game | {"events": [*game["events"][:cut], *events]}


def test_every_sample_imports_with_its_figures_and_its_models():
    for name, figures in sample_json("mafia/expected.json").items():
        (reading,) = read_paths([sample(f"mafia/{name}")])
        log = reading.log
        assert log, reading.message
        assert figures_of(log) == figures, name
        cast = sample_json(f"mafia/{name}")["events"][0]["players"]
        assert [(p.name, p.model) for p in log.players] == [(p["name"], p["model"]) for p in cast]


def test_the_opening_day_is_round_0_and_nights_keep_their_numbers():
    log = log_of(mafia())
    assert [(e.round, e.target) for e in log.events_of(ev.Tally)] == [(0, None), (1, 4), (2, 1)]
    assert [(e.round, e.target, e.result) for e in log.events_of(ev.Check)] == [
        (1, 4, "village"),
        (2, 1, "wolves"),
    ]
    assert (log.player(3).name, log.player(3).model, log.roles[3]) == ("DR. CY", "big-2", "doctor")
    assert "all along" not in log.model_dump_json()


@pytest.mark.parametrize("secrets", [True, False])
def test_what_the_table_was_told_is_public(secrets):
    log = log_of(mafia(secrets))
    assert [speech.to for speech in log.events_of(ev.Speech)] == [None, 1, 2, None, None]
    assert [(e.targets, e.saved) for e in log.events_of(ev.Dawn)] == [((), 5), ((2,), None)]
    assert [(e.target, e.role, e.will) for e in log.events_of(ev.Reveal)] == [
        (4, "villager", None),
        (2, "seer", ev.Will(seat=1, camp="wolves")),
        (1, "werewolf", None),
    ]


def test_withheld_secrets_are_not_made_up():
    log = log_of(mafia(secrets=False))
    assert {action.type for action in log.events_of(ev.Action)} == {"speech", "ballot"}
    assert log.roles == log_of(mafia()).roles


def test_a_seat_without_a_model_is_no_person():
    game = mafia()
    del game["events"][0]["players"][0]["model"]
    assert log_of(game).player(1).model == "llm-mafia/unnamed"


@pytest.mark.parametrize("blank", ["", " \n", None])
def test_a_blank_text_is_no_speech(blank):
    game = mafia()
    first(game, "statement")["text"] = first(game, "mafia_chat")["text"] = blank
    log = log_of(game)
    assert (len(log.events_of(ev.Speech)), log.events_of(ev.WolfChat)) == (4, [])


def test_the_other_ways_to_write_a_quiet_night():
    game = mafia()
    first(game, "save").update(type="night_kill", role="Villager", saved=True)
    assert log_of(game) == log_of(mafia())
    first(game, "night_kill").update(type="night_no_kill", target=None)
    log = log_of(game)
    assert (log.events_of(ev.Kill)[0].target, log.events_of(ev.Dawn)[0].saved) == (None, None)


def test_a_tie_that_early_versions_broke_by_lot():
    lot = {"type": "elimination", "target": "AL", "tally": {"AL": 3, "DI": 3}}
    log = log_of(ended(mafia(), "no_elimination", lot, {"type": "game_over", "winner": "town"}))
    assert (log.outcome.round, log.outcome.winner) == (0, "village")


def test_the_day_limit_is_a_draw():
    log = log_of(ended(mafia(), "night_kill", {"type": "game_over", "winner": "timeout"}))
    assert (log.outcome.winner, log.outcome.win_type) == (None, "draw")


def test_a_game_that_was_broken_off_is_refused():
    assert "the game is unfinished" in refusal(ended(mafia(), "night_kill"))


def test_a_log_without_any_roles_is_refused():
    assert "the role of 'AL' is neither" in refusal(mafia(secrets=False) | {"stats": None})


@pytest.mark.parametrize(
    ("type", "change", "message"),
    [
        ("vote", {"target": "FAY"}, "events[12]: the tally does not match"),
        ("vote", {"actor": "ZED"}, "events[6]: no player is called 'ZED'"),
        ("answer", {"day": 2}, "events[4]: the answer is dated day 2, but comes on day 1"),
        ("answer", {"type": "whisper"}, "'whisper' is unknown, and its words would be lost"),
        ("elimination", {"role": "Mafia"}, "'DI' dies as Mafia, but was dealt another role"),
        ("investigation", {"result": "MAYBE"}, "'MAYBE' is none of MAFIA, INNOCENT"),
        ("detective_will", {"actor": "FAY"}, "'FAY' leaves a will, but was not killed"),
        ("detective_will", {"result": "INNOCENT"}, "seat 1 is a werewolf"),
        ("game_over", {"survivors": ["ED"]}, "the survivors are not those"),
        ("game_over", {"winner": "mafia"}, "the wolves cannot have won"),
    ],
)
def test_a_log_that_contradicts_itself_is_refused(type, change, message):
    game = mafia()
    first(game, type).update(change)
    assert message in refusal(game)
