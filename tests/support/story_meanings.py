"""What each phrase of a story asserts, in terms of the log's JSON and of nothing else."""

import re
from collections import Counter
from copy import copy
from itertools import pairwise

GODS = {"seer", "witch", "hunter", "guard", "idiot", "knight", "doctor", "medium"}
# Where speeches state no claims, the most that can be asked is that they speak of the matter.
TALK_OF = {
    "seer": "seer|divin|peek|check|detective|预|验|摸|查|占",
    "witch": "witch|女巫",
    "hunter": "hunter|猎人",
    "medium": "medium|灵媒|霊媒|霊能",
}


def time_of(event):
    """Nights and days in one count. The night's dead are logged at dawn."""
    by_day = event["phase"] == "day" and event.get("cause") not in ("knife", "poison")
    return 2 * event["round"] + by_day


class Scene:
    """A log, the events that a line cites, and what the line has said so far."""

    def __init__(self, document, cited):
        self.events = document["events"]
        self.evidence = [self.events[seq - 1] for seq in cited]
        self.roles = {player["seat"]: player["role"] for player in document["players"]}
        self.wolves = self.holding("werewolf", "wolf_king")
        self.bad = self.holding("werewolf", "wolf_king", "possessed")
        self.good = self.roles.keys() - self.bad
        self.time = self.actor = None

    def holding(self, *roles):
        return {seat for seat, role in self.roles.items() if role in roles}

    def camp(self, seat):
        return "village" if seat in self.good else "wolves"

    def saying(self, **values):
        scene = copy(self)
        vars(scene).update(values)
        return scene

    def ends_in(self, round):
        return self.events[-1]["round"] == round

    def at(self, phase, round):
        return self.saying(time=time_of({"phase": phase, "round": round}))

    def logged(self, **fields):
        return [event for event in self.events if fields.items() <= event.items()]

    def cited(self, **fields):
        return [event for event in self.evidence if fields.items() <= event.items()]

    def now(self, **fields):
        return [e for e in self.cited(**fields) if self.time in (None, time_of(e))]

    def living(self):
        """After the night or day that the line is about, or else at the end."""
        return self.living_after(time_of(self.events[-1]) if self.time is None else self.time)

    def living_after(self, time):
        dead = {death["target"] for death in self.logged(type="death") if time_of(death) <= time}
        return self.roles.keys() - dead

    def dies(self, seat, cause, by):
        return any(self.cited(type="death", target=seat, cause=cause, round=e["round"]) for e in by)

    def dies_at_night(self, seat, round):
        deaths = self.logged(type="death", target=seat, round=round)
        return any(death["cause"] in ("knife", "poison") for death in deaths)

    def claims(self, seat, role):
        return [said for said in self.cited(type="speech", seat=seat) if self.poses_in(said, role)]

    def poses_in(self, speech, role):
        return speech["claims"].get("role") == role if "claims" in speech else _talks(speech, role)

    def accuses(self, seat, target):
        return [
            speech
            for speech in self.cited(type="speech", seat=seat)
            if {"seat": target, "camp": "wolves"} in speech.get("claims", {}).get("checks", [])
            or ("claims" not in speech and re.search("wolf|狼|查杀|黒", speech["text"], re.I))
        ]

    def is_now(self, events):
        return any(event in self.now() for event in events)


def _talks(speech, role):
    return re.search(TALK_OF.get(role, role), speech["text"], re.I)


def _counts(tally, without=()):
    counts = Counter()
    for ballot in tally["ballots"]:
        if ballot["target"] and ballot["seat"] not in without:
            counts[ballot["target"]] += ballot.get("weight", 1)
    return counts


def _score(tally, without=()):
    counts = _counts(tally, without)
    return counts.pop(tally["target"], 0), max(counts.values(), default=0)


def _voters(tally, target):
    return {ballot["seat"] for ballot in tally["ballots"] if ballot["target"] == target}


def _before(earlier, later):
    return earlier and later and earlier[0]["seq"] < later[-1]["seq"]


