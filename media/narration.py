"""What the narrator says of each event. Of a public event he tells only what the table saw."""

from typing import Any, assert_never

from games.core.languages import Language
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import CARDS, WOLVES, Role, camp_of
from games.werewolf.vocabulary import ROLE_NAMES, seat_name, seat_names
from media.word_files import NARRATOR
from summaries.names import is_mere_number, model_names, own_name, personas

_LONGEST_NAME = 30


class Narrator:
    """Tells one game, in order: he names each player once, and the pack once."""

    def __init__(self, log: GameLog, language: Language) -> None:
        self._log = log
        self._language = language
        self._models, self._personas = model_names(log), personas(log)
        self._introduced: set[int] = set()
        self._previous: ev.Event | None = None

    def say(self, key: str, event: ev.BaseEvent | None = None, **fields: Any) -> str:
        """A phrase, filled in with the seats and roles of an event."""
        if seat := getattr(event, "seat", None):
            fields["seat"] = seat_name(seat, self._language)
            fields["role"] = ROLE_NAMES[self._language][self._log.roles[seat]]
        if target := getattr(event, "target", None):
            fields["target"] = seat_name(target, self._language)
            fields["target_role"] = self._described(self._log.roles[target])
        if "seats" in fields:
            fields["seats"] = seat_names(fields["seats"], self._language)
        round = event.round if event else 1
        return NARRATOR.say(key, self._language, round - 1, round=round, **fields)

    def tell(self, event: ev.Event) -> str:
        """His words on an event, or before a speech. Empty for what he passes over."""
        words = self._words(event)
        if words or isinstance(event, ev.WolfChat):
            self._previous = event
        return words

    def named(self, seat: int) -> str:
        """`Seat 3, Gemini`, or just the seat where the name would add nothing."""
        number, player = seat_name(seat, self._language), self._log.player(seat)
        name = self._models.get(seat, player.name)
        shared = sum(other.name == player.name for other in self._log.players) > 1
        by_seat = is_mere_number(name) or own_name(player, self._language) == number
        if seat not in self._models and (shared or by_seat or len(name) > _LONGEST_NAME):
            return number
        return self.say("named", seat=number, name=name)

    def _introduction(self, seat: int) -> str:
        """With the persona, by which the others will speak of the player."""
        persona = self._personas.get(seat, "")
        if is_mere_number(persona):
            return self.named(seat)
        return self.say("playing", speaker=self.named(seat), persona=persona)

    def result(self) -> str:
        pack = [seat for seat, role in self._log.roles.items() if camp_of(role) == "wolves"]
        key = {"wolves": "pack_won", "village": "pack_lost", None: "pack_drew"}
        return self.say(key[self._log.outcome.winner], seats=pack) if pack else ""

    def _words(self, event: ev.Event) -> str:  # noqa: C901
        match event:
            case ev.Guard():
                return self.say("guard" if event.target else "no_guard", event)
            case ev.WolfChat():
                return self._wolves_wake(event)
            case ev.Kill(target=int(target)):
                return self.say("self_kill" if self._log.roles[target] in WOLVES else "kill", event)
            case ev.Kill():
                return self.say("no_kill")
            case ev.Potion():
                used = event.target and event.kind != "none"
                return self.say(event.kind if used else "no_potion", event)
            case ev.Check(target=None):
                return self.say("no_check", event)
            case ev.Check(target=int(seat), result="wolves") if self._log.roles[seat] not in WOLVES:
                return self.say("check_misled", event)
            case ev.Check():
                return self.say(f"check_{event.result}" if event.result else "check", event)
            case ev.Dawn():
                return self._dawn(event)
            case ev.Death():
                return self._death(event)
            case ev.Speech():
                return self._floor(event)
            case ev.Tally():
                return self._tally(event)
            case ev.Shot():
                return self.say("shot" if event.target else "no_shot", event)
            case ev.SelfDestruct() | ev.IdiotReveal():
                return self.say(event.type, event)
            case ev.Challenge():
                return self.say(f"challenge_{event.result}", event)
            case ev.Reveal():
                return self._card(event)
            case ev.GameOver():
                verdict = self.say(f"{event.winner or 'nobody'}_wins")
                return f"{self.say(event.win_type)} {verdict}"
            case ev.Candidates(targets=()):
                return self.say("no_candidates")
            case ev.Candidates():
                first = event == self._log.events_of(ev.Candidates)[0]
                key = "candidates" if first else "still_running"
                return self.say(key, seats=event.targets)
            case ev.Sheriff():
                return self.say("sheriff" if event.target else "no_sheriff", event)
            case ev.SpeechOrder(direction=str(direction)):
                return self.say(direction)
            case ev.Badge():
                return self.say("badge" if event.target else "no_badge", event)
            case ev.KillVote() | ev.Ballot() | ev.Candidacy() | ev.Withdrawal() | ev.SpeechOrder():
                return ""
        assert_never(event)

    def _wolves_wake(self, event: ev.WolfChat) -> str:
        if isinstance(self._previous, ev.WolfChat) and self._previous.round == event.round:
            return ""
        if event.seen_by != "all" and event == self._log.events_of(ev.WolfChat)[0]:
            return self.say("wolves_wake", seats=event.seen_by or [event.seat])
        return self.say("wolves_talk", event)

    def _dawn(self, event: ev.Dawn) -> str:
        words = [self.say("dawn" if event.targets else "peace", event, seats=event.targets)]
        if event.saved:
            words.append(self.say("saved", seats=[event.saved]))
        return " ".join(words)

    def _card(self, event: ev.Reveal) -> str:
        words = [self.say("reveal", event, shown=self._described(event.role))]
        if will := event.will:
            words.append(self.say(f"will_{will.camp}", seats=[will.seat]))
        return " ".join(words)

    def _death(self, event: ev.Death) -> str:
        if event.seen_by == "all":
            return self.say("out", event)
        if any(e.target == event.target for e in self._log.events_of(ev.Reveal)):
            return ""
        by_night = event.cause in ("knife", "poison")
        return self.say(f"death_{event.cause}" if by_night else "death", event)

    def _floor(self, event: ev.Speech) -> str:
        before = self._previous
        turn = event.seat, event.kind, event.to
        if isinstance(before, ev.Speech) and (before.seat, before.kind, before.to) == turn:
            return ""
        known = event.seat in self._introduced
        self._introduced.add(event.seat)
        speaker = seat_name(event.seat, self._language) if known else self._introduction(event.seat)
        if event.to:
            return self.say("addressed", speaker=speaker, seats=[event.to])
        return self.say(event.kind, speaker=speaker)

    def _tally(self, event: ev.Tally) -> str:
        counts = event.counts()
        if event.target is None:
            if tied := event.tied():
                return self.say("tie", seats=tied)
            return self.say("no_exile" if event.kind == "exile" else "no_choice")
        if event.kind == "sheriff":
            return self.say("elected", event)
        if not (count := counts.get(event.target)):
            return self.say("exile_uncounted", event)
        votes = self.say("one_vote" if count == 1 else "votes", count=f"{count:g}")
        return self.say("exile", event, votes=votes)

    def _described(self, role: Role) -> str:
        name = ROLE_NAMES[self._language][role]
        return self.say("one_of_many" if CARDS[role].common else "the_only", name=name)
