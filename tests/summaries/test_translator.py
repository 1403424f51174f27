import pytest

from games.debate.moments import find_moments
from games.translating import passages_of, spoken_in, translated, untranslated
from games.werewolf.moments import claims_by_patterns
from summaries.translator import Proofreader
from tests.support.debates import debate_log, with_speech
from tests.support.story_writer import NAMES, known_game


@pytest.mark.parametrize(
    ("language", "original", "translation", "fault"),
    [
        ("en", "我投3号，GPT-4o是好人。", "I vote for seat 3. GPT-4o is good.", None),
        ("en", "三号和五号都可疑。", "Seats three and 5 are both suspect.", None),
        ("en", "1、2、3号是狼。", "Seat 1, seat 2 and seat 3 are wolves.", None),
        ("en", "Agent[03]は人狼だと思います。", "I think Agent[03] is a werewolf.", None),
        ("zh", "Player 4 lied, and no one saw it.", "4号撒了谎，没人发现。", None),
        ("zh", "OK", "OK", None),
        ("en", "我投3号。", "I vote for seat 4.", "seat 3 is missing"),
        ("en", "我投3号。", "I vote for 3, like seat 4.", "it names seat 4"),
        ("en", "GPT-4o是狼。", "GPT-4 is a wolf.", "the name GPT-4o is missing"),
        ("en", "他是狼。", "Claude is a wolf.", "it names Claude"),
        ("zh", "Claude is a wolf.", "克劳德是狼。", "名字 Claude"),
        ("zh", "Holmes and SILVA lied.", "HOLMES和SILVA撒了谎。", None),
        ("zh", "Holmes lied.", "福尔摩斯撒了谎。", "名字 Holmes"),
        ("zh", "I trust SILVA.", "我相信席尔瓦。", "名字 SILVA"),
        ("zh", "初日は情報少ないね。", "初日は情報少ないね。", "中文"),
        ("zh", "I trust seat two.", "我相信他。", "缺少2号"),
        ("en", "我觉得今天大家都很可疑。", "我觉得今天大家都很可疑。", "not in English"),
        ("en", "大家都很可疑。" * 10, "All are suspect.", "far shorter"),
        ("en", "过。", "", "far shorter"),
        ("zh", "It says <q1>done</q1>.", "上面写着完成。", "<q1>"),
        ("zh", "It says done.", "上面写着<q1>完成</q1>。", "<q1>"),
        ("zh", "<q1>a</q1> <q2>b</q2>", "<q1>甲<q2>乙</q2></q1>", "<q1>"),
    ],
)
def test_the_proofreader_holds_seats_names_and_quotes(language, original, translation, fault):
    found = Proofreader([*NAMES, "HOLMES", "AMBASSADOR SILVA"], language).fault(
        original, translation
    )
    assert fault in found if fault else found is None


def test_a_quote_keeps_its_own_check_when_a_translation_moves_it():
    log = debate_log()
    argument = log.event(2).model_validate(
        log.event(2).model_dump()
        | {
            "text": "First one, then two.",
            "quotes": [{"text": "one", "verified": True}, {"text": "two", "verified": False}],
        }
    )
    log = log.model_copy(update={"events": (log.events[0], argument, *log.events[2:])})
    words = {"First <q1>one</q1>, then <q2>two</q2>.": "<q2>二</q2>在<q1>一</q1>之后。"}
    edition = translated(log, "zh", words)
    assert edition.event(2).text == "二在一之后。"
    quotes = [(quote.text, quote.verified, quote.start) for quote in edition.event(2).quotes]
    assert quotes == [("二", False, 0), ("一", True, 2)]
    assert next(m.words for m in find_moments(edition) if m.kind == "false_quote") == "二"


def test_a_debaters_own_tags_do_not_pass_for_a_quote():
    log = with_speech(debate_log(), 2, "It says <q1>all is well</q1>.")
    assert not any("<q1>all is well" in passage.text for passage in passages_of(log))


def test_claims_are_read_from_the_players_own_words():
    log = known_game("zh", "过。", bluff="我是预言家。")
    edition = translated(log, "en", {"我是预言家。": "Hm.", "过。": "I am the witch."})
    claimed = [(claim.seat, claim.role) for claim in claims_by_patterns(edition)]
    assert claimed and set(claimed) == {(1, "seer")}


def test_a_log_is_spoken_in_the_language_of_most_of_it():
    log = known_game("zh", "过。", bluff="我是预言家。")
    assert spoken_in(translated(log, "en", {"我是预言家。": "I am the seer."})) == "zh"
    most = translated(log, "en", {"过。": "Pass."})
    assert spoken_in(most) == "en"
    assert {passage.text for passage in untranslated(most)} == {"我是预言家。"}


def test_a_player_who_goes_by_its_seat_does_so_in_the_editions_language():
    log = known_game()
    first = log.players[0].model_copy(update={"name": "1号"})
    log = log.model_copy(update={"language": "zh", "players": (first, *log.players[1:])})
    assert [player.name for player in translated(log, "en", {}).players] == ["Seat 1", *NAMES[1:]]