def knifed(s):
    """Where secrets were withheld, the death is all that shows the knife."""
    deaths = s.now(type="death", target=s.target, cause="knife")
    kills = [kill for d in deaths for kill in s.logged(type="kill", round=d["round"])]
    return deaths if all(kill in s.now(target=s.target) for kill in kills) else []


def rescued(s, target, **how):
    acts = s.now(seat=s.actor, target=target, **how)
    return any(
        s.cited(type="kill", target=target, round=act["round"])
        and not s.dies_at_night(target, act["round"])
        for act in acts
    )


def poisoned(s, target):
    return s.dies(target, "poison", s.now(kind="poison", seat=s.actor, target=target))


def shot(s):
    shots = s.now(type="shot", seat=s.actor, target=s.target)
    return s.dies(s.target, "shot", shots) and s.actor not in s.living_after(time_of(shots[0]))


def challenged(s, loser):
    return s.dies(loser, "challenge", s.now(type="challenge", seat=s.actor, target=s.target))


def found(s, target):
    return s.now(type="check", seat=s.actor, target=target, result="wolves")


def bluffs(s, seat):
    return s.claims(seat, "seer") if seat in s.bad else []


def duel(s, challenger):
    fake, real = bluffs(s, s.actor), s.claims(s.target, "seer")
    first, second = (real, fake) if challenger == "fake" else (fake, real)
    if not (s.roles[s.target] == "seer" and _before(first, second) and s.is_now(second)):
        return False
    return {s.actor, s.target} <= s.living_after(2 * second[-1]["round"] - 1)


def role_duel(s):
    role = s.roles[s.target]
    fake, real = s.claims(s.actor, role), s.claims(s.target, role)
    if not (s.actor in s.bad and role in GODS - {"seer"} and fake and real):
        return False
    answer = max(fake + real, key=lambda speech: speech["seq"])
    return s.is_now([answer]) and {s.actor, s.target} <= s.living_after(2 * answer["round"] - 1)


def outlasts_the_seer(s):
    ousted = s.cited(type="death", target=s.target, cause="exile")
    gone = s.logged(type="death", target=s.actor)
    both_claim = _before(bluffs(s, s.actor), ousted) and _before(s.claims(s.target, "seer"), ousted)
    return s.roles[s.target] == "seer" and both_claim and not _before(gone, ousted)


def bluff_called(s):
    tallies = exiled(s)
    voters = _voters(tallies[0], s.target) if tallies else set()
    return _before(bluffs(s, s.target), tallies) and len(voters & s.good) > len(voters & s.bad)


def exiled(s):
    return [
        tally
        for tally in s.now(type="tally", kind="exile", target=s.target)
        if s.dies(s.target, "exile", [tally]) and (s.n is None or _score(tally) == (s.n, s.m))
    ]


def last_plea(s):
    for tally in exiled(s.saying(target=s.actor)):
        own = [e for e in s.logged(type="speech", seat=s.actor) if e["seq"] < tally["seq"]]
        return s.is_now([speech for speech in own if speech["text"]][-1:])
    return False


def pushed(s):
    for tally in exiled(s):
        pack = _voters(tally, s.target) & s.wolves
        # A title speaks of the pack's votes without naming the voters.
        if s.target in s.good and len(pack) > 1 and s.group in (pack, set()):
            return _score(tally, pack)[0] <= _score(tally)[1]
    return False


def sold_out(s):
    packs = [_voters(tally, s.target) & s.wolves for tally in exiled(s)]
    return s.target in s.wolves and any(pack and s.group <= pack for pack in packs)


def runoff(s):
    for tally in s.now(type="tally", kind="exile", attempt=1, target=None):
        counts = _counts(tally)
        if s.group == {seat for seat in counts if counts[seat] == max(counts.values())}:
            again = s.logged(round=tally["round"], attempt=2, kind="exile")
            return len(s.group) > 1 and (again or s.logged(round=tally["round"], kind="runoff"))
    return False


def never_voted_against(s):
    votes = s.logged(type="tally", kind="exile")
    lives = s.actor in s.wolves and not s.logged(type="death", target=s.actor)
    known = votes and all(tally["ballots"] for tally in votes)
    return lives and known and not any(_voters(tally, s.actor) for tally in votes)


