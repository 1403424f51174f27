"""What the words between a story's statements assert: when, whose doing, and to whose gain.

A meaning gets the statements that stand `before` and `after` the connective in its line.
"""

from tests.support.story_meanings import time_of

OTHER = {"village": "wolves", "wolves": "village"}


def _nobody(s):
    return None


def _wolves(s):
    return "wolves"


def _actor(s):
    return s.camp(s.actor)


def _target(s):
    return s.camp(s.target)


def _foes_of_actor(s):
    return _foes_of_target(s.saying(target=s.actor))


def _foes_of_target(s):
    return OTHER[s.camp(s.target)]


def _most_voters(s):
    tally = s.now(type="tally", kind="exile", target=s.target)[0]
    camps = [s.camp(b["seat"]) for b in tally["ballots"] if b["target"] == s.target]
    return next((camp for camp in OTHER if 2 * camps.count(camp) > len(camps)), None)


# Whose doing each clause is, and who gains by it.
SIDES = {
    key: (doer, gainer)
    for keys, doer, gainer in [
        ("kill kill_ally kill_god kill_claimant kill_overdose", _wolves, _foes_of_target),
        ("self_knife self_knife_fatal", _wolves, _nobody),
        ("self_knife_bait false_seer false_seer_frames", _wolves, _wolves),
        ("save protection", _actor, _target),
        ("save_self protection_self wolf_found wolf_found_dying good_found", _actor, _actor),
        ("poison_hit poison_miss shot_hit shot_miss", _actor, _foes_of_target),
        ("challenge_hit challenge_miss", _actor, _foes_of_target),
        ("mistake_check mistake_fact mistake_vote", _actor, _foes_of_target),
        ("mistake_check_self mistake_fact_self", _actor, _foes_of_actor),
        ("poison_miss_self", _actor, _wolves),
        ("exile_right exile_wrong exile_narrow exile_uncounted", _most_voters, _foes_of_target),
        ("exile_checked exile_bluffer exile_seer exile_framed", _most_voters, _foes_of_target),
        ("duel_lost duel_won", _most_voters, _foes_of_target),
        ("exile_pushed exile_by_pack", _wolves, _foes_of_target),
        ("sheriff sheriff_wolf", _nobody, _target),
        ("seer_duel seer_duel_answered runoff self_destruct idiot_reveal", _nobody, _nobody),
        ("role_duel last_plea deep_wolf swing swing_votes", _nobody, _nobody),
    ]
    for key in keys.split()
}


def _sides(statements):
    clauses = [said for said in statements if said.section == "clause"]
    return [tuple(side(said.scene) for side in SIDES[said.key]) for said in clauses]


def _bereaved(s, time):
    return {s.camp(d["target"]) for d in s.logged(type="death") if time_of(d) == time}


def _gainers(s, time):
    """The camps for which a night or day held anything good."""
    camps = {OTHER[camp] for camp in _bereaved(s, time)}
    for event in (event for event in s.events if time_of(event) == time):
        target = event.get("target")
        if event["type"] == "check" and target in s.wolves:
            camps.add("village")
        elif event["type"] == "speech" and event["seat"] in s.bad and s.poses_in(event, "seer"):
            camps.add("wolves")
        elif event["type"] in ("sheriff", "kill") and target and target in s.living_after(time):
            camps.add(s.camp(target))
    return camps


def _tide(camp, led_by):
    """All that is told is the camp's doing and gain, after a night or day that `led_by` won."""

    def meaning(s, before, after):
        last = s.time - 1
        own = set(_sides(after)) == {(camp, camp)} and camp not in _bereaved(s, s.time)
        return own and led_by in _gainers(s, last) - _bereaved(s, last)

    return meaning


def _first(s, before, after):
    return s.time == min(time_of(e) for e in s.events if time_of(e) % 2 == s.time % 2)


def _settles(s, before, after):
    last = s.logged(type="death")[-1]
    told = any(time_of(death) == s.time for death in s.cited(type="death"))
    return told and time_of(last) == s.time and s.events[-1]["winner"] and s.ends_in(last["round"])


def _contrast(s, before, after):
    return {_sides(before)[-1][1], _sides(after)[0][1]} == set(OTHER)


def _ends_the_game(s, before, after):
    blows = s.cited(type="death") + s.cited(type="self_destruct")
    return s.cited(type="game_over") and time_of(s.logged(type="death")[-1]) in map(time_of, blows)


def _nothing_more(s, before, after):
    """It dates or joins the statements, and each of those is held to that date."""
    return True


OPENERS = {
    "prologue": _nothing_more,
    "night": lambda s, before, after: s.n > 0,
    "day": lambda s, before, after: s.n > 0,
    "first_night": _first,
    "first_day": _first,
    "last_night": _settles,
    "last_day": _settles,
    "day_blunder": lambda s, before, after: set(_sides(after)) == {("village", "wolves")},
    "night_wolves_back": _tide("wolves", led_by="village"),
    "night_wolves_again": _tide("wolves", led_by="wolves"),
    "night_village_back": _tide("village", led_by="wolves"),
    "night_village_again": _tide("village", led_by="village"),
    "day_wolves_back": _tide("wolves", led_by="village"),
    "day_wolves_again": _tide("wolves", led_by="wolves"),
    "day_village_back": _tide("village", led_by="wolves"),
    "day_village_again": _tide("village", led_by="village"),
}
LINKS = {
    "stop": _nothing_more,
    "and": _nothing_more,
    "pause": _nothing_more,
    "also": _nothing_more,
    "but": _contrast,
    "end": _ends_the_game,
}
CONNECTIVES = {"opener": OPENERS, "link": LINKS}
