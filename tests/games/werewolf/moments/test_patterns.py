import pytest

from games.werewolf.moments import claims_by_patterns
from games.werewolf.rules.beliefs import Claims
from games.werewolf.rules.events import GameOver, Speech
from games.werewolf.rules.log import GameLog
from tests.support.foreign_games import log_of
from tests.support.samples import sample, sample_log
from tests.support.tables import setup_with

DAY = {"round": 1, "phase": "day", "seen_by": "all"}
SEER, GOOD_3 = ("seer", None, None), (None, 3, "village")


def said(text, claims=None, fourth="Player 4"):
    """What the patterns make of a speech by seat 2."""
    setup = setup_with(["werewolf", "villager", "seer", "witch", "villager"])
    players = [p.model_copy(update={"name": fourth}) if p.seat == 4 else p for p in setup.players]
    setup = setup.model_copy(update={"players": tuple(players)})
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
        ("2号预言家，4号查杀，先走4。", {SEER, (None, 4, "wolves")}),
        ("大家好，二号真预言家，金水三号。", {SEER, (None, 3, "village")}),
        ("预言家，首夜摸的5号，查杀。", {SEER, (None, 5, "wolves")}),
        ("我是一张非常阳光的预言家，4号是狼。", {SEER}),
        ("我这边跳预言家，查杀1号，3号是我的金水。", {SEER, (None, 1, "wolves"), GOOD_3}),
        ("我是预言家。给3号发金水。", {SEER, GOOD_3}),
        ("我是预言家，对跳的报的是，3号金水。", {SEER}),
        ("我是女巫，3号金水。", {("witch", None, None)}),
        ("我是預言家。", {SEER}),
        ("占いCOします！", {SEER}),
        ("占い師CO。昨夜はPlayer 4を占って黒。", {SEER, (None, 4, "wolves")}),
        ("僕が本物の占い師だよ。Player 3さんは白でした。", {SEER, GOOD_3}),
        ("私は占い師です。Player 4は人狼です。", {SEER}),
        ("私が占った結果、Player 3は人間でした。", {SEER, GOOD_3}),
        ("私は霊能者です。Player 3は人間でした。", {("medium", None, None)}),
        ("Okay, seer here! Player 4 came up wolf.", {SEER, (None, 4, "wolves")}),
        ("**I'm the Detective.** Seat 3 came back innocent.", {SEER, GOOD_3}),
        ("I am the seer. Seat 4 is a wolf.", {SEER}),
        ("I investigated Seat 1 last night — he's Mafia.", {SEER, (None, 1, "wolves")}),
        ("My check on Player 3 came back clean.", {SEER, GOOD_3}),
        ("I am coming out as Medium.", {("medium", None, None)}),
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
        "4号说他是预言家，我才不信。",
        "4号预言家，3号查杀。",
        "预言家，你昨晚验的3号，金水。",
        "预言家，昨晚验的3号，金水，对吧？",
        "预言家，快出来报查验。",
        "我是2号，预言家，请你出来。",
        "3号金水，4号查杀。",
        "在他的视角里，我是预言家。",
        "没人跳的话明天，我跳预言家。",
        "我不跳预言家。",
        "2号是预言家的金水。",
        "占い師COしてください。",
        "占い師CO、お願いします。",
        "Player 4さん、占い師CO。",
        "占い師COですか？",
        "私は占い師ではありません。",
        "私は占い師、霊媒師の順に聞きたい。",
        "もし、私が占い師だ。",
        "私が占い師だ、と彼は言った。",
        "守るべきは誰か。占い師です。",
        "Player 4は、Player 3を占って白。",
        "Any seer here?",
        "Seer here? Speak up.",
        "Two claims so far: seer here, witch there.",
        "Seat 4 came back innocent, so we were wrong.",
        "I'm a detective, and I notice things.",
        "Player 4 wrote: I am the Detective.",
        "I am the seer, Player 4 said.",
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


def test_a_full_stop_in_a_persona_s_name_ends_no_sentence():
    checked = said("I investigated Dr. Moss, and she came back Mafia.", fourth="DR. MOSS")
    assert checked == {SEER, (None, 4, "wolves")}
    assert said("If you ask Dr. Moss, I am the Detective.", fourth="DR. MOSS") == set()


def test_text_is_not_read_where_speakers_state_their_claims():
    assert said("I am the seer.", Claims(role="witch")) == set()


def test_a_real_seer_s_lie_is_kept_as_his_claim():
    log = sample_log("games/native/nine-models-1.json")
    checks = [(c.seq, c.seat, c.target, c.camp) for c in claims_by_patterns(log) if c.target]
    assert checks == [(28, 6, 2, "wolves")]
    assert log.roles[2] == "villager"


def test_both_seers_of_a_real_japanese_game_are_found():
    log = log_of(sample("games/aiwolf/jsai2026_truck_freeform5-game1.log").read_bytes())
    found = {(log.roles[c.seat], c.role or c.camp) for c in claims_by_patterns(log)}
    assert found == {
        *[("possessed", "seer"), ("possessed", "wolves")],
        *[("seer", "seer"), ("seer", "village")],
    }


def test_talk_of_the_detective_and_of_shown_cards_claims_nothing():
    for name in ("case-002", "case-024", "case-027"):
        assert claims_by_patterns(log_of(sample(f"mafia/{name}.json").read_bytes())) == []
