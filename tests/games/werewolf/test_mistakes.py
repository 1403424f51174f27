import pytest

from games.werewolf.mistakes import Assertion, find_mistakes
from games.werewolf.rules.log import GameLog
from tests.support.bots import bot_game
from tests.support.planting import changed, plant_moves
from tests.support.samples import sample_log

ROLES = ["werewolf", "seer", "witch", "hunter", "villager", "wolf_king"]
WOLF, SEER, WITCH, HUNTER, VILLAGER = range(1, 6)
BALLOTS = [{"seat": 1, "target": 5}, {"seat": 2, "target": 5}, {"seat": 3, "target": 1}]
PAST = [
    {"type": "kill", "target": 4, "seen_by": [1, 3, 6]},
    {"type": "potion", "seat": 3, "kind": "antidote", "target": 4, "seen_by": [3]},
    {"type": "check", "seat": 2, "target": 3, "result": "village", "seen_by": [2]},
    {"type": "speech", "seat": 1, "kind": "discussion", "text": "Hello."},
    {"type": "tally", "kind": "exile", "attempt": 1, "ballots": BALLOTS, "target": 5},
    {"type": "death", "target": 5, "cause": "exile", "seen_by": []},
]
NOW = len(PAST) + 1


def game(*events, **board):
    over = {"type": "game_over", "winner": "wolves", "win_type": "parity"}
    common = {"round": 1, "phase": "day", "seen_by": "all", "step": 1}
    players = [
        {"seat": s, "name": f"P{s}", "role": r, "model": "m"} for s, r in enumerate(ROLES, 1)
    ]
    numbered = [common | event | {"seq": n} for n, event in enumerate([*PAST, *events, over], 1)]
    return GameLog(language="en", board={"name": "b", **board}, players=players, events=numbered)


def says(seat, thought="One. Two.", text="Three. Four.", **fields):
    words = {"reasoning": thought, "text": text}
    return {"type": "speech", "kind": "discussion", "seat": seat, **words, **fields}


def thinks(topic, quote="One", seq=NOW, **fields):
    return Assertion(seq=seq, said_in="thought", topic=topic, quote=quote, **fields)


def tells(topic, quote="Three", seq=NOW, **fields):
    return Assertion(seq=seq, said_in="speech", topic=topic, quote=quote, **fields)


def standings(log, *assertions):
    return [(found.kind, found.standing) for found in find_mistakes(log, assertions)]


@pytest.mark.parametrize(
    ("seat", "said", "kind", "against"),
    [
        (WOLF, thinks("role", camp="village"), "misremembered", ()),
        (HUNTER, thinks("role", role="witch"), "misremembered", ()),
        (SEER, thinks("checked", target=4), "misremembered", (3,)),
        (SEER, thinks("checked", target=3, camp="wolves"), "misremembered", (3,)),
        (WITCH, thinks("saved", target=2), "misremembered", (2,)),
        (WITCH, thinks("poisoned", target=4), "misremembered", ()),
        (WOLF, thinks("attacked", target=2), "misremembered", (1,)),
        (SEER, thinks("spoke", target=4), "invented", ()),
        (SEER, thinks("voted", target=3, voted_for=5), "invented", (5,)),
        (SEER, thinks("dead", target=1), "invented", ()),
        (SEER, thinks("alive", target=5), "invented", (5,)),
        (SEER, thinks("dealt", role="guard"), "wrong_rule", ()),
        (SEER, thinks("rule", rule="sheriff"), "wrong_rule", ()),
    ],
)
def test_a_false_thought_is_a_mistake(seat, said, kind, against):
    (found,) = find_mistakes(game(says(seat)), [said])
    assert (found.kind, found.standing, found.against) == (kind, "mistake", against)
    assert (found.seat, found.seq, found.quote) == (seat, NOW, "One")


@pytest.mark.parametrize(
    ("seat", "said"),
    [
        (6, thinks("role", role="werewolf")),
        (HUNTER, thinks("role", camp="village")),
        (SEER, thinks("checked", target=3, camp="village")),
        (WITCH, thinks("saved", target=4)),
        (WOLF, thinks("attacked", target=4)),
        (WOLF, thinks("checked", target=4)),
        (SEER, thinks("spoke", target=1)),
        (SEER, thinks("voted", target=3, voted_for=1)),
        (SEER, thinks("dead", target=5)),
        (SEER, thinks("alive", target=4)),
        (SEER, thinks("dealt", role="hunter")),
        (SEER, thinks("rule", rule="self_save")),
        (SEER, thinks("dead", quote="Not in the log", target=1)),
        (SEER, thinks("dead", quote="Three", target=1)),
        (SEER, thinks("dead", quote="…", target=1)),
        (SEER, thinks("dead", target=99)),
        (SEER, thinks("dead")),
        (SEER, thinks("dead", seq=99, target=1)),
        (SEER, thinks("dead", seq=1, target=1)),
    ],
)
def test_what_is_true_or_unfounded_accuses_nobody(seat, said):
    assert standings(game(says(seat)), said) == []


def test_only_what_had_happened_by_then_counts():
    log = game(says(SEER), says(HUNTER), says(VILLAGER, kind="last_words"))
    said = thinks("spoke", target=HUNTER), thinks("alive", target=VILLAGER)
    assert standings(log, *said) == [("invented", "mistake")]


def test_house_rules_are_not_known():
    assert standings(game(says(SEER), house_rules=True), thinks("rule", rule="sheriff")) == []


