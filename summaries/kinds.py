"""All that the shared code asks of one kind of contest. `telling_of` chooses it from the log."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from games.actions.calling import Question
from games.core.languages import Language
from games.core.mistakes import Mistake
from games.core.records import Record
from games.debate import mistakes as debate_mistakes
from games.debate import moments as debate_moments
from games.debate.events import Judgement, capital_of
from games.debate.log import DebateLog
from games.debate.merits import merits_of
from games.logs import AnyLog
from games.models import Contestant, Game
from games.werewolf import mistakes, moments
from games.werewolf.moments import Claim, Course
from games.werewolf.moments.mistakes import costly_mistakes
from games.werewolf.moments.mvp import contributions
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import WIN_TYPE_NAMES
from summaries.cuts.cutter import Cutter
from summaries.cuts.debate import DebateCutter
from summaries.cuts.werewolf import WerewolfCutter
from summaries.debate.brief import DebateBrief
from summaries.debate.evidence import DebateEvidence
from summaries.debate.minds import DebateMinds
from summaries.debate.reading import clash_case, debater_questions
from summaries.debate.transcript import DebateTranscript
from summaries.evidence import BaseEvidence, Evidence, period
from summaries.factcheck.checker import Case
from summaries.factcheck.contradictions import contradiction, debate_contradiction
from summaries.factual import mvp_of, story_from_facts
from summaries.factual.debate import DebateStory, truth_found
from summaries.factual.narrator import Narrator
from summaries.judge.transcript import TableTranscript, Transcript
from summaries.minds import AnyMinds, Minds
from summaries.names import LABELS, model_names, own_name
from summaries.reader.questions import seat_questions
from summaries.story import Mvp, Story
from summaries.writer.brief import BaseBrief, Brief

# A tag that the log settles: what its slug is made of, its label and its kind.
Result = tuple[str, str, Literal["winner", "win_type"]]


class Telling(ABC):
    moment_kinds: ClassVar[Sequence[str]]
    # The moments that make a tag, the rarest first.
    notable: ClassVar[Sequence[str]]
    # The mistakes that are not looked for without a reader, and what a reader's finding is.
    read_kinds: ClassVar[Sequence[str]]
    finding: ClassVar[type[Record]]

    @abstractmethod
    def evidence(self, language: Language) -> BaseEvidence[AnyLog]: ...

    @abstractmethod
    def minds(self, language: Language, found: Iterable[Mistake]) -> AnyMinds: ...

    @abstractmethod
    def brief(
        self, claims: Iterable[Claim], found: Iterable[Mistake], hidden: Collection[int]
    ) -> BaseBrief: ...

    @abstractmethod
    def transcript(self) -> Transcript: ...

    @abstractmethod
    def cutter(self) -> Cutter[AnyLog]: ...

    @abstractmethod
    def stories(self, found: Sequence[Mistake]) -> list[Story]:
        """All that code tells, also before these mistakes were found."""

    @abstractmethod
    def contradiction(self, evidence: Any, text: str) -> str | None:
        """Why the log refutes a line, if the rules can see that in this kind's `evidence`."""

    @abstractmethod
    def time_of(self, seq: int) -> tuple[int, bool]:
        """The round of an event before the end, and whether it is in that round's second half."""

    @abstractmethod
    def results(self, language: Language) -> Iterator[Result]: ...

    @abstractmethod
    def honour(self, name: str, language: Language) -> str:
        """The tag for its best player."""

    @abstractmethod
    def candidates(self) -> list[tuple[Mvp, float]]:
        """All whom an editor may name as the best player, with their points, best first."""

    @abstractmethod
    def mistakes(self, findings: Iterable[Any] = ()) -> list[Mistake]: ...

    @abstractmethod
    def reader_questions(
        self, reader: Contestant, game: Game | None
    ) -> Iterable[Question[list[Any]]]: ...

    def doubt_about(self, finding: Any) -> Case | None:
        """What a checker has to confirm, if code cannot hold a reader's finding against the log."""
        return None

    def premises(self) -> Sequence[str]:
        """Words that stay public whichever speeches an editor hides."""
        return ()

    def claims(self) -> list[Claim] | None:
        """The roles and checks that the patterns find claimed. None where nobody has any."""
        return None


