import re
import tomllib
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from games.core.languages import LANGUAGES
from games.werewolf.agents.bots import BOT_MODELS, bot_name, make_bot
from games.werewolf.agents.bots.listening import hear
from games.werewolf.agents.bots.phrasebook import phrasebook
from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import ClaimedCheck, Claims
from games.werewolf.rules.board import builtin_boards, read_board
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import Engine, play_out
from games.werewolf.rules.referee import referee
from games.werewolf.rules.roles import WOLVES, camp_of
from games.werewolf.vocabulary import seat_name
from tests.support.bots import bot_game
from tests.support.tables import setup_with

both_languages = pytest.mark.parametrize("language", LANGUAGES)


@cache
def games(language):
    return [bot_game("standard-9", seed, language) for seed in range(10)]


def speeches(language):
    return [(log, speech) for log in games(language) for speech in log.events_of(ev.Speech)]


def assert_whole(log):
    referee(log)
    for action in log.events_of(ev.Action):
        assert action.reasoning and not action.fault
        assert {belief.seat for belief in action.player_beliefs} == set(log.roles) - {action.seat}
        assert all(belief.sees_me_as.camp != "unknown" for belief in action.player_beliefs)


@pytest.mark.parametrize("board", builtin_boards())
@both_languages
def test_bots_play_every_board_with_beliefs_on_every_decision(board, language):
    assert_whole(bot_game(board, 1, language))
    assert_whole(bot_game(board, 2, language, BOT_MODELS))


@pytest.mark.parametrize(
    "toml",
    [
        'roles = {werewolf = 1, villager = 2}\nrules = {win = "all", sheriff = true}',
        'roles = {wolf_king = 1, hunter = 1, idiot = 1, guard = 1}\nrules = {win = "parity"}',
        "roles = {werewolf = 2, witch = 1, idiot = 1, villager = 2}\n"
        'rules = {discussion_rounds = 3, tie = "runoff_all_vote", witch_self_save = "always"}',
        "roles = {werewolf = 1, wolf_king = 1, seer = 1, guard = 1, villager = 2}\n"
        'rules = {sheriff = true, tie = "nobody", self_destruct = false, max_rounds = 2}',
    ],
    ids=["three seats", "gods only", "long debate", "short game"],
)
def test_bots_play_a_users_board(toml):
    for seed in range(6):
        models = BOT_MODELS if seed % 2 else ["bot"]
        assert_whole(bot_game(read_board(tomllib.loads(toml), "own"), seed, models=models))


def test_a_game_follows_from_its_seed():
    assert bot_game(seed=3) == games("en")[3] != games("en")[4]


def test_the_best_bot_beats_the_random_one_on_either_side():
    def village_wins(village, wolves):
        logs = [bot_game("standard-9", seed, models=[village], wolves=wolves) for seed in range(12)]
        return sum(log.events[-1].winner == "village" for log in logs)

    assert village_wins("bot", "bot/random") >= 9
    assert village_wins("bot/random", "bot") <= 3
    assert {log.events[-1].winner for log in games("en")} == {"village", "wolves"}


def test_the_village_tells_the_truth_and_wolves_bluff():
    claims = [(log, s.seat, s.claims) for log, s in speeches("en") if s.claims]
    for log, seat, claimed in claims:
        if log.roles[seat] not in WOLVES:
            assert claimed.role == log.roles[seat]
            assert all(check.camp == camp_of(log.roles[check.seat]) for check in claimed.checks)
    assert {"seer", "villager"} <= {c.role for log, seat, c in claims if log.roles[seat] in WOLVES}


def test_a_false_seer_keeps_to_its_story():
    for log in games("en"):
        told = {}
        for speech in log.events_of(ev.Speech):
            for check in speech.claims.checks if speech.claims else ():
                assert told.setdefault((speech.seat, check.seat), check.camp) == check.camp
            assert sum(seer == speech.seat for seer, _ in told) <= speech.round


def test_beliefs_hold_what_the_seat_knows_and_beat_chance_on_the_rest():
    hits = []
    for log in games("en"):
        for action in log.events_of(ev.Action):
            right = [b.camp == camp_of(log.roles[b.seat]) for b in action.player_beliefs]
            certain = [belief.confidence == 1 for belief in action.player_beliefs]
            assert all(is_right for is_right, sure in zip(right, certain, strict=True) if sure)
            if log.roles[action.seat] in WOLVES:
                assert all(certain)
            elif action.round > 1:
                hits += [
                    log.roles[b.seat] in WOLVES for b in action.player_beliefs if b.camp == "wolves"
                ]
    assert sum(hits) / len(hits) > 0.5  # Chance is 3 in 8.