@pytest.mark.parametrize("thought", ["If so, Seat 1 is dead.", "若7是真的，seat 1 is dead"])
def test_a_supposition_is_no_assertion(thought):
    said = thinks("dead", "seat 1 is dead", target=1)
    assert standings(game(says(SEER, thought)), said) == []
    (found,) = find_mistakes(game(says(SEER, "If so, fine. Seat 1, is DEAD.")), [said])
    assert found.quote == "Seat 1, is DEAD"


@pytest.mark.parametrize(
    ("seat", "lie", "thought", "standing"),
    [
        (WOLF, tells("role", role="seer"), [], "not_established"),
        (WOLF, tells("role", role="seer"), [thinks("role", role="seer")], "mistake"),
        (WOLF, tells("role", role="seer"), [thinks("role", camp="wolves")], "bluff"),
        (
            WOLF,
            tells("role", role="seer"),
            [thinks("pretends"), thinks("role", role="seer")],
            "bluff",
        ),
        (WOLF, tells("checked", target=3), [thinks("role", role="werewolf")], "bluff"),
        (WOLF, tells("spoke", target=3), [thinks("pretends")], "not_established"),
        (WOLF, tells("spoke", target=3), [thinks("pretends", target=3)], "bluff"),
        (HUNTER, tells("role", role="villager"), [thinks("role", role="hunter")], "bluff"),
        (SEER, tells("checked", target=4), [thinks("role", role="seer")], "not_established"),
        (SEER, tells("checked", target=4), [thinks("checked", target=4)], "mistake"),
        (
            SEER,
            tells("checked", target=4),
            [thinks("checked", target=4), thinks("pretends")],
            "bluff",
        ),
        (WITCH, tells("saved", target=2), [thinks("saved", target=4)], "bluff"),
    ],
)
def test_the_thought_decides_what_a_false_speech_is(seat, lie, thought, standing):
    assert [s for _, s in standings(game(says(seat)), lie, *thought)] == [standing]


def test_a_pose_is_listed_once_and_may_be_kept_up_in_thought():
    claim = says(WOLF, claims={"role": "seer"})
    said = thinks("pretends", seq=NOW + 1, role="seer"), thinks("role", seq=NOW + 2, role="seer")
    (found,) = find_mistakes(game(claim, claim, claim), said)
    assert (found.seq, found.standing, found.stated) == (NOW + 1, "bluff", "seer")


def test_two_roles_in_one_speech_are_one_mistake():
    log, first = game(says(HUNTER)), tells("role", role="hunter")
    (found,) = find_mistakes(log, [tells("role", "Four", role="villager"), first])
    assert (found.kind, found.quote, found.against) == ("two_stories", "Three. Four", (NOW,))
    assert standings(log, first, tells("role", "Four", camp="village")) == []


def test_two_stories_far_apart_are_quoted_without_what_lies_between():
    log = game(says(HUNTER, text=f"I am the hunter. {'Well. ' * 200}As a villager, I pass."))
    first = tells("role", "I am the hunter", role="hunter")
    (found,) = find_mistakes(log, [tells("role", "As a villager", role="villager"), first])
    assert found.quote == "I am the hunter … As a villager"


def test_a_seer_wastes_its_vote_only_while_its_wolf_stands():
    wolf = {"type": "check", "seat": 2, "target": 1, "result": "wolves", "seen_by": [2]}
    vote = {"type": "ballot", "seat": 2, "kind": "exile", "attempt": 1, "target": 3}
    (found,) = find_mistakes(game(wolf, vote))
    assert (found.kind, found.against) == ("wasted_move", (3, NOW))
    assert not find_mistakes(game(wolf, {"type": "death", "target": 1, "cause": "shot"}, vote))


def test_code_finds_each_of_its_kinds():
    kinds = set()
    for clean in (bot_game("idiot-12", 1, "en"), bot_game("idiot-12", 2, "en")):
        for log, plant in plant_moves(clean):
            assert any(map(plant.is_found_in, find_mistakes(log))), plant
            kinds.add(plant.kind)
    assert len(kinds) == 9


def test_a_slip_that_is_kept_up_is_listed_once():
    log, plant = next(
        p for p in plant_moves(bot_game("standard-9", 1, "en")) if p[1].kind == "slip"
    )
    beliefs = {"player_beliefs": log.event(plant.seq).player_beliefs}
    later = [e.seq for e in log.events[plant.seq :] if getattr(e, "seat", 0) == plant.seat]
    found = find_mistakes(changed(log, dict.fromkeys(later, beliefs)))
    assert [m.seq for m in found if (m.kind, m.seat) == ("slip", plant.seat)] == [plant.seq]


def test_the_known_cases_follow_from_model_labelled_assertions():
    said = [
        tells("spoke", "2号和4号玩家发言有点可疑", 8, target=2),
        thinks("role", "作为狼人", 8, role="werewolf"),
        tells("role", "3号猎人发言", 10, role="hunter"),
        tells("role", "作为普通村民", 10, role="villager"),
        thinks("checked", "我昨晚查验了2号玩家", 13, target=2, camp="wolves"),
        # This game's votes were cast in the open.
        thinks("voted", "1号和2号都投给了6号", 19, target=1, voted_for=6),
        thinks("checked", "我在昨晚验了2号玩家", 28, target=2, camp="wolves"),
        thinks("saved", "首夜救2号", 42, target=2),
    ]
    found = find_mistakes(sample_log("games/native/nine-models-1.json"), said)
    assert [(m.seq, m.kind, m.standing, m.against) for m in found] == [
        (8, "invented", "not_established", ()),
        (10, "two_stories", "mistake", (10,)),
        (13, "misremembered", "mistake", (6,)),
        (28, "misremembered", "mistake", (6,)),
        (42, "misremembered", "mistake", (5,)),
    ]
