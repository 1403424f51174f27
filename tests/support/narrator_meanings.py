"""What each phrase of the replay's narrator asserts, of the log's JSON and the event he is at.

`s.event` is that event. A slot that names a seat or a role is held to the event before any meaning.
"""

import re
from functools import cache

from games.werewolf.vocabulary import ROLE_NAMES
from media.word_files import NARRATOR
from tests.support.story_meanings import RESULTS, Scene


def tells(type, also=lambda s: True, **fields):
    return lambda s: {"type": type, **fields}.items() <= s.event.items() and also(s)


def _not_of_the_game(s):
    return True


def _leaders(s):
    counts = _counts(s)
    return {seat for seat in counts if counts[seat] == max(counts.values())}


def _counts(s):
    ballots = s.event["ballots"]
    return {
        seat: sum(b.get("weight", 1) for b in ballots if b["target"] == seat)
        for seat in {b["target"] for b in ballots} - {None}
    }


def _pack_tonight(s):
    dead = {d["target"] for d in s.logged(type="death") if d["seq"] < s.event["seq"]}
    return s.seats == s.wolves - dead


def _the_dead_of_the_night(s):
    deaths = s.logged(type="death", round=s.event["round"])
    return s.seats == {d["target"] for d in deaths if d["cause"] in ("knife", "poison")}


def _by_the_witch(s):
    return s.roles[s.event["seat"]] == "witch"


def _lives_on(s):
    return not s.logged(type="death", target=s.target, round=s.event["round"], cause="exile")


def _in_the_will(s):
    return s.seats == {s.event.get("will", {}).get("seat")}


def _the_camp(winner):
    return tells("game_over", lambda s: s.seats == s.bad, winner=winner)


MEANINGS = {
    "welcome": _not_of_the_game,
    "disclosure": _not_of_the_game,
    "translated": _not_of_the_game,
    "hidden": _not_of_the_game,
    "cut_short": tells("speech"),
    "all_bots": lambda s: all(str(p["model"]).partition("/")[0] == "bot" for p in s.players),
    "prologue": lambda s: s.event["round"] == 0,
    "night": lambda s: s.event["phase"] == "night" and s.event["round"] > 0,
    "day": lambda s: s.event["phase"] == "day" and s.event["round"] > 0,
    "guard": tells("guard"),
    "no_guard": tells("guard", target=None),
    "wolves_wake": tells("wolf_chat", _pack_tonight),
    "wolves_talk": tells("wolf_chat"),
    "kill": tells("kill"),
    "self_kill": tells("kill", lambda s: s.target in s.wolves),
    "no_kill": tells("kill", target=None),
    "antidote": tells("potion", _by_the_witch, kind="antidote"),
    "poison": tells("potion", _by_the_witch, kind="poison"),
    "no_potion": tells("potion", _by_the_witch, kind="none"),
    "check_wolves": tells("check", lambda s: s.target in s.wolves, result="wolves"),
    "check_village": tells("check", lambda s: s.target not in s.wolves, result="village"),
    "check_misled": tells("check", result="wolves"),
    "check": tells("check"),
    "no_check": tells("check", target=None),
    "peace": tells("dawn", _the_dead_of_the_night),
    "dawn": tells("dawn", _the_dead_of_the_night),
    "saved": tells("dawn", lambda s: s.seats == {s.event.get("saved")}),
    "death": tells("death"),
    "death_knife": tells("death", cause="knife"),
    "death_poison": tells("death", cause="poison"),
    "out": tells("death"),
    "discussion": tells("speech"),
    "addressed": tells("speech", lambda s: s.seats == {s.event.get("to")}),
    "runoff": tells("speech", kind="runoff"),
    "last_words": tells("speech", kind="last_words"),
    "campaign": tells("speech", kind="campaign"),
    "silent": lambda s: not re.search(r"\w", s.event.get("text", "spoken")),
    "exile": tells("tally", lambda s: _counts(s).get(s.target) == s.votes, kind="exile"),
    "exile_uncounted": tells("tally", kind="exile"),
    "elected": tells("tally", lambda s: s.target in _leaders(s), kind="sheriff"),
    "tie": tells("tally", lambda s: len(s.seats) > 1 and s.seats == _leaders(s), target=None),
    "no_choice": tells("tally", target=None),
    "no_exile": tells("tally", kind="exile", target=None),
    "shot": tells("shot", lambda s: s.logged(type="death", target=s.target, cause="shot")),
    "no_shot": tells("shot", target=None),
    "self_destruct": tells("self_destruct"),
    "challenge_wolves": tells(
        "challenge", lambda s: s.target in s.wolves and s.logged(target=s.target, cause="challenge")
    ),
    "challenge_village": tells(
        "challenge",
        lambda s: s.target in s.good and s.logged(target=s.event["seat"], cause="challenge"),
    ),
    "idiot_reveal": tells("idiot_reveal", lambda s: s.roles[s.target] == "idiot" and _lives_on(s)),
    "reveal": tells("reveal"),
    "will_wolves": tells("reveal", lambda s: _in_the_will(s) and s.seats <= s.wolves),
    "will_village": tells("reveal", lambda s: _in_the_will(s) and not s.seats & s.wolves),
    "candidates": tells("candidates", lambda s: s.seats == set(s.event["targets"])),
    "still_running": tells("candidates", lambda s: s.seats == set(s.event["targets"])),
    "no_candidates": tells("candidates", targets=[]),
    "sheriff": tells("sheriff"),
    "no_sheriff": tells("sheriff", target=None),
    "ascending": tells("speech_order", direction="ascending"),
    "descending": tells("speech_order", direction="descending"),
    "badge": tells("badge"),
    "no_badge": tells("badge", target=None),
    **RESULTS,
    "village_wins": tells("game_over", winner="village"),
    "wolves_wins": tells("game_over", winner="wolves"),
    "nobody_wins": tells("game_over", winner=None),
    "pack_won": _the_camp("wolves"),
    "pack_lost": _the_camp("village"),
    "pack_drew": _the_camp(None),
    "mvp": tells("game_over", lambda s: s.camp(s.event["seat"]) == s.event["winner"]),
}
# These only fill the slots `speaker` and `votes` of the others.
FILLERS = {"the_only", "one_of_many", "named", "playing", "one_vote", "votes"}


