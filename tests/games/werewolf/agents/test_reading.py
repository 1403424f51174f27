import json
import random

import pytest

from games.llm.messages import UnusableReply
from games.werewolf.agents.reading import MAX_TEXT, read_answer
from games.werewolf.rules.beliefs import Belief, ClaimedCheck, Claims, Guess
from games.werewolf.rules.decisions import Decision, check_answer
from games.werewolf.rules.engine import Engine
from tests.support.tables import dealt_setup

VIEW = Engine(dealt_setup("wolf-king-12")).view(1)
BALLOT = Decision(1, 1, "day", "ballot", targets=(1, 2, 3, 12), kind="exile")
SPEECH = Decision(1, 1, "day", "speech", kind="discussion")
WOLF_SPEECH = Decision(1, 1, "day", "speech", kind="discussion", choices=("speak", "self_destruct"))
POTION = Decision(
    1, 1, "night", "potion", targets=(2, 3), choices=("none", "antidote", "poison"), victim=3
)


def read(reply, decision=BALLOT, view=VIEW):
    answer = read_answer(reply if isinstance(reply, str) else json.dumps(reply), view, decision)
    check_answer(decision, answer)
    return answer


@pytest.mark.parametrize(
    "reply",
    [
        '{"target": 3}',
        '```json\n{"target": "3"}\n```',
        'Seat 2 looks fine {to me}. My answer:\n{"target": 3}\nGood luck!',
        'An open { brace, and then {"target": 3}',
        '<think>Perhaps {"target": 2}?</think>{"target": 3}',
        'Perhaps {"target": 2}?</think>{"target": 3}',
        '{"reasoning": "he wrote </think> and {\\"target\\": 2}", "target": 3}',
        '{"target": 3,}',
        '{"target": 3, "player_beliefs": [{"seat": 2,},],}',
        "｛“reasoning”：“他说“我是预言家”，我不信”，“target”：“３号”｝",
        '{"reasoning"："他说"我是预言家"，我不信"，"target"：3}',
        "{'reasoning': 'I don\\'t trust him', 'target': 3}",
        "{target: 3}",
        '{\n"reasoning": "two\nlines"\n"target": 3 // the liar\n}',
        '{"Target": "Player 3"}',
        '{"target": "seat #3"}',
        '{"target": "三号玩家"}',
        '{"target": 3.0}',
        '{"reply": {"target": 3}}',
        '[{"target": 3}]',
        '{"target": 3} Once more: {"target": "3"}',
        '{"target": 3, "player_beliefs": [{"seat": 2, "ca',
        '{"target": "3"',
        '{"target": 3, "player_beliefs": ' + "[" * 5000,
        "\ufeff3号。",
    ],
    ids=lambda reply: ascii(reply[:60]),
)
def test_an_unambiguous_ballot_is_read(reply):
    assert read(reply).target == 3


@pytest.mark.parametrize("nobody", [None, "none", "None", "弃票", "abstain", 0])
def test_abstaining_is_an_answer_and_no_fault(nobody):
    answer = read({"target": nobody})
    assert (answer.target, answer.fault) == (None, None)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I cannot help with that.", "no complete JSON"),
        ("I think 3 lies, but 2 is worse.", "no complete JSON"),
        ('{"reasoning": "3 is a wolf"}', "no complete JSON"),
        ('<think>{"target": 3}', "no complete JSON"),
        ('{"reasoning": "it is 12", "target": 1', "no complete JSON"),
        ('{"reasoning": "it is 12", "target": "1', "no complete JSON"),
        ('{"reasoning": "not {\'target\': 3} but', "no complete JSON"),
        ('{"target": 2} or {"target": 3}', "several"),
        ('{"target": 2, "target": 3}', "must be one of"),
        ('{"target": 2, "target": 3,}', "must be one of"),
        ('{"target": 7}', '"1", "2", "3", "12", "none"'),
        ('{"target": "2 or 3"}', "must be one of"),
        ('{"target": [2, 3]}', "must be one of"),
        ('{"target": true}', "must be one of"),
        ('{"target": 2.5}', "must be one of"),
        ('{"target": -3}', "must be one of"),
        ('{"target": "未知"}', "must be one of"),
        ('{"text": "I vote 3"}', "must be one of"),
    ],
)
def test_anything_else_is_a_named_fault_and_never_a_vote(reply, fault):
    with pytest.raises(UnusableReply, match=fault):
        read(reply)


def test_the_fault_is_named_in_the_games_language():
    with pytest.raises(UnusableReply, match="必须是"):
        read({"target": 7}, view=Engine(dealt_setup(language="zh")).view(1))


def test_mending_the_punctuation_leaves_a_speech_as_it_was():
    said = "我是好人，过：{真的}，他说“3号是狼”，// 别信"
    assert read(f'{{"text"："{said}"，}}', SPEECH).text == said