@both_languages
def test_a_speech_says_what_its_claims_record(language):
    for _, speech in speeches(language):
        heard, claims = hear(speech.text).claims, speech.claims or Claims()
        assert heard.role in (None, claims.role)
        assert all(seat_name(check.seat, language) in speech.text for check in claims.checks)


@both_languages
def test_the_talk_is_varied_and_in_one_language(language):
    texts = [speech.text for _, speech in speeches(language)]
    wordings = Counter(re.sub(r"\d+", "", text) for text in texts)
    assert len(wordings) > 0.97 * len(texts)
    foreign = "[A-Za-z{}]" if language == "zh" else "[一-鿿{}]"
    thoughts = [a.reasoning for log in games(language) for a in log.events_of(ev.Action)]
    assert not [text for text in texts + thoughts if re.search(foreign, text)]


def test_both_languages_have_every_phrase_and_use_the_same_slots():
    def slots(phrases):
        return {name for p in phrases for _, name, _, _ in Formatter().parse(p.text) if name}

    english, chinese = phrasebook("en"), phrasebook("zh")
    assert english.keys() == chinese.keys()
    assert not [key for key in english if slots(english[key]) ^ slots(chinese[key])]


@both_languages
def test_every_phrase_is_heard_as_it_is_meant(language):
    seats = {"target": 4, "seat": 5, "other": 6, "said": 7, "seats": 8}
    slots = {name: seat_name(seat, language) for name, seat in seats.items()}
    slots |= dict.fromkeys(["role", "night", "percent", "count"], "")
    for key, phrases in phrasebook(language).items():
        for phrase in phrases:
            heard = hear(phrase.text.format_map(slots))
            if key.startswith("pack."):
                names_victim = re.match(r"pack\.(knife|agree|self_knife)", key)
                assert heard.knife == (4 if names_victim else None), phrase.text
                assert heard.will_bluff == (key == "pack.part.bluff"), phrase.text
            elif not key.startswith("think."):
                assert heard.call == (4 if key.endswith(".call") else None), phrase.text
                assert heard.saved == (4 if key == "claim.antidote" else None), phrase.text
                assert heard.poisoned == (4 if key == "claim.poison" else None), phrase.text


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("Enough talk. I vote for Player 3.", 3),
        ("我觉得不对劲，今天出12号。", 12),
        ("I won't vote for Seat 3.", None),
        ("Why would anyone vote Seat 3?", None),
        ("Seat 2 said vote Seat 3.", None),
        ("别投3号。", None),
    ],
)
def test_only_a_plain_statement_is_a_call(text, call):
    assert hear(text).call == call


def ballots_after(speech):
    """The villagers' ballots, where seat 1 is no bot and all it does is make this speech."""
    roles = ["seer", "villager", "villager", "villager", "werewolf", "witch"]
    engine, bot = Engine(setup_with(roles, win="all")), make_bot("bot", 1)
    while (decision := engine.pending[0]).type != "ballot":
        speaks = decision.type == "speech" and decision.seat == 1
        engine.answer(decision.seat, speech if speaks else Answer())
    return {
        bot(engine.view(d.seat), d).target
        for d in engine.pending
        if roles[d.seat - 1] == "villager"
    }


@pytest.mark.parametrize(
    "speech",
    [
        Answer(
            text="Trust me.",
            claims=Claims(role="seer", checks=[ClaimedCheck(seat=5, camp="wolves")]),
        ),
        Answer(text="I am the seer. Player 5 is a werewolf."),
        Answer(text="我是预言家，5号查杀。"),
    ],
)
def test_bots_follow_a_seer_who_is_no_bot(speech):
    assert ballots_after(speech) == {5} != ballots_after(Answer(text="Nice weather."))


def test_bots_play_on_beside_seats_that_talk_nonsense():
    lies = Claims(
        role="seer", checks=[ClaimedCheck(seat=seat, camp="wolves") for seat in (1, 2, 3)]
    )

    def wild(view, decision):
        text = "I am the witch. I saved Seat 99. I poisoned Seat 2. Vote Seat 40. Kill Seat 77."
        claims = lies if decision.type == "speech" and view.seat % 2 else None
        return Answer(text=text, claims=claims) if decision.needs_text else Answer()

    for seed in range(4):
        setup = setup_with(builtin_boards()["standard-9"].deal(seed), seed=seed, sheriff=True)
        bot = make_bot("bot", seed)
        referee(play_out(setup, {seat: wild if seat < 5 else bot for seat in setup.roles}))


@both_languages
def test_a_bots_name_says_that_it_is_one(language):
    names = [bot_name(seat, language) for seat in range(1, 19)]
    assert len(set(names)) == 18
    assert all(re.search("Bot|机器人", name) for name in names)
