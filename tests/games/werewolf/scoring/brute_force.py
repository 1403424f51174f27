"""The deals that fit, by listing them all and trying every hidden night on each.

It states the rules afresh, and shares no code with the scorer.
"""

from collections import Counter
from functools import cache
from itertools import permutations, product

WOLVES = {"werewolf", "wolf_king"}


@cache
def all_deals(cards):
    """Indexed by seat, so each begins with a blank."""
    return [(None, *deal) for deal in set(permutations(cards))]


def fitting_deals(log, me):
    """For each of a seat's decisions, in how many deals each (seat, role) occurs."""
    roles, rules = log.roles, log.board.rules
    told = [s for s in roles if s == me or {roles[s], roles[me]} <= WOLVES]
    deals = all_deals(tuple(sorted(roles.values())))
    deals = [deal for deal in deals if all(deal[s] == roles[s] for s in told)]
    alive, tested, night, nights, dusk, found = set(roles), set(roles), {}, [], set(roles), {}
    for event in log.events:
        if event.phase == "night":
            dusk = set(alive)
        if hasattr(event, "step"):
            if alive != tested:
                deals = [d for d in deals if goes_on([d[s] for s in alive], rules.win)]
                tested = set(alive)
            if event.seat == me:
                found[event.seq] = Counter(pair for deal in deals for pair in enumerate(deal))
        if event.type == "death":
            alive.remove(event.target)
        elif not event.is_seen_by(me):
            continue
        if event.type in ("check", "self_destruct", "shot", "idiot_reveal", "death"):
            deals = [deal for deal in deals if could_happen(event, deal)]
        elif event.type in ("kill", "guard", "potion"):
            night[event.type] = event
        elif event.type == "dawn":
            nights.append((dusk, night, set(event.targets), set(alive)))
            night = {}
            pairs = {deal: (holder(deal, "witch"), holder(deal, "guard")) for deal in deals}
            possible = {p for p in set(pairs.values()) if explains(nights, *p, rules)}
            deals = [deal for deal in deals if pairs[deal] in possible]
    return found


def could_happen(event, deal):
    if event.type == "self_destruct":
        return deal[event.seat] in WOLVES
    if event.target is None:
        return True
    if event.type == "check":
        return (deal[event.target] in WOLVES) == (event.result == "wolves")
    if event.type == "shot":
        return deal[event.seat] in ("hunter", "wolf_king")
    if event.type == "idiot_reveal":
        return deal[event.target] == "idiot"
    return event.cause != "exile" or deal[event.target] != "idiot"


def holder(deal, role):
    return deal.index(role) if role in deal else None


def goes_on(living, win):
    wolves = sum(role in WOLVES for role in living)
    villagers = living.count("villager")
    gods = len(living) - wolves - villagers
    village_stands = {
        "side": gods and villagers,
        "all": gods or villagers,
        "parity": gods + villagers > wolves,
    }
    return wolves and village_stands[win]


def explains(nights, witch, guard, rules):
    """Whether any guards, kills and potions agree with what was seen and give these dawns."""
    states = {(frozenset({"antidote", "poison"}), None)}
    for number, (alive, seen, dead, named) in enumerate(nights, 1):
        victims = [seen["kill"].target] if "kill" in seen else [None, *alive]
        covers = [None, *alive] if guard in alive else [None]
        covers = [seen["guard"].target] if "guard" in seen else covers
        uses = [("none", None)]
        if witch in alive:
            uses += product(["antidote", "poison"], alive)
        uses = [(seen["potion"].kind, seen["potion"].target)] if "potion" in seen else uses
        self_save = {"always": True, "first_night": number == 1}.get(rules.witch_self_save)
        after = set()
        for victim, cover, (potion, target) in product(victims, covers, uses):
            saved = potion == "antidote"
            if saved and (target != victim or (victim == witch and not self_save)):
                continue
            killed = {victim} if (victim == cover) == saved else set()
            if (killed | ({target} if potion == "poison" else set())) & named == dead:
                after |= {
                    (potions - {potion}, cover)
                    for potions, last in states
                    if potion in {"none", *potions} and (cover is None or cover != last)
                }
        states = after
    return bool(states)
