"""What may be said of a game, and on whose word."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import cast

from games.core.languages import Language
from games.models import Game
from games.werewolf.mistakes import Mistake
from games.werewolf.moments import Claim
from games.werewolf.rules.events import Speech
from games.werewolf.rules.roles import Camp, Role
from summaries.evidence import plain_words
from summaries.factcheck.grounds import Grounds
from summaries.factual import story_from_facts
from summaries.kinds import telling_of
from summaries.merging import merged
from summaries.minds import AnyMinds
from summaries.models import FoundMistake, Reading, Summary, Verdict
from summaries.story import Highlight, Line, Passage, Story


@dataclass(frozen=True)
class Standing:
    """A line, the verdict that counts for it, and in words its players and its events."""

    line: Line
    verdict: Verdict
    evidence: list[str]


@dataclass(frozen=True)
class Credit:
    """Who wrote a story and how it was checked. Titles that are not shown do not count."""

    writer: str  # the model that wrote some of it, if one did
    stands_in_for: str  # the model that was asked to write, if none of its lines is here
    from_facts: bool  # some lines were built by code from the log
    edited: bool
    checkers: list[str]
    self_check: bool  # the writer's own model passed some line
    signed_off: int  # lines that stand on an editor's word


def written_story(game: Game) -> Story:
    """The writer's whole draft, sound or not; without one, the story built from facts."""
    return _stored(game, Summary.Author.MODEL) or _factual_story(game)


def publishable_story(game: Game) -> Story:
    """The story that may be published without an editor, whether or not one is stored yet."""
    facts, draft = _factual_story(game), _stored(game, Summary.Author.MODEL)
    if draft is None:
        return facts
    sound = {key for key, verdict in standing_verdicts(game, draft).items() if verdict.supports}
    return merged(game.any_log, draft, facts, sound)


def unpublishable_lines(game: Game, story: Story) -> list[Line]:
    """The lines that are neither supported nor signed off. Publishing must refuse any."""
    verdicts = _verdicts_in_place(game, story)
    return [line for line in story.lines() if not verdicts[line.key].supports]


def standings(
    game: Game, story: Story, *others: Story, language: Language | None = None
) -> list[Standing]:
    """One for each line of the stories, with the evidence in this language or in the first's.

    It quotes every speech and thought, hidden or not, so it is for editors only.
    """
    verdicts = _verdicts_in_place(game, story, *others)
    minds = minds_of(game, language or story.language)
    legend = minds.evidence.legend()

    def shown(line: Line) -> list[str]:
        grounds = Grounds(minds, line, story.language)
        return [*map(minds.evidence.player, grounds.named), *grounds.in_words(), *legend]

    lines = _by_key(story, *others)
    return [Standing(line, verdicts[key], shown(line)) for key, line in lines.items()]


def standing_verdicts(game: Game, story: Story, *others: Story) -> dict[str, Verdict]:
    """The verdict that counts for each line, by its key. It is unsaved if none is stored.

    A line's own `author` proves nothing: it is built from facts only if the log gives it again.
    """
    lines = _by_key(story, *others)
    stored = sorted(game.verdicts.filter(key__in=lines), key=lambda v: (v.authority, v.pk))
    verdicts = {verdict.key: verdict for verdict in stored}
    if doubted := {key for key in lines if not (key in verdicts and verdicts[key].supports)}:
        built = built_keys(game)
        for key in (doubted & built) | (doubted - verdicts.keys()):
            outcome = Verdict.Outcome.SUPPORTED if key in built else Verdict.Outcome.NOT_ESTABLISHED
            reason = "reason.built" if key in built else "reason.unchecked"
            verdicts[key] = Verdict.on(
                game, lines[key], outcome, plain_words(reason, story.language)
            )
    return verdicts


def built_keys(game: Game) -> set[str]:
    return {line.key for line in built_lines(game)}


def built_lines(game: Game) -> list[Line]:
    """The lines that code gives: also before the mistakes were found, and for any choice of MVP."""
    telling = telling_of(game.any_log)
    told: list[Story | Passage] = [*telling.stories(mistakes_of(game)), *telling.cutter().outline]
    reasons = [mvp.reason for mvp, _points in telling.candidates()]
    return reasons + [line for each in told for line in each.lines()]


