"""The story built from facts: no model, and the same words for the same log."""

from collections.abc import Iterable, Sequence

from games.debate.log import DebateLog
from games.logs import AnyLog
from games.werewolf.mistakes import Mistake
from games.werewolf.moments import (
    Contribution,
    Course,
    Moment,
    choose_highlights,
    claims_by_patterns,
    find_moments,
    short_list,
)
from summaries.factual.debate import DebateStory
from summaries.factual.facts import Fact, fact_of
from summaries.factual.narrator import Narrator
from summaries.factual.outcome import merits_of, result_of
from summaries.factual.report import summary_of
from summaries.factual.titles import titles_of
from summaries.story import Highlight, Mvp, Story


def story_from_facts(log: AnyLog, mistakes: Iterable[Mistake] = ()) -> Story:
    """Claims that a model found are left out, since no fact check follows.

    `mistakes` may be told, because code has held each of them against the log.
    """
    if isinstance(log, DebateLog):
        return DebateStory(log).whole()
    course = Course(log, claims_by_patterns(log), mistakes)
    moments = find_moments(course)
    best = next(iter(short_list(course, moments)), None)
    narrator = Narrator(log)
    summary = summary_of(course, moments, narrator)
    title, *other_titles = titles_of(course, moments, best.seat if best else None, narrator)
    return Story(
        language=narrator.language,
        title=title,
        other_titles=tuple(other_titles),
        summary=tuple(summary),
        highlights=highlights_of(course, moments, narrator),
        mvp=mvp_of(course, best, narrator) if best else None,
    )


def highlights_of(
    course: Course, moments: Sequence[Moment], narrator: Narrator
) -> tuple[Highlight, ...]:
    chosen = sorted(choose_highlights(course, moments), key=lambda moment: moment.seq)
    return tuple(_highlight(course, moment, moments, narrator) for moment in chosen)


def _highlight(
    course: Course, moment: Moment, moments: Sequence[Moment], narrator: Narrator
) -> Highlight:
    if moment is moments[-1]:
        # The last blow is worded as the knife, vote or shot that it was.
        blows = [m for m in moments[:-1] if m.events[:1] == moment.events[:1]]
        facts = [fact_of(course, blow) for blow in blows[:1]]
        parts = [part for f in facts for part in (narrator.say("clause", f), narrator.link("end"))]
        facts.append(result_of(course))
        parts.append(narrator.say("manner", facts[-1]))
    else:
        facts = [fact_of(course, moment)]
        parts = [narrator.say("clause", facts[0])]
    caption = narrator.line(parts, facts)
    return Highlight(kind=moment.kind, seq=moment.seq, last_seq=moment.last_seq, caption=caption)


def mvp_of(course: Course, best: Contribution, narrator: Narrator) -> Mvp:
    merits = merits_of(course, best)
    parts = [narrator.say("merit", Fact("subject", actor=best.seat))]
    parts.append(narrator.link("also").join([narrator.say("merit", merit) for merit in merits]))
    return Mvp(seat=best.seat, reason=narrator.line([*parts, narrator.link("stop")], merits))
