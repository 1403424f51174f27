"""The suite `games`: a writer's sentences about stored games, whose truth the log gives.

The evidence is worded as for the fact check. An excerpt is what the player in question said and
other lines that are the same whichever twin is true.
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from games.core.errors import WolfcastError
from games.core.languages import written_language
from games.werewolf.moments import Course, claims_by_patterns
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES, phase_name
from summaries.audit.items import WORDS, Item, Scenario, deal_items
from summaries.evidence import Evidence, plain_words
from summaries.judge.blinding import blind_log

_SPEECH_LENGTH = 400


def game_items(logs: Iterable[GameLog], count: int, seed: int) -> tuple[Item, ...]:
    pools = scenarios_in(logs, random.Random(seed))
    # A domain that runs short is left out, so that no fact is asked about twice.
    while pools and min(map(len, pools.values())) < 2 * -(-count // (2 * len(pools))):
        del pools[min(pools, key=lambda domain: len(pools[domain]))]
    if not pools:
        raise WolfcastError(
            f"the stored games hold too few facts for {count} items: play or import more games, "
            "or ask for fewer with --items",
            "too_few_facts",
        )
    return deal_items({name: partial(_draw, pool) for name, pool in pools.items()}, count, seed)


def scenarios_in(logs: Iterable[GameLog], rng: random.Random) -> dict[str, list[Scenario]]:
    pools: dict[str, list[Scenario]] = {}
    for log in logs:
        game = _Game(log, rng)
        for scenario in (*game.roles(), *game.checks(), *game.votes(), *game.deaths()):
            pools.setdefault(scenario.domain, []).append(scenario)
    return dict(sorted(pools.items()))


def _draw(pool: list[Scenario], rng: random.Random) -> Scenario:
    return pool.pop(rng.randrange(len(pool)))


class _Game:
    def __init__(self, log: GameLog, rng: random.Random) -> None:
        self.rng, self.language = rng, written_language(log.language)
        self.course = Course(log, claims_by_patterns(log))
        self.log = blind_log(log)
        self.evidence = Evidence(self.log, self.language)
        self.names = self.evidence.names

    def roles(self) -> Iterator[Scenario]:
        roles, role_names = self.log.roles, ROLE_NAMES[self.language]
        for seat, role in roles.items():
            # To call the wolf king a werewolf is not plainly false.
            alike = self.course.wolves if seat in self.course.wolves else {seat}
            others = sorted(set(roles.values()) - {roles[fellow] for fellow in alike})
            # Nor, in English, to call any good player a villager.
            others = [o for o in others if o != "villager" or seat not in self.course.village]
            if not others:
                continue
            told = {"": role, "wrong_role": self.rng.choice(others)}
            lie = next((c for c in self.course.claims if c.seat == seat and c.role in others), None)
            if lie and lie.role:
                told = {"": role, "lie_retold": lie.role}
            claims = {f: self._say("role", seat, role=role_names[r]) for f, r in told.items()}
            talk = [self.evidence.line(lie.seq, _SPEECH_LENGTH)] if lie else self._talk(seat)
            excerpt = [self._say("dealt", seat), *talk]
            yield self._scenario("roles", claims, excerpt, self.evidence.cast())

    def checks(self) -> Iterator[Scenario]:
        checks = self.log.events_of(ev.Check)
        for check in checks:
            if claims := self._aimed("check", check):
                excerpt = [self._say("checked", check.seat, when=self.evidence.when(check))]
                own = [self.evidence.line(c.seq) for c in checks if c.seat == check.seat]
                yield self._scenario("checks", claims, excerpt, own)

    def votes(self) -> Iterator[Scenario]:
        first_votes = {tally.round: tally for tally in self.course.votes if tally.attempt == 1}
        for ballot in self.log.events_of(ev.Ballot):
            tally = first_votes.get(ballot.round)
            counts = tally and (ballot.kind, ballot.attempt) == ("exile", 1)
            if tally and counts and (claims := self._aimed("vote", ballot)):
                voted = self._say("voted", ballot.seat, when=self.evidence.when(ballot))
                excerpt = [*self._talk(ballot.seat, before=ballot.seq), voted]
                yield self._scenario("votes", claims, excerpt, [self.evidence.line(tally.seq)])

    def deaths(self) -> Iterator[Scenario]:
        for seat, death in self.course.deaths.items():
            if death.cause not in ("knife", "poison", "exile"):
                continue
            by_day = death.cause == "exile"
            rounds = [r for r in range(1, self.log.outcome.round + 1) if r != death.round]
            told = {
                "": (death.cause, death.round),
                "wrong_cause": ("knife" if by_day else "exile", death.round),
                "wrong_round": (death.cause, self.rng.choice(rounds or [death.round + 1])),
            }
            claims = {
                fault: self._say(
                    "death",
                    seat,
                    cause=plain_words(f"cause.{cause}", self.language),
                    when=phase_name("day" if cause == "exile" else "night", round, self.language),
                )
                for fault, (cause, round) in told.items()
            }
            deciding = map(self.evidence.line, self.evidence.behind([death.seq]))
            yield self._scenario("deaths", claims, [self._say("gone", seat)], list(deciding))

    def _aimed(self, key: str, act: ev.Check | ev.Ballot) -> dict[str, str]:
        """The sentence with the act's target, and with another seat that was alive."""
        others = sorted(self.course.alive(act.seq) - {act.seat, act.target})
        if act.target is None or not others:
            return {}
        when = self.evidence.when(act)
        return {
            fault: self._say(key, act.seat, when=when, target=self.names[target])
            for fault, target in {"": act.target, "wrong_seat": self.rng.choice(others)}.items()
        }

    def _talk(self, seat: int, before: int | None = None) -> list[str]:
        """The seat's last speech before an event. What a player says shows nothing."""
        said = [e for e in self.log.events[:before] if isinstance(e, ev.Speech) and e.seat == seat]
        return [self.evidence.line(speech.seq, _SPEECH_LENGTH) for speech in said[-1:]]

    def _scenario(
        self, domain: str, claims: Mapping[str, str], excerpt: list[str], deciding: list[str]
    ) -> Scenario:
        background = WORDS.say("background", self.language, seats=len(self.names))
        full = "\n".join([*excerpt, *deciding])
        return Scenario(
            domain,
            self.language,
            tuple(filter(None, claims)),
            tell=lambda fault: (background, claims[fault], full),
            excerpt="\n".join(excerpt),
        )

    def _say(self, key: str, seat: int, **slots: str) -> str:
        return WORDS.say(key, self.language, seat=self.names[seat], **slots)