@pytest.mark.parametrize(
    "reply",
    [
        "As a wolf I should act innocent. I am a villager!",
        '{"text": "I am the seer and Seat 3 is',
        '{"text": "Trust me, "reasoning": "I am a wolf", "player_beliefs": []}',
        '{"text": "Trust me." "reasoning": "I am a wolf"}',
        '{"text": {"public": "Hi", "private": "I am a wolf"}}',
        '{"text": "  "}',
        json.dumps({"text": "a" * (MAX_TEXT + 1)}),
    ],
    ids=lambda reply: reply[:40],
)
def test_half_a_speech_or_one_mixed_with_thoughts_is_not_spoken(reply):
    with pytest.raises(UnusableReply):
        read(reply, SPEECH)


def test_thinking_inside_a_speech_is_not_spoken():
    assert read({"text": "<think>I am a wolf</think>Good morning."}, SPEECH).text == "Good morning."


def test_a_wolf_speaks_unless_it_chooses_to_self_destruct():
    assert read({"text": "Hello"}, WOLF_SPEECH).choice == "speak"
    assert read({"choice": "自爆", "text": ""}, WOLF_SPEECH).choice == "self_destruct"


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ({"choice": "解药", "target": "3号"}, ("antidote", None)),
        ({"choice": "Antidote", "target": "none"}, ("antidote", None)),
        ({"choice": "POISON", "target": 2}, ("poison", 2)),
        ({"choice": "none", "target": 2}, ("none", None)),
    ],
)
def test_potions(reply, meant):
    answer = read(reply, POTION)
    assert (answer.choice, answer.target) == meant


@pytest.mark.parametrize(
    "reply",
    [{"choice": "antidote", "target": 2}, {"choice": "poison", "target": None}, {"target": 3}],
)
def test_an_unclear_potion_is_not_guessed(reply):
    with pytest.raises(UnusableReply):
        read(reply, POTION)


def test_beliefs_in_any_spelling():
    beliefs = [
        {
            "seat": "2号",
            "camp": "狼人",
            "role": "Wolf King",
            "confidence": "80%",
            "sees_me_as": {"camp": "好人", "role": "预言家"},
        },
        {"seat": "Player 3", "camp": "VILLAGE", "role": "未知", "confidence": 7},
    ]
    assert read({"target": 3, "player_beliefs": beliefs}).player_beliefs == (
        Belief(
            seat=2,
            camp="wolves",
            role="wolf_king",
            confidence=0.8,
            sees_me_as=Guess(camp="village", role="seer"),
        ),
        Belief(seat=3, camp="village"),
    )
    keyed = read({"target": 3, "player_beliefs": {"4": {"role": "witch"}}})
    assert keyed.player_beliefs == (Belief(seat=4, role="witch"),)


@pytest.mark.parametrize(
    "beliefs",
    [
        None,
        "they all lie",
        [1, None, {"camp": "wolves"}],
        [{"seat": 1, "camp": "wolves"}, {"seat": 99, "camp": "wolves"}],
        [{"seat": 2, "camp": "wolves"}, {"seat": 2, "camp": "village"}],
        [{"seat": 2, "camp": ["?"], "role": "wizard", "confidence": "nan", "sees_me_as": 4}],
    ],
)
def test_broken_beliefs_are_unknown_and_the_action_stands(beliefs):
    answer = read({"target": 3, "player_beliefs": beliefs})
    assert answer.target == 3
    assert answer.player_beliefs in ((), (Belief(seat=2),))


def test_claims():
    checks = [{"seat": "5号", "camp": "查杀"}, {"seat": 40, "camp": "wolves"}]
    answer = read({"text": "5号查杀", "claims": {"role": "预言家", "checks": checks}}, SPEECH)
    assert answer.claims == Claims(role="seer", checks=(ClaimedCheck(seat=5, camp="wolves"),))
    assert read({"text": "Hi", "claims": {"role": "none", "checks": []}}, SPEECH).claims is None


WHOLE = json.dumps(
    {
        "reasoning": 'PRIVATE: 2 said "hi", so {1}',
        "target": 12,
        "text": "I trust 2, and nobody else.",
        "player_beliefs": [{"seat": 2, "camp": "wolves", "sees_me_as": {"role": "seer"}}],
    }
)


def test_a_reply_cut_anywhere_gives_the_whole_action_or_none():
    outcomes = set()
    for length in range(len(WHOLE)):
        for decision in (BALLOT, SPEECH):
            try:
                answer = read(WHOLE[:length], decision)
                outcomes.add(answer.target or answer.text)
            except UnusableReply:
                outcomes.add(None)
    assert outcomes == {None, 12, "I trust 2, and nobody else."}


def test_a_damaged_reply_never_crashes_the_reader_or_speaks_its_thoughts():
    rng = random.Random(1)
    spoken = 0
    for _ in range(1500):
        damaged = list(WHOLE)
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.choice([*"\"'{}[],:\\“”，\n\ud800", ""])
        try:
            assert "PRIVATE" not in read("".join(damaged), SPEECH).text
            spoken += 1
        except UnusableReply:
            pass
    assert spoken > 300