def generated_highlights(game: Game) -> list[Highlight]:
    """Where code and the writer put their captions."""
    facts = _factual_story(game)
    stories = (_stored(game, Summary.Author.MODEL) or facts, facts)
    return [highlight for story in stories for highlight in story.highlights]


def is_moved(caption: Line, seq: int, known: Iterable[Highlight]) -> bool:
    """Whether a caption at event `seq` rests on the events of a moment that is elsewhere."""
    places = {h.seq for h in known if set(h.caption.events) == set(caption.events)}
    return bool(places) and seq not in places and caption.events != (seq,)


def credit_of(game: Game, story: Story) -> Credit:
    shown = story.model_copy(update={"other_titles": ()})
    authors = {line.author for line in shown.lines()}
    verdicts = standing_verdicts(game, shown).values()
    by_models = [verdict for verdict in verdicts if verdict.given_by == Verdict.Giver.MODEL]
    return Credit(
        writer=story.writer if "model" in authors else "",
        stands_in_for=story.writer if authors == {"facts"} else "",
        from_facts="facts" in authors,
        edited="editor" in authors,
        checkers=sorted({verdict.giver for verdict in by_models}),
        self_check=any(verdict.settings.get("self_check") for verdict in by_models),
        signed_off=sum(verdict.given_by == Verdict.Giver.EDITOR for verdict in verdicts),
    )


def found_claims(game: Game) -> list[Claim]:
    """The stored claims of every finder, as the detectors take them."""
    if game.original:
        worded = game.any_log.in_translation
        return [replace(claim, quote=worded(claim.quote)) for claim in found_claims(game.original)]
    speakers = {event.seq: event.seat for event in game.any_log.events if isinstance(event, Speech)}
    return [
        Claim(
            row.seq,
            speakers[row.seq],
            cast(Role | None, row.role or None),
            row.target,
            cast(Camp | None, row.camp or None),
            row.quote,
        )
        for row in game.found_claims.all()
    ]


def mistakes_of(game: Game) -> list[Mistake]:
    """The stored list, or what code finds in a game that was not looked through yet."""
    if game.original:
        worded = game.any_log.in_translation
        return [
            replace(m, quote=worded(m.quote), known=worded(m.known) if game.is_debate else m.known)
            for m in mistakes_of(game.original)
        ]
    if not Reading.objects.filter(game=game).exists():
        return telling_of(game.any_log).mistakes()
    rows = FoundMistake.objects.filter(player__game=game).select_related("player")
    return [row.mistake for row in rows.order_by("pk")]


def minds_of(game: Game, language: Language) -> AnyMinds:
    return telling_of(game.any_log).minds(language, mistakes_of(game))


def reader_of(game: Game) -> str:
    """The model that read the game's thoughts and speeches. Empty if none has."""
    readings = Reading.objects.filter(game=game.original_id or game.pk)
    return readings.values_list("reader", flat=True).first() or ""


def _by_key(*stories: Story) -> dict[str, Line]:
    return {line.key: line for story in stories for line in story.lines()}


def _verdicts_in_place(game: Game, story: Story, *others: Story) -> dict[str, Verdict]:
    """A caption's verdict does not follow it to another event."""
    verdicts, known = standing_verdicts(game, story, *others), generated_highlights(game)
    reason = plain_words("reason.moved", story.language)
    highlights = (highlight for each in (story, *others) for highlight in each.highlights)
    for line in (h.caption for h in highlights if is_moved(h.caption, h.seq, known)):
        verdicts[line.key] = Verdict.on(game, line, Verdict.Outcome.NOT_ESTABLISHED, reason)
    return verdicts


def _factual_story(game: Game) -> Story:
    return _stored(game, Summary.Author.FACTS) or story_from_facts(game.any_log, mistakes_of(game))


def _stored(game: Game, author: Summary.Author) -> Story | None:
    summary = game.summaries.filter(author=author).order_by("written_at").last()
    return summary.story if summary else None