def suspecters(s, tally):
    minds = {}
    for event in s.events[: tally["seq"]]:
        if event.get("player_beliefs") and event["seat"] in s.good:
            minds[event["seat"]] = {b["seat"]: b["camp"] for b in event["player_beliefs"]}
    dead = {d["target"] for d in s.logged(type="death") if d["seq"] < tally["seq"]}
    return {seat for seat, mind in minds.items() if mind.get(s.target) == "wolves"} - dead


def swung(s, count):
    return s.n < s.m and [len(count(tally)) for tally in s.cited(type="tally")] == [s.n, s.m]


def won(s, winner):
    return s.cited(type="game_over", winner=winner)


def wolves_won_without(s, seats):
    return won(s, "wolves") and not seats & s.living()


def voted_against(s, target):
    foes = (s.actor in s.good) != (target in s.good)
    return [
        t for t in s.cited(type="tally", kind="exile") if foes and s.actor in _voters(t, target)
    ]


def first_exile(s):
    return s.logged(type="death", cause="exile")[0]["target"]


def ends_it(s):
    wolves_out = [
        death["target"] for death in s.logged(type="death") if death["target"] in s.wolves
    ]
    return won(s, "village") and wolves_out[-1] == s.target


def lineup(s, count):
    return s.group == s.wolves and count(len(s.group))


def wrong_check(s):
    """It reads the thoughts that `costly_games.py` plants."""
    return s.roles[s.actor] == "seer" and [
        speech
        for speech in s.now(type="speech", seat=s.actor)
        for seat in re.findall(r"I checked seat (\d+): a wolf", speech.get("reasoning") or "")
        if not s.logged(type="check", seat=s.actor, target=int(seat), result="wolves")
    ]


def wrong_fact(s):
    return [
        speech
        for speech in s.now(type="speech", seat=s.actor)
        for seat in re.findall(r"Seat (\d+) is dead", speech.get("reasoning") or "")
        if not _before(s.logged(type="death", target=int(seat)), [speech])
    ]


def cleared(s):
    return s.cited(type="check", seat=s.actor, target=s.target, result="village")


def costs(s, erred, seat):
    """After the error, the actor falls or helps to vote out an ally, and their camp loses."""
    tallies = [
        t for t in exiled(s.saying(target=seat)) if seat == s.actor or s.actor in _voters(t, seat)
    ]
    lost = s.events[-1]["winner"] not in (None, s.camp(s.actor))
    return lost and s.camp(seat) == s.camp(s.actor) and _before(erred, tallies)


