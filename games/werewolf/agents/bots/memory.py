"""A seat's events, sorted into the facts that a bot reasons from."""

from games.werewolf.agents.bots.listening import hear
from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import WOLVES, Camp, Role
from games.werewolf.rules.view import SeatView


class Memory:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self._seats = view.seats

        # What anyone at the table knows.
        self.claimed: dict[int, Role] = {}
        self.claimed_checks: dict[int, dict[int, Camp]] = {}
        self.claimed_saves: dict[int, int] = {}
        # Each seat that a self-styled witch says she poisoned, and who says so.
        self.claimed_poison: dict[int, int] = {}
        # By round: each speaker, and the seat that it last asked to exile.
        self.calls: dict[int, dict[int, int]] = {}
        self.speeches: list[ev.Speech] = []
        self.tallies: list[ev.Tally] = []
        self.dawns: list[tuple[int, ...]] = []
        self.candidates: tuple[int, ...] = ()
        # The camps that a self-destruction or a challenge has shown.
        self.proven: dict[int, Camp] = {}
        self.shown: dict[int, Role] = {}
        self.shooters: list[int] = []

        # What this seat alone knows, or its pack.
        self.checks: list[ev.Check] = []
        self.potions: dict[str, ev.Potion] = {}
        self.victims: list[int] = []
        self.chat: list[ev.WolfChat] = []
        self.thoughts: list[str] = []

        for event in view.events:
            self._note(event)
            if thought := event.__dict__.get("reasoning"):
                self.thoughts.append(thought)
        self.spoke = {speech.seat for speech in self.speeches}
        self.knifed = [s for dead in self.dawns for s in dead if s not in self.claimed_poison]

    def claimants(self, role: Role) -> list[int]:
        return [seat for seat, claimed in self.claimed.items() if claimed == role]

    def checks_of(self, seat: int) -> dict[int, Camp]:
        """The results that a seat has announced, for as long as it claims to be the seer."""
        return self.claimed_checks.get(seat, {}) if self.claimed.get(seat) == "seer" else {}

    def _note(self, event: ev.Event) -> None:  # noqa: C901
        # Matching on the tag is several times faster than on pydantic's classes.
        match event.type:
            case "speech":
                self._note_speech(event)
            case "tally":
                self.tallies.append(event)
            case "dawn":
                self.dawns.append(event.targets)
            case "candidates":
                self.candidates = event.targets
            case "self_destruct":
                self.proven[event.seat] = "wolves"
            case "challenge":
                self.shown[event.seat], self.proven[event.target] = "knight", event.result
            case "idiot_reveal":
                self.shown[event.target] = "idiot"
            case "shot" if event.target is not None:
                self.shooters.append(event.seat)
                if "wolf_king" not in self._view.board:
                    self.shown[event.seat] = "hunter"
                elif "hunter" not in self._view.board:
                    self.shown[event.seat] = "wolf_king"
            case "wolf_chat":
                self.chat.append(event)
            case "kill" if event.target is not None:
                self.victims.append(event.target)
            case "check" if event.result is not None:
                self.checks.append(event)
            case "potion" if event.target is not None:
                self.potions[event.kind] = event
            case "shot" | "death" | "reveal" | "game_over":
                pass
            case _:
                _forgotten: ev.Night | ev.Ballot | ev.Election = event

    def _note_speech(self, speech: ev.Speech) -> None:
        self.speeches.append(speech)
        speaker, heard = speech.seat, hear(speech.text)
        claims = speech.claims or heard.claims
        if claims.role and claims.role in self._view.board and claims.role not in WOLVES:
            self.claimed[speaker] = claims.role
        if self.claimed.get(speaker) == "seer":
            told = self.claimed_checks.setdefault(speaker, {})
            for check in claims.checks:
                # Nobody can have more results than there have been nights.
                if self._is_other(check.seat, speaker) and len(told) < speech.round:
                    told.setdefault(check.seat, check.camp)
        if self.claimed.get(speaker) == "witch":
            if heard.saved and self._is_other(heard.saved, speaker):
                self.claimed_saves[speaker] = heard.saved
            if heard.poisoned and self._is_other(heard.poisoned, speaker):
                self.claimed_poison[heard.poisoned] = speaker
        about_exile = speech.kind in ("discussion", "runoff")
        if about_exile and heard.call and self._is_other(heard.call, speaker):
            self.calls.setdefault(speech.round, {})[speaker] = heard.call

    def _is_other(self, seat: int, speaker: int) -> bool:
        return seat != speaker and seat in self._seats
