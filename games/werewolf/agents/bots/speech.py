"""A speech: a claim if there is one, an answer to the table, a reason and a call for the vote."""

import random
from collections.abc import Callable
from functools import lru_cache

from games.werewolf.agents.bots.arguments import believed_seer, case_against
from games.werewolf.agents.bots.asides import aside
from games.werewolf.agents.bots.claiming import Statement, accusers, in_danger, statement
from games.werewolf.agents.bots.day import choose_suspect, motive
from games.werewolf.agents.bots.mind import Mind, Move

TEMPERS = ("blunt", "careful", "wry", "warm", "analytic", "fiery")
_MOST_SENTENCES = 4
_MOST_WORDS = 42
_ASIDES = 0.7
_HINDSIGHT = 0.35
_SELF_DESTRUCTION = 0.35
# The chance of a wolf at which the knight rides out, and at which he does if he may be exiled.
_WORTH_A_CHALLENGE, _LAST_CHANCE = 0.7, 0.4
_CHALLENGE_ON_A_WHIM = 0.3


def speak(mind: Mind) -> Move:
    if _should_explode(mind):
        return Move(mind.say("think.explode"), choice="self_destruct")
    if "challenge" in mind.decision.choices and (challenge := _challenge(mind)):
        return challenge
    said = statement(mind)
    kind = mind.decision.kind
    if kind == "campaign" or (kind == "runoff" and mind.memory.tallies[-1].kind == "sheriff"):
        return _campaign(mind, said)
    target = _target(mind, said)
    if target is None:
        text = mind.voice.join(*said.sentences, mind.say("talk.no_suspect"))
        return Move(said.thought or mind.say("think.vote.abstain"), text=text, claims=said.claims)

    text = _last_words(mind, said, target) if kind == "last_words" else _debate(mind, said, target)
    thought = mind.voice.join(said.thought or _outlook(mind, target), _aim(mind, target))
    return Move(thought, text=text, claims=said.claims, suspect=target)


@lru_cache(maxsize=64)
def _tempers(seed: int) -> list[str]:
    return random.Random(f"{seed}:bot:tempers").sample(TEMPERS, len(TEMPERS))


def _in_character(mind: Mind, key: str, target: int) -> str:
    """A line in the seat's own manner, which has nothing to do with its role."""
    own = f"temper.{_tempers(mind.seed)[mind.me % len(TEMPERS)]}.{key}"
    if mind.voice.has_fresh(own):
        return mind.say(own, target=target)
    return mind.say("talk.call", target=target) if key == "call" else ""


def _should_explode(mind: Mind) -> bool:
    """A lost wolf can still cut the day short. The wolf king would lose his shot."""
    return (
        "self_destruct" in mind.decision.choices
        and mind.view.role == "werewolf"
        and bool(mind.mates)
        and not mind.pack_can_outvote
        and mind.public[mind.me] > 0.8
        and mind.rng.random() < _SELF_DESTRUCTION
    )


def _challenge(mind: Mind) -> Move | None:
    targets = [seat for seat in mind.decision.targets if seat not in mind.known]
    if whim := mind.whim(targets):
        rides = mind.rng.random() < _CHALLENGE_ON_A_WHIM
        thought = mind.say("think.whim", target=whim)
        return Move(thought, whim, "challenge", suspect=whim) if rides else None
    target = max(targets, key=mind.odds.__getitem__, default=None)
    if not target or mind.odds[target] < (_LAST_CHANCE if in_danger(mind) else _WORTH_A_CHALLENGE):
        return None
    thought = mind.say("think.challenge", target=target, percent=mind.percent(target))
    return Move(thought, target, "challenge", suspect=target)


def _target(mind: Mind, said: Statement) -> int | None:
    settled = {*mind.memory.shown, *mind.memory.proven}
    seats = [seat for seat in mind.others if seat not in settled]
    if mind.decision.kind == "runoff":
        counts = mind.memory.tallies[-1].counts()
        seats = [seat for seat in seats if counts.get(seat) == counts[mind.me]]
    results = mind.memory.checks_of(mind.me) | said.checks
    seats = [seat for seat in seats if results.get(seat) != "village"]
    if not mind.is_wolf:
        seats = [seat for seat in seats if mind.known.get(seat) != "village"]
    # Whoever claims a card must stand by it: by its checks, and against its other claimants.
    role = said.role or mind.memory.claimed.get(mind.me, "villager")
    exposed = [
        seat
        for seat in seats
        if results.get(seat) == "wolves" or mind.memory.claimed.get(seat) == role != "villager"
    ]
    return choose_suspect(mind, exposed or seats)


def _debate(mind: Mind, said: Statement, target: int) -> str:
    """Optional sentences are chosen by importance, then put in speaking order."""
    parts = {"claim": mind.voice.join(*said.sentences), "call": _in_character(mind, "call", target)}
    room = _MOST_SENTENCES - len(said.sentences) - 1
    is_explained = target in said.checks or (
        said.role not in (None, "villager") and mind.memory.claimed.get(target) == said.role
    )
    stance = "" if said.role == "seer" else _stance(mind, target)
    said_already = ("false_claim",) if stance else ()
    makers: dict[str, Callable[[], str]] = {
        "turn": lambda: _change_of_mind(mind, target),
        "reason": lambda: "" if is_explained else case_against(mind, target, besides=said_already),
        "stance": lambda: stance,
        "news": lambda: _news(mind),
        "reply": lambda: _reply(mind, target),
        "aside": lambda: aside(mind, target) if mind.rng.random() < _ASIDES else "",
        "opening": lambda: "" if parts.get("news") else _opening(mind, target),
    }
    for name, make in makers.items():
        sentence = make() if room > 0 else ""
        if (
            sentence
            and mind.voice.length(mind.voice.join(*parts.values(), sentence)) <= _MOST_WORDS
        ):
            parts[name] = sentence
            room -= 1
    order = ("opening", "news", "claim", "turn", "stance", "reason", "reply", "aside", "call")
    return mind.voice.join(*(parts.get(name, "") for name in order))