MISTAKES = {
    "mistake_check": lambda s: s.actor != s.target and costs(s, wrong_check(s), s.target),
    "mistake_check_self": lambda s: costs(s, wrong_check(s), s.actor),
    "mistake_fact": lambda s: s.actor != s.target and costs(s, wrong_fact(s), s.target),
    "mistake_fact_self": lambda s: costs(s, wrong_fact(s), s.actor),
    "mistake_vote": lambda s: costs(s, cleared(s), s.target),
}
EVENTS = MISTAKES | {
    "kill": knifed,
    "kill_ally": lambda s: knifed(s) and s.target in s.bad,
    "kill_god": lambda s: knifed(s) and s.roles[s.target] in GODS,
    "kill_claimant": lambda s: _before(s.claims(s.target, s.roles[s.target]), knifed(s)),
    "kill_overdose": lambda s: (
        knifed(s)
        and s.now(type="guard", target=s.target)
        and s.now(kind="antidote", target=s.target)
    ),
    "save": lambda s: rescued(s, s.target, kind="antidote"),
    "save_self": lambda s: rescued(s, s.actor, kind="antidote"),
    "protection": lambda s: rescued(s, s.target, type="guard"),
    "protection_self": lambda s: rescued(s, s.actor, type="guard"),
    "self_knife": lambda s: s.target in s.wolves and s.now(type="kill", target=s.target),
    "self_knife_fatal": lambda s: s.target in s.wolves and knifed(s),
    "self_knife_bait": lambda s: s.target in s.wolves and rescued(s, s.target, kind="antidote"),
    "poison_hit": lambda s: s.target in s.bad and poisoned(s, s.target),
    "poison_miss": lambda s: s.target in s.good and poisoned(s, s.target),
    "poison_miss_self": lambda s: poisoned(s, s.actor),
    "wolf_found": lambda s: s.target in s.wolves and found(s, s.target),
    "wolf_found_dying": lambda s: any(
        s.dies_at_night(s.actor, check["round"]) for check in found(s, s.target)
    ),
    "good_found": lambda s: (
        s.target in s.good and s.now(type="check", seat=s.actor, target=s.target, result="village")
    ),
    "last_plea": last_plea,
    "false_seer": lambda s: s.is_now(bluffs(s, s.actor)),
    "false_seer_frames": lambda s: (
        bluffs(s, s.actor) and s.target in s.good and s.is_now(s.accuses(s.actor, s.target))
    ),
    "seer_duel": lambda s: duel(s, "fake"),
    "seer_duel_answered": lambda s: duel(s, "real"),
    "role_duel": role_duel,
    "exile_right": lambda s: s.target in s.bad and exiled(s),
    "exile_wrong": lambda s: s.target in s.good and exiled(s),
    "exile_narrow": lambda s: exiled(s) and s.n - s.m <= 1,
    "exile_uncounted": exiled,
    "exile_checked": lambda s: (
        s.target in s.wolves
        and _before(
            s.cited(type="check", seat=s.actor, target=s.target, result="wolves"), exiled(s)
        )
        and _before(s.accuses(s.actor, s.target), exiled(s))
    ),
    "exile_bluffer": bluff_called,
    "exile_seer": lambda s: exiled(s) and outlasts_the_seer(s),
    "duel_lost": lambda s: EVENTS["exile_seer"](s),
    "duel_won": lambda s: EVENTS["exile_bluffer"](s),
    "exile_framed": lambda s: (
        s.target in s.good and s.actor in s.bad and _before(s.accuses(s.actor, s.target), exiled(s))
    ),
    "exile_pushed": pushed,
    "exile_by_pack": sold_out,
    "runoff": runoff,
    "shot_hit": lambda s: shot(s) and (s.actor in s.good) != (s.target in s.good),
    "shot_miss": lambda s: shot(s) and (s.actor in s.good) == (s.target in s.good),
    "self_destruct": lambda s: s.now(type="self_destruct", seat=s.actor),
    "challenge_hit": lambda s: s.target in s.wolves and challenged(s, s.target),
    "challenge_miss": lambda s: s.target not in s.wolves and challenged(s, s.actor),
    "idiot_reveal": lambda s: s.now(type="idiot_reveal", target=s.target),
    "sheriff": lambda s: s.now(type="sheriff", target=s.target),
    "sheriff_wolf": lambda s: s.target in s.wolves and s.now(type="sheriff", target=s.target),
    "deep_wolf": never_voted_against,
    "swing": lambda s: swung(s, lambda tally: suspecters(s, tally)),
    "swing_votes": lambda s: swung(s, lambda tally: _voters(tally, s.target) & s.good),
    "last_wolf": lambda s: s.living() & s.bad == {s.actor},
    "level": lambda s: len(s.living() & s.bad) == len(s.living() & s.good) == s.n == s.m,
    "mvp": lambda s: won(s, "village" if s.actor in s.good else "wolves"),
}
RESULTS = {
    "wolves_out": lambda s: won(s, "village") and not s.wolves & s.living(),
    "gods_out": lambda s: wolves_won_without(s, s.holding(*GODS)),
    "villagers_out": lambda s: wolves_won_without(s, s.holding("villager")),
    "all_out": lambda s: wolves_won_without(s, s.good),
    "parity": lambda s: won(s, "wolves") and len(s.living() & s.bad) >= len(s.living() & s.good),
    "draw": lambda s: won(s, None),
}
HOOKS = EVENTS | {
    "draw": RESULTS["draw"],
    "wolves_unscathed": lambda s: won(s, "wolves") and s.actor in s.wolves and s.bad <= s.living(),
    "last_wolf_wins": lambda s: won(s, "wolves") and s.bad & s.living() == {s.actor},
    "bus_wins": lambda s: (
        won(s, "wolves") and s.actor in s.living() and sold_out(s.saying(group={s.actor}))
    ),
    "village_flawless": lambda s: (
        won(s, "village")
        and s.actor in s.good
        and not any(t["target"] in s.good for t in s.logged(type="tally", kind="exile"))
    ),
    "village_comeback": lambda s: (
        won(s, "village")
        and {s.actor, first_exile(s)} <= s.good
        and any(
            t["target"] in s.bad and s.actor in _voters(t, t["target"])
            for t in s.logged(type="tally", kind="exile")
        )
    ),
    "poison_wins": lambda s: ends_it(s) and poisoned(s, s.target),
    "shot_wins": lambda s: ends_it(s) and shot(s),
    "challenge_wins": lambda s: ends_it(s) and challenged(s, s.target),
    "seer_streak": lambda s: 1 < (n := sum(bool(found(s, w)) for w in s.wolves)) == (s.n or n),
    "both_potions": lambda s: (
        any(poisoned(s, seat) for seat in s.wolves)
        and any(rescued(s, seat, kind="antidote") for seat in s.good)
    ),
}
LINEUPS = {
    "pack": lambda s: lineup(s, lambda n: n > 1),
    "pack_and_seer": lambda s: lineup(s, lambda n: n > 1) and s.roles[s.target] == "seer",
    "lone_wolf": lambda s: lineup(s, lambda n: n == 1),
    "lone_wolf_and_seer": lambda s: lineup(s, lambda n: n == 1) and s.roles[s.target] == "seer",
    "no_wolf": lambda s: not s.wolves,
}
MERITS = EVENTS | {
    "subject": lambda s: (s.actor in s.good) == (s.events[-1]["winner"] == "village"),
    "wolf_found": lambda s: s.group <= s.wolves and all(found(s, seat) for seat in s.group),
    "protection": lambda s: all(rescued(s, seat, type="guard") for seat in s.group),
    "bait": lambda s: s.actor in s.wolves and s.cited(kind="antidote", target=s.actor),
    "seer_ousted": outlasts_the_seer,
    "exile": lambda s: all(s.dies(seat, "exile", voted_against(s, seat)) for seat in s.group),
    "right_ballot": lambda s: all(voted_against(s, seat) for seat in s.group),
    "knife": lambda s: all(
        s.dies(seat, "knife", s.cited(type="kill_vote", seat=s.actor, target=seat))
        for seat in s.group
    ),
    "survival": lambda s: s.actor in s.living(),
    "last_wolf": lambda s: s.living() & s.wolves == {s.actor},
    "winner": EVENTS["mvp"],
}
# The labels of highlights, which are tags too. Each is true of somebody in its caption's events.
MOMENTS = EVENTS | {
    "seer_duel": lambda s: duel(s, "fake") or duel(s, "real"),
    "wolf_votes_wolf": sold_out,
    "deciding_vote": lambda s: any(
        s.cited(type="game_over") or _score(tally)[0] - _score(tally)[1] <= 1 for tally in exiled(s)
    ),
    "runoff": lambda s: s.cited(type="tally", kind="exile", attempt=1, target=None),
    "swing": lambda s: any(
        len(count(then)) < len(count(now))
        for then, now in pairwise(s.cited(type="tally"))
        for count in (lambda t: suspecters(s, t), lambda t: _voters(t, s.target) & s.good)
    ),
    "costly_mistake": lambda s: any(meaning(s) for meaning in MISTAKES.values()),
    "wolf_exiled": EVENTS["exile_right"],
    "wrong_exile": EVENTS["exile_wrong"],
    "night_kill": knifed,
    "finale": lambda s: s.cited(type="game_over"),
    "other": lambda s: s.evidence,
}
MEANINGS = {
    "lineup": LINEUPS,
    "clause": EVENTS,
    "aside": EVENTS,
    "hook": HOOKS,
    "result": RESULTS,
    "manner": RESULTS,
    "merit": MERITS,
}