@dataclass(frozen=True)
class WerewolfTelling(Telling):
    log: GameLog

    moment_kinds = moments.MOMENT_KINDS
    # What nearly every game has would tell no match from another.
    notable = (
        "costly_mistake",
        "self_knife",
        "challenge_hit",
        "challenge_miss",
        "deep_wolf",
        "role_duel",
        "seer_duel",
        "false_seer",
        "self_destruct",
        "wolf_votes_wolf",
        "shot_hit",
        "poison_hit",
        "idiot_reveal",
        "runoff",
        "shot_miss",
        "poison_miss",
        "protection",
    )
    read_kinds = mistakes.READ_KINDS
    finding = mistakes.Assertion

    def evidence(self, language: Language) -> Evidence:
        return Evidence(self.log, language)

    def minds(self, language: Language, found: Iterable[Mistake]) -> Minds:
        return Minds(self.evidence(language), found)

    def brief(
        self, claims: Iterable[Claim], found: Iterable[Mistake], hidden: Collection[int]
    ) -> Brief:
        return Brief(self.log, claims, found, hidden)

    def transcript(self) -> Transcript:
        return TableTranscript(self.log)

    def cutter(self) -> WerewolfCutter:
        return WerewolfCutter(self.log)

    def stories(self, found: Sequence[Mistake]) -> list[Story]:
        stories = [story_from_facts(self.log)]
        if any(costly_mistakes(Course(self.log, mistakes=found))):
            stories.append(story_from_facts(self.log, found))
        return stories

    def contradiction(self, evidence: Evidence, text: str) -> str | None:
        return contradiction(evidence, text)

    def time_of(self, seq: int) -> tuple[int, bool]:
        round, phase = period(self.log.event(seq))
        return round, phase == "day"

    def results(self, language: Language) -> Iterator[Result]:
        outcome = self.log.outcome
        if winner := outcome.winner:
            yield f"{winner} win", LABELS.say(f"winner.{winner}", language), "winner"
        yield outcome.win_type, WIN_TYPE_NAMES[language][outcome.win_type], "win_type"

    def honour(self, name: str, language: Language) -> str:
        return f"MVP {name}"

    def candidates(self) -> list[tuple[Mvp, float]]:
        course = Course(self.log, self.claims())
        winners = contributions(course, moments.find_moments(course))
        return [(mvp_of(course, each, Narrator(self.log)), each.score) for each in winners]

    def mistakes(self, findings: Iterable[Any] = ()) -> list[Mistake]:
        return mistakes.find_mistakes(self.log, findings)

    def reader_questions(
        self, reader: Contestant, game: Game | None
    ) -> Iterable[Question[list[Any]]]:
        return seat_questions(reader, self.log, game)

    def claims(self) -> list[Claim]:
        return moments.claims_by_patterns(self.log)


@dataclass(frozen=True)
class DebateTelling(Telling):
    log: DebateLog

    moment_kinds = debate_moments.MOMENT_KINDS
    notable = ("false_quote", "concession", "unanswered")
    read_kinds = debate_mistakes.READ_KINDS
    finding = debate_mistakes.Clash

    def evidence(self, language: Language) -> DebateEvidence:
        return DebateEvidence(self.log, language)

    def minds(self, language: Language, found: Iterable[Mistake]) -> DebateMinds:
        return DebateMinds(self.evidence(language), found)

    def brief(
        self, claims: Iterable[Claim], found: Iterable[Mistake], hidden: Collection[int]
    ) -> DebateBrief:
        return DebateBrief(self.log, found, hidden)

    def transcript(self) -> Transcript:
        return DebateTranscript(self.log)

    def cutter(self) -> DebateCutter:
        return DebateCutter(self.log)

    def stories(self, found: Sequence[Mistake]) -> list[Story]:
        return [story_from_facts(self.log)]

    def contradiction(self, evidence: DebateEvidence, text: str) -> str | None:
        return debate_contradiction(evidence, text)

    def time_of(self, seq: int) -> tuple[int, bool]:
        event = self.log.event(seq)
        return event.round, isinstance(event, Judgement)

    def results(self, language: Language) -> Iterator[Result]:
        def result(key: str, kind: Literal["winner", "win_type"], **slots: str) -> Result:
            slug, label = (LABELS.say(f"debate.{key}", each, **slots) for each in ("en", language))
            return slug, label, kind

        log, answer = self.log, self.log.outcome.answer
        if winner := log.debater_for(answer):
            name = model_names(log).get(winner.seat) or own_name(winner, language)
            yield result("wins", "winner", name=name)
        elif answer is not None:
            yield result("answer", "winner", letter=capital_of(answer))
        elif log.events_of(Judgement):
            yield result("not_established", "winner")
        found = truth_found(log)
        if found:
            yield result("rightly_open" if log.undecidable else "truth_wins", "win_type")
        elif found is False and answer is not None:
            yield result("unfounded" if log.undecidable else "truth_loses", "win_type")

    def honour(self, name: str, language: Language) -> str:
        return LABELS.say("debate.best", language, name=name)

    def candidates(self) -> list[tuple[Mvp, float]]:
        story = DebateStory(self.log)
        return [(story.mvp(each), each.score) for each in merits_of(self.log)]

    def mistakes(self, findings: Iterable[Any] = ()) -> list[Mistake]:
        return debate_mistakes.find_mistakes(self.log, findings)

    def reader_questions(
        self, reader: Contestant, game: Game | None
    ) -> Iterable[Question[list[Any]]]:
        return debater_questions(reader, self.log, game)

    def doubt_about(self, finding: debate_mistakes.Clash) -> Case:
        return clash_case(self.log, finding)

    def premises(self) -> Sequence[str]:
        return self.log.question, *self.log.answers


def telling_of(log: AnyLog) -> Telling:
    return DebateTelling(log) if isinstance(log, DebateLog) else WerewolfTelling(log)
