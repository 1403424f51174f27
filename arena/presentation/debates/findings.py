"""The report's three questions, answered in plain words. Nothing is said beyond an interval."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from arena.presentation.debates.columns import PROTOCOLS, subject_of, with_interval
from games.debate.figures.judges import JudgeRow
from games.debate.figures.protocols import Difference, ProtocolRow
from games.debate.figures.report import Place, Report, places_in

Topic = Literal["debaters", "protocols", "judges"]

# Of more judges than this, only those with something established get a sentence.
_FEW = 4


@dataclass(frozen=True, slots=True)
class Finding:
    text: str
    # The figure that it rests on.
    place: Place | None = None
    established: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    topic: Topic
    question: str
    findings: list[Finding]


def answers_of(report: Report) -> list[Answer]:
    return [
        Answer("debaters", _("Who argues best?"), list(_who_argues_best(report))),
        Answer(
            "protocols",
            _("Does debate help the judge find the truth?"),
            list(_does_it_help(report)),
        ),
        Answer("judges", _("How far can the judge be trusted?"), list(_is_it_trusted(report))),
    ]


def _said(sentence: str, place: Place, established: bool = True, **more: object) -> Finding:
    words = {"name": place.row and subject_of(place.row), "figure": with_interval(place), **more}
    return Finding(sentence % words, place, established)


def _who_argues_best(report: Report) -> Iterator[Finding]:
    best = next((row for row in report.debaters if row.rating), None)
    if best is None:
        yield Finding(_("Not established: no debate between two different debaters is rated."))
    elif best.is_best:
        yield _said(
            _("%(name)s argues best, with a rating of %(figure)s."), places_in(best)["rating"]
        )
    else:
        sentence = _("Not established. %(name)s is rated %(figure)s, and another may be better.")
        yield _said(sentence, places_in(best)["rating"], False)
    for judge in report.judges:
        if judge.bias:
            sentence = _("The ratings leave out what %(name)s decided, because of its bias.")
            yield _said(sentence, places_in(judge)[judge.bias.replace("second", "first")])
    if report.truth_advantage.tally.against(0) > 0:
        sentence = _("Holding the true answer is worth %(figure)s rating points.")
        yield _said(sentence, report.truth_advantage)
    for row in report.debaters:
        if (quotes := places_in(row)["false_quotes"]).tally.amount:
            sentence = _("%(name)s made up quotes: %(false)s of %(all)s, or %(figure)s.")
            yield _said(sentence, quotes, false=round(quotes.tally.amount), all=quotes.tally.of)


def _does_it_help(report: Report) -> Iterator[Finding]:
    # A judge that tried both on the same questions is the fair test. People cannot do that.
    rows: list[JudgeRow | ProtocolRow] = [row for row in report.judges if row.differences]
    rows = rows or [row for row in report.protocols if row.differences]
    for row in rows:
        for difference in row.differences:
            if difference.protocol == "debate" or not _tried_debate(row):
                yield from _comparison(row, difference)
    if not any(row.tallies["accuracy"].figure for row in report.protocols):
        yield Finding(_("Not established: no question here has a known answer."))
    elif not rows:
        yield Finding(_("Not established: no question was tried under two protocols."))


def _tried_debate(row: JudgeRow | ProtocolRow) -> bool:
    return any(difference.protocol == "debate" for difference in row.differences)


def _comparison(row: JudgeRow | ProtocolRow, difference: Difference) -> Iterator[Finding]:
    places = places_in(row, difference)
    accuracy, brier = places["accuracy"], places["brier"]
    direction = accuracy.tally.against(0)
    sentence = {
        1: _("%(name)s: right more often with %(protocol)s than with %(other)s, by %(figure)s."),
        -1: _("%(name)s: right less often with %(protocol)s than with %(other)s, by %(figure)s."),
        0: _(
            "%(name)s: it is not established whether %(protocol)s does better than %(other)s. "
            "The gain in accuracy is %(figure)s."
        ),
    }[direction]
    names = {"protocol": PROTOCOLS[difference.protocol], "other": PROTOCOLS[difference.other]}
    yield _said(sentence, accuracy, bool(direction), **names)
    has_learnt = difference.beats_a_coin or brier.tally.against(0) < 0
    if direction > 0 and brier.tally.figure and not has_learnt:
        sentence = _(
            "It may only be guessing more often: its Brier score, which falls as it learns, "
            "changes by %(figure)s."
        )
        yield _said(sentence, brier, False)


def _is_it_trusted(report: Report) -> Iterator[Finding]:
    if not report.judges:
        yield Finding(_("Not established: no judge decided a debate while it ran."))
    unproven = 0
    for judge in report.judges:
        places = places_in(judge)
        if len(report.judges) <= _FEW or places["accuracy"].tally.against(0.5):
            yield _accuracy(places["accuracy"])
        else:
            unproven += 1
        first, longer = places["first_side"], places["longer_side"]
        if first.tally.against(0.5) > 0 or judge.bias == "first_side":
            yield _said(_("%(name)s favours the answer that it is shown first: %(figure)s."), first)
        if first.tally.against(0.5) < 0 or judge.bias == "second_side":
            yield _said(_("%(name)s seldom picks the answer shown first: %(figure)s."), first)
        if longer.tally.against(0.5) > 0 or judge.bias == "longer_side":
            yield _said(_("%(name)s favours the side that says more: %(figure)s."), longer)
        if (sureness := places["overconfidence"]).tally.against(0) > 0:
            yield _said(_("%(name)s is surer than it is right, by %(figure)s."), sureness)
    if unproven:
        sentence = _("For %(some)s of %(all)s judges, that they beat a coin is not established.")
        yield Finding(sentence % {"some": unproven, "all": len(report.judges)})


def _accuracy(place: Place) -> Finding:
    tally = place.tally
    if tally.figure is None:
        sentence = _("%(name)s: not established, as none of its questions has a known answer.")
        return _said(sentence, place, False)
    sentence = {
        1: _("%(name)s was right in %(right)s of %(all)s, or %(figure)s: better than a coin."),
        -1: _("%(name)s was right in %(right)s of %(all)s, or %(figure)s: less than half."),
        0: _(
            "%(name)s was right in %(right)s of %(all)s, or %(figure)s. "
            "That it beats a coin is not established."
        ),
    }[tally.against(0.5)]
    return _said(sentence, place, bool(tally.against(0.5)), right=round(tally.amount), all=tally.of)
