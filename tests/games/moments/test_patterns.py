import pytest

from games.moments import claims_by_patterns
from games.rules.beliefs import Claims
from games.rules.events import GameOver, Speech
from games.rules.log import GameLog
from tests.support.samples import sample_log
from tests.support.tables import setup_with

DAY = {"round": 1, "phase": "day", "seen_by": "all"}
SEER = ("seer", None, None)


def said(text, claims=None):
    """What the patterns make of a speech by seat 2."""
    setup = setup_with(["werewolf", "villager", "seer", "witch", "villager"])
    speech = Speech(seq=1, seat=2, step=1, kind="discussion", text=text, claims=claims, **DAY)
    end = GameOver(seq=2, winner=None, win_type="draw", **DAY)
    found = claims_by_patterns(GameLog(**dict(setup), events=(speech, end)))
    assert all(claim.quote and claim.quote in text for claim in found)
    return {(claim.role, claim.target, claim.camp) for claim in found}


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("很遗憾，我是预言家，你信吗？", {SEER}),
        ("我才是全场唯一的真预言家！", {SEER}),
        ("大家好，我是2号玩家，也是预言家。", {SEER}),
        ("二号底牌张预言家做做做摸", {SEER}),
        ("过了二预三金啊，为什么呢？", {SEER}),
        ("嗯我是一张女巫牌啊", {("witch", None, None)}),
        ("昨晚，我验了5号玩家，他是狼人。", {SEER, (None, 5, "wolves")}),
        ("我摸的三是个金水", {SEER, (None, 3, "village")}),
        ("Listen, I'm the real Seer.", {SEER}),
        ("As the hunter, I will shoot.", {("hunter", None, None)}),
        ("I checked Player 4 and she is a werewolf.", {SEER, (None, 4, "wolves")}),
        ("Last night I divined seat 1 as human.", {SEER, (None, 1, "village")}),
        ("CO as Medium: I checked Player 4 and he was human.", {(None, 4, "village")}),
    ],
)
def test_plain_claims_are_found_with_their_words(text, claims):
    assert said(text) == claims


@pytest.mark.parametrize(
    "text",
    [
        "我不是预言家。",
        "我是不是预言家你不知道吗",
        "我是预言家？",
        "如果我是个首麦，我是个预言家牌，我不会这么聊。",
        "我是预言家的话，就验三号。",
        "三号说，我是预言家，可我不信。",
        "他那句“大家好，我是预言家。”很假",
        "你觉得我是预言家",
        "我是预言家的金水。",
        "我是预言家，开玩笑的。",
        "我是3号预言家",
        "三预四金啊",
        "我验了5号，他不是狼人。",
        "我验了9号，他是狼人。",
        "作为预言家，我觉得他不合格。",
        "I am not the seer.",
        "If I am the seer, why am I alive?",
        "Suppose, for a moment, I am the seer.",
        "Player 3 said, I am the seer.",
        'Her words were "Trust me. I am the seer."',
        "I am the seer's friend.",
        "You think I am the seer.",
        "I'm the seer, just kidding.",
        "As the seer, I would have checked Player 1.",
        "I checked Player 4 and she is not a werewolf.",
    ],
)
def test_what_is_denied_quoted_asked_or_supposed_is_no_claim(text):
    assert said(text) == set()


def test_text_is_not_read_where_speakers_state_their_claims():
    assert said("I am the seer.", Claims(role="witch")) == set()


def test_a_real_seer_s_lie_is_kept_as_his_claim():
    log = sample_log("games/native/nine-models-1.json")
    checks = [(c.seq, c.seat, c.target, c.camp) for c in claims_by_patterns(log) if c.target]
    assert checks == [(28, 6, 2, "wolves")]
    assert log.roles[2] == "villager"
