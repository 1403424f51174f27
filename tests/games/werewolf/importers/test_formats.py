import csv
import io
import json
import re

import pytest

from games.files.language import spoken_language
from games.importers import read_files, read_paths
from games.werewolf.rules import events as ev
from tests.support import foreign_games as made_up
from tests.support.foreign_games import as_bytes, figures_of, log_of, refusal
from tests.support.samples import sample, sample_json


def course(log):
    """Each phase with its events, such as `night 1: kill check`."""
    phases = {}
    for event in log.events:
        phases.setdefault(f"{event.phase} {event.round}", []).append(event.type)
    return [f"{phase}: {' '.join(types)}" for phase, types in phases.items()]


def test_every_sample_imports_with_its_figures():
    expected = sample_json("games/expected.json")
    # The table says 6, but the log holds 5: the hunter's death ends the game, so he does not shoot.
    events = sample_json("games/native/nine-models-1.json")["events"]
    expected["native/nine-models-1.json"]["deaths"] = sum(e["type"] == "death" for e in events)
    for name, figures in expected.items():
        (reading,) = read_paths([sample(f"games/{name}")])
        log = reading.log
        assert log, reading.message
        assert figures_of(log) == figures, name
        refereed = name.startswith(("fanlang9", "native"))
        japanese = name.startswith("aiwolf") and "_en_" not in name
        assert log.board.house_rules != refereed
        assert log.language == ("zh" if refereed else "ja" if japanese else "en")


def test_sorting_the_keys_of_a_sample_keeps_the_order_of_its_speeches():
    for path in sample("games/fanlang9").glob("*.json"):
        document = json.loads(path.read_bytes())
        log = log_of(json.dumps(document, sort_keys=True))
        spoken = [audio["text"].strip() for audio in document["audio"].values()]
        assert [speech.text for speech in log.events_of(ev.Speech)] == list(filter(None, spoken))


@pytest.mark.parametrize("name", made_up.FORMATS)
def test_an_import_has_its_credit_and_no_personal_id(name):
    log = log_of(made_up.FORMATS[name]())
    assert log.source.format == name
    assert log.source.credit and log.source.licence
    assert "personal-id" not in log.model_dump_json()


def test_fanlang_is_refereed_and_played_by_people():
    log = log_of(made_up.fanlang())
    assert course(log) == [
        "night 1: kill potion check",
        f"day 1: dawn death speech shot death speech speech {'ballot ' * 7}tally speech "
        f"{'ballot ' * 5}tally death speech",
        "night 2: kill potion check",
        "day 2: dawn self_destruct death game_over",
    ]
    assert not log.board.house_rules
    assert (log.player(3).name, log.player(3).model) == ("玩家3", None)
    assert [kill.seen_by for kill in log.events_of(ev.Kill)] == [(1, 2, 3, 5), (3, 5)]


@pytest.mark.parametrize(
    ("key", "change", "message"),
    [
        ("Day 1 Night", {"Werewolf": 7}, r"event 4 \(dawn, day 1\) breaks the rules"),
        ("Day 1 Night", {"Seer": "two"}, "Day 1 Night: Seer: "),
        ("Day 1 Daytime", {"Voting Result": 6}, "Day 1 Daytime: seat 6 dies a second time"),
        ("Day 2 Daytime", {"suicide": -1}, "the village cannot have won"),
        ("roles", {"4": "Cupid"}, "game_state.roles: the role 'Cupid'"),
    ],
)
def test_a_wrong_fanlang_record_is_refused(key, change, message):
    game = made_up.fanlang()
    game["game_state"][key] |= change
    assert re.search(message, refusal(game))


def test_aiwolf_nights_move_to_the_next_round():
    log = log_of(made_up.aiwolf())
    assert course(log) == [
        "day 0: wolf_chat speech",
        "night 1: check",
        "day 1: dawn speech ballot ballot ballot tally death",
        "night 2: check guard kill_vote kill",
        "day 2: dawn ballot tally death game_over",
    ]
    assert log.language == "ja"
    assert log.event(1).seen_by == (2,)
    assert log.event(2).text == "こんにちは,みなさん。よろしくお願いします。"
    assert (log.player(3).role, log.event(3).result) == ("possessed", "village")
    assert len({ballot.step for ballot in log.events_of(ev.Ballot)[:3]}) == 1


def test_an_empty_aiwolf_state_says_nothing():
    game = made_up.aiwolf().replace("2,vote", "2,status,3,POSSESSED,,personal-id,ソラ\n2,vote")
    assert log_of(game.replace("SEER,ALIVE", "SEER,")) == log_of(made_up.aiwolf())


@pytest.mark.parametrize(
    "dialect", [{}, {"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": csv.QUOTE_ALL}]
)
def test_an_aiwolf_log_saved_by_a_spreadsheet_is_the_same_game(dialect):
    game = made_up.aiwolf().replace("私が占い師です。", '私が"本物"です。\n1,talk,1,0,4,')
    rows = [*csv.reader(game.replace("true", "TRUE").replace("false", "FALSE").splitlines()), []]
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(row + [""] * (9 - len(row)) for row in rows)
    assert log_of(saved.getvalue()) == log_of(game)


def test_an_aiwolf_speech_keeps_its_own_last_comma():
    assert (
        log_of(made_up.aiwolf().replace("お願いします。", "では,")).event(2).text.endswith("では,")
    )


def test_an_aiwolf_servers_json_is_refused_by_its_name():
    message = refusal({"game_id": "1", "win_side": "VILLAGER", "agents": [], "entries": []})
    assert re.search(r"AIWolf server's JSON log.*import the \.log file", message)