def is_true(document, event, words, language):
    """Whether all that the narrator says at an event, in one text, is true of it."""
    scene = Scene(document, [event["seq"]]).saying(event=event, players=document["players"])
    return _reads_true(_plain(words), scene, language)


def _reads_true(text, scene, language):
    return not text or any(
        (said := _filled(scene, match.groupdict(), language))
        and MEANINGS[key](said)
        and _reads_true(text[match.end() :], scene, language)
        for key, pattern in _grammar(language)
        if (match := pattern.match(text))
    )


def _filled(s, slots, language):
    """The scene with a phrase's slots, or None if one is not the event's."""
    actor, target = s.event.get("seat"), s.event.get("target")
    names = {seat: _plain(ROLE_NAMES[language][role]) for seat, role in s.roles.items()}
    right = {"seat": actor, "speaker": actor, "target": target, "round": s.event["round"]}
    right |= {
        "role": names.get(actor),
        "target_role": names.get(target),
        "shown": names.get(target),
    }
    if any(str(right[slot]) != slots[slot] for slot in right.keys() & slots.keys()):
        return None
    seats = set(map(int, re.findall(r"\d+", slots.get("seats", ""))))
    votes = float(slots.get("votes", "0").replace("one", "1"))
    return s.saying(target=target, seats=seats, votes=votes)


def _plain(text):
    """A transcript's line breaks are no part of what is said."""
    return re.sub(r"\s", "", text)


@cache
def _grammar(language):
    role = "|".join(map(_plain, ROLE_NAMES[language].values()))
    seat, described = r"(?:Seat)?(?P<{}>\d+)号?", rf"(?:a|the)?(?P<{{}}>{role})"
    slots = {
        "seat": seat,
        "target": seat,
        "speaker": seat,
        "seats": r"(?P<{}>(?:Seats?)?\d+号?(?:(?:,|and|、|和)\d+号?)*)",
        "role": described,
        "target_role": described,
        "shown": described,
        "round": r"(?P<{}>\d+)",
        "votes": r"(?P<{}>one|[\d.]+)(?:votes?|票)",
    }

    def pattern(wording):
        escaped = re.escape(_plain(wording))
        return re.compile(re.sub(r"\\{(\w+)\\}", lambda m: slots[m[1]].format(m[1]), escaped))

    return [
        (key, pattern(wording))
        for key, wordings in NARRATOR.table(language).items()
        if key not in FILLERS
        for wording in (wordings if isinstance(wordings, list) else [wordings])
    ]
