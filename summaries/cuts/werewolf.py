"""Code's cut of a game of Werewolf: each night and day, and the words that decided it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial

from games.core.languages import listed
from games.werewolf.mistakes import find_mistakes
from games.werewolf.moments import Claim, Course, claims_by_patterns, find_moments
from games.werewolf.moments.course import voters
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES, seat_name
from summaries.cuts.cutter import WORDS, Cutter, Pick, shows
from summaries.cuts.excerpts import sentences_of
from summaries.evidence import period
from summaries.factual.facts import fact_of
from summaries.factual.naming import mark, with_names
from summaries.factual.narrator import Narrator
from summaries.factual.outcome import result_of
from summaries.factual.report import Beat, beats_of, in_context
from summaries.names import is_mere_number, model_names, personas
from summaries.story import Excerpt, Line, Passage, Story

_BLUFFS = ("false_seer", "seer_duel", "role_duel")
_SEAT = r"\b(?:seats?|players?) (\d{1,2})\b|(?<![\d.])(\d{1,2}) ?号"


class WerewolfCutter(Cutter[GameLog]):
    def __init__(self, log: GameLog) -> None:
        super().__init__(log)
        self._course = Course(log, claims_by_patterns(log))
        self._models, self._personas = model_names(log), personas(log)

    def period(self, seq: int) -> tuple[int, ev.Phase]:
        return period(self.log.event(seq))

    def _turns(self) -> Iterator[Passage]:
        course, narrator = self._course, Narrator(self.log)
        beats = {(b.round, b.phase): b for b in beats_of(course, find_moments(course))}
        for tally in course.votes:
            beats.setdefault((tally.round, "day"), Beat(tally.round, "day"))
        for beat in sorted(beats.values(), key=lambda beat: beat.place):
            yield self._turn(beat, narrator)

    def _turn(self, beat: Beat, narrator: Narrator) -> Passage:
        when, course = (beat.round, beat.phase), self._course
        events = [event for event in self.log.events if period(event) == when]
        talk = next((e.seq for e in events if getattr(e, "kind", "") == "discussion"), 0)
        votes = [tally.seq for tally in course.votes if self.period(tally.seq) == when]
        early, bluffs, late = [], [], []
        facts = in_context([fact_of(course, moment) for moment in beat.moments])
        for moment, fact in zip(beat.moments, facts, strict=True):
            line = narrator.line([narrator.say("clause", fact), narrator.link("stop")], [fact])
            if moment.seq < talk:
                early.append(line)
            elif moment.kind in _BLUFFS and moment.seq < min(votes, default=0):
                bluffs.append(line)
            else:
                late.append(line)
        if votes and not any(t.target for t in course.votes if t.seq in votes):
            late.append(Line(text=self.say("werewolf.no_exile"), events=tuple(votes)))
        ends = [seq for line in late for seq in line.events if self.period(seq) == when]
        seq = max(ends or votes or [moment.seq for moment in beat.moments])
        opener = self.say(f"werewolf.{beat.phase if beat.round else 'prologue'}", n=beat.round)
        setup = [Line(text=opener, events=(talk or seq,)), *early, *self._standing(talk), *bluffs]
        return Passage(seq=seq, setup=self._line(setup), payoff=self._line(late))

    def _standing(self, seq: int) -> Iterator[Line]:
        course = self._course
        if gone := tuple(death.seq for death in course.deaths.values() if death.seq < seq):
            alive = course.alive(seq)
            wolves = sorted(alive & course.wolves)
            key = "last_wolf" if len(wolves) == 1 else "standing"
            slots = {"n": len(alive), "m": len(wolves), "group": self._group(wolves)}
            yield Line(text=self.say(f"werewolf.{key}", **slots), events=gone)

    def _picks(self) -> Iterator[Pick]:
        told = {seq for turn in self.outline for line in turn.lines() for seq in line.events}
        for event in self.log.events:
            if isinstance(event, ev.Speech):
                yield from self._spoken(event)
            elif isinstance(event, ev.WolfChat):
                if best := self._best(event.seq, False, partial(self._plotting, event)):
                    yield Pick(best[0], event.seat, (best[1],), "plot")
            elif isinstance(event, ev.Action):
                # A choice is explained only if the narrator tells what came of it.
                is_told = event.seq in told or self._follows_the_table(event)
                if is_told and (thought := self._thought(event)):
                    does = "plot" if event.seat in self._course.wolves else "choice"
                    yield Pick(thought[0] + (event.seq in told), event.seat, (thought[1],), does)

    def _spoken(self, speech: ev.Speech) -> Iterator[Pick]:
        claims = self._claims_in(speech)
        if not (best := self._best(speech.seq, False, partial(self._speaking, speech, claims))):
            return
        (worth, said), seat, does = best, speech.seat, "case"
        if any(weight > 3 and words in said.text for words, weight in claims.items()):
            does = f"claim {seat}"
        elif seat == self._victim(speech) and speech.kind != "last_words":
            # Whoever goes out is heard, but not in small talk from before the charge.
            does, worth = "defence", (max(worth, 3) if self._is_last_plea(speech) else worth) + 2
        elif seat not in self._course.village:
            does = "plot"
        yield Pick(worth, seat, (said,), does)
        if (thought := self._thought(speech)) and thought[0] >= (3 if does == "plot" else 2):
            yield Pick(worth + thought[0], seat, (said, thought[1]), does)

    def _is_last_plea(self, speech: ev.Speech) -> bool:
        later = (s for s in self.log.events_of(ev.Speech) if s.seq > speech.seq)
        pleas = (s for s in later if (s.seat, s.round) == (speech.seat, speech.round))
        return all(plea.kind == "last_words" for plea in pleas)

    def _claims_in(self, speech: ev.Speech) -> dict[str, float]:
        """The sentences that first make a claim, and what each is worth."""
        weights: dict[str, float] = {}
        for claim in self._news.get(speech.seq, ()):
            sentences = (each.text for each in sentences_of(self.log, speech.seq, False))
            if words := next((text for text in sentences if self._makes(claim, text)), None):
                weights[words] = max(weights.get(words, 0), self._weight(claim))
        return weights

    def _thought(self, event: ev.Action) -> tuple[float, Excerpt] | None:
        return self._best(event.seq, True, partial(self._thinking, event))

    def _follows_the_table(self, event: ev.Action) -> bool:
        if not isinstance(event, ev.Ballot | ev.KillVote):
            return False
        return event.target is not None and event.target == self._victim(event)

    def _speaking(self, speech: ev.Speech, claims: Mapping[str, float], text: str) -> float:
        """A claim, the case against whoever is voted out, and the answer to it."""
        seat, course, victim = speech.seat, self._course, self._victim(speech)
        named = self.mentioned(text) - {seat}
        worth: float = shows("accusing", text) + shows("reason", text) + min(1, len(named))
        worth += claims.get(text, 0) + self._erring(speech.seq, text)
        worth -= 1.5 * shows("question", text) + 0.7 * max(0, len(named) - 2)
        if speech.kind == "last_words":
            return worth - 1
        if seat == victim:
            return worth + 2 * shows("defending", text)
        against = any(seat in voters(t) for t in course.votes if t.round == speech.round)
        if victim in named and against:
            betrays = {seat, victim} <= course.wolves
            worth += 2 + 1.5 * betrays + (seat in course.wolves)
        return worth

    def _plotting(self, chat: ev.WolfChat, text: str) -> float:
        names_victim = self._victim(chat) in self.mentioned(text)
        return 2 * names_victim + 3 * shows("deceit", text) + shows("reason", text)

    def _thinking(self, event: ev.Action, text: str) -> float:
        """Above all, what a wolf keeps from the table."""
        target = getattr(event, "target", None) or self._victim(event)
        worth = self._erring(event.seq, text) + 0.5 * shows("reason", text)
        worth += 1.5 * (target in self.mentioned(text))
        if event.seat in self._course.village:
            return worth + 2 * (event.seat in self._course.gods and shows("secret", text))
        return worth + (event.phase == "day") * (3 * shows("deceit", text) + shows("pack", text))

    def _erring(self, seq: int, text: str) -> float:
        return 4 * any(quote in text for quote in self._errors.get(seq, ()))

    @cached_property
    def _errors(self) -> dict[int, list[str]]:
        errors: dict[int, list[str]] = {}
        for found in find_mistakes(self.log, ()):
            if found.quote and found.standing == "mistake":
                errors.setdefault(found.seq, []).append(found.quote)
        return errors

    @cached_property
    def _news(self) -> dict[int, list[Claim]]:
        """By speech, the claims that are made for the first time."""
        first: dict[tuple[object, ...], Claim] = {}
        for claim in self._course.claims:
            first.setdefault((claim.seat, claim.role, claim.target, claim.camp), claim)
        news: dict[int, list[Claim]] = {}
        for claim in first.values():
            news.setdefault(claim.seq, []).append(claim)
        return news

    def _makes(self, claim: Claim, text: str) -> bool:
        if claim.quote:
            return claim.quote in text
        if claim.role:
            roles = (names[claim.role] for names in ROLE_NAMES.values())
            return shows("claiming", text) and any(role in text.lower() for role in roles)
        return claim.target in self.mentioned(text) and shows("checking", text)

    def _weight(self, claim: Claim) -> float:
        if claim.role == "villager":
            return 1 + (claim.seat in self._course.wolves)
        lies = self.log.roles[claim.seat] != (claim.role or "seer")
        return 4 + 2 * lies + 2 * (claim.role == "seer" or claim.camp == "wolves")

    def _victim(self, event: ev.Action) -> int | None:
        """Whom that day's vote or that night's knife goes to."""
        if event.phase == "night":
            return kill.target if (kill := self._course.kills.get(event.round)) else None
        votes = (t.target for t in self._course.votes if t.round == event.round)
        return next(filter(None, votes), None)

    def mentioned(self, text: str) -> set[int]:
        seats, pattern = self._spellings
        found = (seats.get(m[0].lower()) or int(m[1] or m[2] or 0) for m in pattern.finditer(text))
        return set(found) & self.names.keys()

    @cached_property
    def _spellings(self) -> tuple[dict[str, int], re.Pattern[str]]:
        names = [(player.name.lower(), player.seat) for player in self.log.players]
        names += [(name.lower(), seat) for seat, name in self.names.items()]
        uses = Counter(name for name, _ in set(names))
        seats = {name: seat for name, seat in names if uses[name] == 1 and len(name) > 1}
        either = "|".join(map(re.escape, sorted(seats, key=len, reverse=True))) or "(?!)"
        return seats, re.compile(rf"(?<![a-z0-9])(?:{either})(?![a-z0-9])|{_SEAT}", re.IGNORECASE)

    def premise(self) -> list[str]:
        return [self.say("werewolf.premise")]

    def table(self, story: Story) -> list[str]:
        lines = [story.title.text, *self.premise()]
        # Otherwise it is a riddle why the game ends with villagers alive.
        if self.log.outcome.win_type in ("gods_out", "villagers_out"):
            lines.append(self.say("werewolf.side"))
        models = self._models
        for model in dict.fromkeys(models[seat] for seat in self._personas_heard):
            seats = [seat for seat in models if models[seat] == model]
            key = "one_model" if len(seats) == len(self.names) else "plays"
            slots = {"group": self._group(seats), "n": len(seats), "model": mark(0)}
            words = self._words(f"werewolf.{key}", **slots)
            lines.append(with_names(words, self.names | {0: model}))
        course, known = self._course, WORDS.table(self.language)["role"]
        if wolves := sorted(course.wolves):
            key = "wolves" if wolves[1:] else "wolf"
            lines.append(self.say(f"werewolf.{key}", group=self._group(wolves)))
        others = {s: role for s, role in self.log.roles.items() if s not in course.wolves}
        for role in sorted(set(others.values()), key=lambda role: (role == "villager", role)):
            seats = [seat for seat in others if others[seat] == role]
            key = role if role in known and (role == "villager") == bool(seats[1:]) else "other"
            name = ROLE_NAMES[self.language][role]
            lines.append(self.say(f"role.{key}", group=self._group(seats), role=name))
        return lines

    def result(self) -> list[str]:
        return list(self._result)

    @cached_property
    def _result(self) -> list[str]:
        """Kept, since it is measured again for each excerpt that might still fit."""
        narrator, fact, course = Narrator(self.log), result_of(self._course), self._course
        lines = [narrator.line([narrator.say("result", fact), narrator.link("stop")], [fact]).text]
        pack = sorted(course.roles.keys() - course.village)
        if pack and (winner := self.log.outcome.winner):
            lines.append(self.say(f"werewolf.{winner}_won", group=self._group(pack)))
        return lines

    def honour(self, seat: int) -> str:
        return self.say("werewolf.mvp", name=mark(seat))

    def speaker(self, seat: int) -> str:
        alias, who = self._alias(seat), self._with_role(seat)
        return self._words("werewolf.known_as", who=who, alias=alias) if alias else who

    def lead_in(self, excerpt: Excerpt) -> str:
        event = self.log.event(excerpt.seq)
        key = "last_words" if getattr(event, "kind", "") == "last_words" else "says"
        if isinstance(event, ev.WolfChat):
            key = "plots" if event.phase == "night" and self._victim(event) else "whispers"
        key = "thinks" if excerpt.thought else key
        return self.say(f"lead.{key}", who=self.speaker(self.seat_of(excerpt)))

    def glosses(self, excerpt: Excerpt) -> dict[int, str]:
        return {
            seat: self.say("werewolf.gloss", alias=alias, who=self._with_role(seat))
            for seat in sorted(self.mentioned(excerpt.text))
            if (alias := self._alias(seat))
        }

    def afterwords(self, excerpt: Excerpt) -> list[str]:
        """A real seer's word is taken for true, so a listener must be told when it is not."""
        claims = [] if excerpt.thought else self._news.get(excerpt.seq, ())
        return [
            self.say("werewolf.never_checked", name=mark(claim.seat), target=mark(claim.target))
            for claim in claims
            if claim.target and self._is_unfounded(claim) and self._makes(claim, excerpt.text)
        ]

    def twist(self, excerpt: Excerpt) -> list[str]:
        """The camp of the player who is spoken of. A gloss gives it for one who has an alias."""
        event, course = self.log.event(excerpt.seq), self._course
        if excerpt.thought or not isinstance(event, ev.Speech):
            return []
        named = self.mentioned(excerpt.text) - {event.seat}
        meant = named & {self._victim(event)} or named
        if len(meant) > 1 and meant <= course.wolves:
            return [self.say("werewolf.wolves_named", group=self._group(sorted(meant)))]
        if len(meant) != 1 or self._alias(seat := min(meant)):
            return []
        if seat in course.wolves:
            key = "packmate" if event.seat in course.wolves else "wolf_named"
            return [self.say(f"werewolf.{key}", name=mark(seat))]
        wronged = seat in course.village and shows("accusing", excerpt.text)
        return [self.say("werewolf.innocent", name=mark(seat))] if wronged else []

    def _is_unfounded(self, claim: Claim) -> bool:
        checked = {c.target for c in self.log.events_of(ev.Check) if c.seat == claim.seat}
        return bool(checked) and claim.target not in checked

    def as_heard(self, text: str) -> str:
        for seat, persona in self._personas_heard.items():
            pieces = re.split(rf"(?<!\d){re.escape(self.names[seat])}(?!\d)", text)
            text = persona.join(pieces)
        return text

    @cached_property
    def _personas_heard(self) -> dict[int, str]:
        """By ear, the seats of one model differ only in a number. Their personas do better."""
        models, known = self._models, self._personas
        seats, uses = Counter(models.values()), Counter(known.values())
        return {
            seat: persona
            for seat, persona in known.items()
            if seats[models[seat]] > 1 and uses[persona] == 1 and not is_mere_number(persona)
        }

    def _alias(self, seat: int) -> str:
        """What the table calls a player, unless the narrator does too."""
        persona, number = self._personas.get(seat, ""), seat_name(seat, self.language)
        if not is_mere_number(persona):
            return "" if seat in self._personas_heard else persona
        return "" if re.search(rf"(?:#|{_SEAT})", self.names[seat], re.IGNORECASE) else number

    def _with_role(self, seat: int) -> str:
        role = ROLE_NAMES[self.language][self.log.roles[seat]]
        return self._words("werewolf.who", role=role, name=mark(seat))

    def _group(self, seats: Iterable[int]) -> str:
        return listed([mark(seat) for seat in seats], self.language)