def native(**belief):
    document = log_of(made_up.arena()).model_dump(mode="json")
    document["events"][0]["player_beliefs"] = [{"seat": 1, **belief}]
    return document


@pytest.mark.parametrize("word", ["unknown", None])
@pytest.mark.parametrize("field", ["camp", "role", "confidence", "sees_me_as"])
def test_an_unknown_part_of_a_belief_is_a_missing_one(field, word):
    assert log_of(native(**{field: word})) == log_of(native())


def test_an_unknown_word_is_named_with_its_place_and_the_known_ones():
    game = native()
    game["players"][2]["role"] = "sheriff"
    assert "seat 3, players[2].role: 'sheriff' is none of werewolf, wolf_king, " in refusal(game)
    assert refusal(native(camp="town")).endswith("camp: 'town' is none of village, wolves, unknown")
    game = native()
    game["events"][1]["type"] = "murder"
    assert "events[1]: the type 'murder' is none of guard, wolf_chat, " in refusal(game)


def test_aiwolf_timestamps_are_no_part_of_a_speech():
    stamped = re.sub(r"(?m)^\d,(talk|whisper),.*", r"\g<0>,1700000000", made_up.aiwolf())
    assert log_of(stamped) == log_of(made_up.aiwolf())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3,result,3,0,VILLAGER", "", "line 22: the game is unfinished"),
        ("0,VILLAGER\n", "0,VILL", "line 23: the result is cut off"),
        ("0,VILLAGER\n", "0,WEREWOLF", "line 23: the wolves cannot have won"),
        ("1,vote,2,3", "1,vote,9,3", "line 12: there is no seat 9"),
        ("1,vote,2,3", "1,vote,1,3", "line 12: seat 1 votes twice"),
        ("1,attack,1,false", "1,attack,1,true", "line 19: seat 1 is ALIVE"),
        ("2,vote,1,2", "5,vote,1,2", "line 20: day 5 follows day 2"),
    ],
)
def test_a_wrong_aiwolf_log_is_refused_at_its_line(old, new, message):
    assert message in refusal(made_up.aiwolf().replace(old, new))


def test_werewolf_arena_counts_only_the_last_poll_and_hides_roles_in_its_seating():
    log = log_of(made_up.arena())
    assert course(log) == [
        "night 1: guard kill check",
        "day 1: dawn death speech ballot ballot ballot ballot tally death game_over",
    ]
    assert [player.name for player in log.players] == ["Al", "Bo", "Cat", "Dan", "Eve"]
    assert log.events_of(ev.Tally)[0].counts() == {3: 3, 1: 1}


def test_werewolf_arena_takes_thoughts_from_its_reasoning_file():
    files = {"game_logs.json": made_up.arena_reasoning(), "game_complete.json": made_up.arena()}
    (reading,) = read_files({name: as_bytes(content) for name, content in files.items()})
    actions = reading.log.events_of(ev.Action)
    assert [(a.type, a.seat, a.reasoning) for a in actions if a.reasoning] == [
        ("kill_vote", 3, "Eve is quiet."),
        ("check", 1, "Cat is loud."),
        ("speech", 1, "Time to tell."),
        ("ballot", 2, "I believe Al."),
    ]


def test_kaggle_keeps_secrets_whatever_the_episode_calls_public():
    log = log_of(made_up.kaggle())
    assert course(log) == [
        "night 1: check guard kill_vote kill",
        "day 1: dawn death reveal speech ballot ballot ballot ballot tally death game_over",
    ]
    assert [event.seen_by for event in log.events[:4]] == [(2,), (3,), (1,), (1,)]
    (speech,) = log.events_of(ev.Speech)
    assert (speech.text, speech.reasoning) == ("Al is the wolf (I checked).", "A secret plan.")
    assert [(ballot.target, ballot.fault) for ballot in log.events_of(ev.Ballot)] == [
        (1, None),
        (None, None),
        (None, "invalid_reply"),
        (None, "invalid_reply"),
    ]


@pytest.mark.parametrize(
    ("voting", "steps"), [("SequentialVoting", 4), ("SimultaneousMajority", 1)]
)
def test_kaggle_ballots_share_a_step_only_if_they_were_blind(voting, steps):
    ballots = log_of(made_up.kaggle(voting=voting)).events_of(ev.Ballot)
    assert len({ballot.step for ballot in ballots}) == steps


def test_kaggles_random_agent_is_a_bot_and_a_model_of_that_name_is_not():
    assert log_of(made_up.kaggle("I randomly chose one.")).player(1).kind == "bot"
    assert log_of(made_up.kaggle()).player(1).kind == "model"


def test_unfinished_games_are_refused():
    broken_off = made_up.kaggle()
    broken_off["info"]["GAME_END"]["terminated_with_agent_error"] = True
    undecided = made_up.fanlang()
    del undecided["game_state"]["Game Result"]
    for game in (broken_off, undecided, made_up.arena() | {"winner": ""}):
        assert "the game is unfinished" in refusal(game)


@pytest.mark.parametrize(
    ("talk", "language"),
    [
        ("", "en"),
        ("我是预言家，Alice 是狼人。", "zh"),
        ("저는 마을 사람입니다.", "ko"),
        ("Ich bin kein Werwolf, sondern ein einfacher Dorfbewohner. " * 3, "und"),
    ],
)
def test_the_language_comes_from_the_talk(talk, language):
    assert spoken_language(talk) == language