def _opening(mind: Mind, target: int) -> str:
    if mind.decision.kind == "runoff":
        return mind.say("talk.runoff")
    return _in_character(mind, "opening", target)


def _news(mind: Mind) -> str:
    """The day's first speaker remarks on the night."""
    today = mind.decision.round
    if any(s.round == today and s.kind == "discussion" for s in mind.memory.speeches):
        return ""
    dead = mind.memory.dawns[-1]
    return mind.say(f"news.{('nobody', 'one', 'two')[len(dead)]}", seats=dead)


def _lets_it_rest(mind: Mind) -> bool:
    """When one death has taught the whole table the same thing, few need to say it."""
    return mind.rng.random() > _HINDSIGHT


def _change_of_mind(mind: Mind, target: int) -> str:
    calls = [calls[mind.me] for calls in mind.memory.calls.values() if mind.me in calls]
    if not calls or calls[-1] == target or not mind.skill.attention or _lets_it_rest(mind):
        return ""
    if calls[-1] in mind.others:
        key, doubt = "talk.changed_mind", 0.35
    else:
        key, doubt = "talk.regret", 0.2
    return mind.say(key, seat=calls[-1]) if mind.odds[calls[-1]] < doubt else ""


def _stance(mind: Mind, target: int) -> str:
    """Which seer the bot stands with: said when the claims are new to it, not every day."""
    memory, seer = mind.memory, believed_seer(mind)
    last = max((i for i, s in enumerate(memory.speeches) if s.seat == mind.me), default=-1)
    heard_before = {s.seat for s in memory.speeches[: last + 1]}
    seers = memory.claimants("seer")
    if heard_before.issuperset(seers) or mind.me in seers or seers == [target]:
        return ""
    unheard = set(mind.others) - memory.spoke
    if len(seers) == 1 and unheard and mind.odds[seers[0]] > 0.35 and not accusers(mind):
        return mind.say("side.wait", seat=seers[0])
    if seer is None or seer == target or seer in accusers(mind):
        return ""
    cleared_by = [s for s in seers if memory.checks_of(s).get(mind.me) == "village"]
    if seer not in mind.others and _lets_it_rest(mind):
        return ""
    if seer in mind.others and cleared_by == [seer]:
        return mind.say("side.cleared_me", seat=seer)
    rivals = [seat for seat in seers if seat != seer]
    if not rivals:
        return mind.say("side.only", seat=seer)
    key = "torn" if mind.odds[seer] > 0.38 else "duel"
    return mind.say(f"side.{key}", seat=seer, other=rivals[0])


def _reply(mind: Mind, target: int) -> str:
    """An answer to the latest speaker who attacked the bot, or else who took a position."""
    calls = [(s, called) for s, called in mind.calls.items() if s not in (mind.me, target)][::-1]
    for speaker, called in calls:
        if called == mind.me:
            return mind.say("reply.defend", seat=speaker)
    # One seconder is news; a whole table of them is not.
    is_second = sum(called == target for _, called in calls) == 1
    for speaker, called in calls[:2]:
        if called == target and is_second and mind.odds[speaker] < 0.6:
            return mind.say("reply.agree", seat=speaker, target=target)
        if called != target and called in mind.others:
            key = "disagree" if mind.odds[called] < 0.4 else "later"
            return mind.say(f"reply.{key}", seat=speaker, other=called)
    return ""


def _last_words(mind: Mind, said: Statement, target: int) -> str:
    has_grounds = bool(mind.memory.speeches) and len(said.sentences) < 2
    exiled = any(t.kind == "exile" and t.target == mind.me for t in mind.memory.tallies)
    blind = not mind.memory.speeches and said.checks.get(target) != "wolves"
    return mind.voice.join(
        mind.say("last.exiled" if exiled else "last.night") if len(said.sentences) < 3 else "",
        *said.sentences,
        case_against(mind, target) if has_grounds and target not in said.checks else "",
        mind.say("last.blind" if blind else "last.watch", target=target),
    )


def _campaign(mind: Mind, said: Statement) -> Move:
    if said.role == "seer":
        words = [*said.sentences, mind.say("campaign.seer")]
    else:
        side = _stance(mind, mind.me)
        words = [mind.say("campaign.plain"), *said.sentences, side or mind.say("campaign.promise")]
    thought = said.thought or mind.say("think.sheriff.campaign")
    return Move(thought, text=mind.voice.join(*words), claims=said.claims)


def _outlook(mind: Mind, target: int) -> str:
    """How the bot sees the game, to open its private thought."""
    if mind.is_wolf:
        if mind.decision.kind == "last_words":
            return mind.say("think.outlook.leaving")
        key = "exposed" if mind.public[mind.me] > 0.7 else mind.part
        if key == "bluff" and mind.memory.claimed.get(mind.me) != "seer":
            key = "deep"
        return mind.say(f"think.outlook.{key}")
    if not mind.memory.claimed and not mind.memory.tallies:
        return mind.say("think.outlook.early")
    return mind.say("think.outlook.pack", seats=mind.odds.likeliest_pack(target))


def _aim(mind: Mind, target: int) -> str:
    if mind.is_wolf and mind.decision.kind == "last_words":
        key = "distance" if target in mind.mates else "smear"
        return mind.say(f"think.outlook.{key}", target=target)
    if mind.decision.kind == "last_words":
        return mind.say("think.outlook.warn", target=target)
    return motive(mind, target)
