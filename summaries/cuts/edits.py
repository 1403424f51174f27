"""Code's edit of an episode and of a short, and the fitting of any edit to its length."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from math import inf, sqrt

from games.logs import AnyLog
from summaries.cuts.cutter import Cutter, Pick, shows
from summaries.cuts.excerpts import may_be_heard
from summaries.cuts.running_order import episode_order, seconds_of, seconds_to_say, short_order
from summaries.story import Excerpt, Highlight, Line, Passage, Story

Edit = list[Passage]
Measure = Callable[[Edit], float]

# Seconds. Code aims well inside the limits, since voices differ in speed.
EPISODE_LIMITS = 180, 360
_EPISODE, _SHORT = (245, 310), (28, 47)
# An opening loses its pull beyond this many seconds.
_HOOK = 10
# Words worth less than this are heard only to reach the shortest length.
_WORTH_HEARING = 2.0
# A pick fades for each one already chosen of its turn, of its speaker, and to the same effect.
_SAME_TURN, _SAME_SPEAKER, _SAME_EFFECT = 0.85, 0.85, 0.35


def episode_edit(cutter: Cutter[AnyLog], story: Story, hidden: Collection[int] = ()) -> Edit:
    """The story's own edit if it has one, and otherwise code's. Hidden words are in neither."""
    if story.edit:
        return _heard(cutter.log, story.edit, hidden)
    picks, measure = ranked_picks(cutter, story, hidden), _episode_measure(cutter, story)
    edit = _within(list(cutter.outline), measure, _EPISODE[0] - 45)
    if not picks:
        return edit
    hook = _hook(cutter, story, hidden)
    edit.insert(0, Passage(seq=hook.seq, excerpts=hook.excerpts, hook=True))
    # Words that make a highlight are heard again in their place, though not the thought behind.
    again = any(highlight.seq == hook.seq for highlight in story.highlights)
    heard = {excerpt for excerpt in hook.excerpts if excerpt.thought or not again}
    picks = [pick for pick in picks if not heard & set(pick.excerpts)]
    return _filled(cutter, edit, picks, measure, _EPISODE)


def fitted(cutter: Cutter[AnyLog], story: Story, edit: Edit, hidden: Collection[int] = ()) -> Edit:
    """A writer's edit, cut down or filled up with code's picks if its length is wrong."""
    measure, least, most = _episode_measure(cutter, story), _EPISODE[0], _EPISODE[1] + 25
    while measure(edit) > most and any(p.excerpts for p in edit if not p.hook):
        fullest = max((p for p in edit if not p.hook), key=lambda p: len(p.excerpts))
        edit = [_with(p, p.excerpts[:-1]) if p is fullest else p for p in edit]
    edit = _within(edit, measure, most)
    heard = {excerpt.seq for passage in edit for excerpt in passage.excerpts}
    spare = [pick for pick in ranked_picks(cutter, story, hidden) if pick.seq not in heard]
    return _filled(cutter, edit, spare, measure, (least, most), worth_hearing=inf)


def passage_of(
    log: AnyLog, setup: Line | None, excerpts: Sequence[Excerpt], payoff: Line | None
) -> Passage | None:
    """A writer's or an editor's turn, which leads to the last event that it tells of."""
    if not (setup or excerpts or payoff):
        return None
    told = [*(payoff.events if payoff else ()), *(excerpt.seq for excerpt in excerpts)]
    cited = told or (setup.events if setup else ())
    seq = max((seq for seq in cited if 1 <= seq < log.outcome.seq), default=log.outcome.seq)
    return Passage(seq=seq, setup=setup, excerpts=tuple(excerpts), payoff=payoff)


def short_edit(cutter: Cutter[AnyLog], highlight: Highlight, hidden: Collection[int] = ()) -> Edit:
    edit = [Passage(seq=highlight.last_seq, payoff=highlight.caption)]
    when = cutter.period(highlight.seq)
    # A moment in mid-talk goes on to what came of it.
    for turn in cutter.outline:
        ahead = turn.payoff and not set(turn.payoff.events) & set(highlight.caption.events)
        if ahead and cutter.period(turn.seq) == when and turn.seq > highlight.last_seq:
            edit.append(Passage(seq=turn.seq, payoff=turn.payoff))

    def measure(edit: Edit) -> float:
        return seconds_of(short_order(cutter, edit))

    edit = _within(edit, measure, _SHORT[0])
    picks = _about(cutter, highlight, hidden)
    for best in sorted(picks, key=_pull, reverse=True):
        opened = [Passage(seq=best.seq, excerpts=best.excerpts, hook=True), *edit]
        if measure(opened) <= _SHORT[1]:
            rest = [pick for pick in picks if not set(pick.excerpts) & set(best.excerpts)]
            edit = _filled(cutter, opened, rest, measure, _SHORT, into=1)
            break
    if measure(edit) < _SHORT[0]:
        end = cutter.log.outcome.seq
        edit.append(Passage(seq=end, payoff=Line(text="\n".join(cutter.result()), events=(end,))))
    return edit


def best_highlight(
    cutter: Cutter[AnyLog], story: Story, hidden: Collection[int] = ()
) -> Highlight | None:
    """The one with the strongest words, and of two such the one that the title sells."""

    def worth(highlight: Highlight) -> float:
        sold = bool(set(highlight.caption.events) & set(story.title.events))
        return sold + max(map(_pull, _about(cutter, highlight, hidden)), default=0)

    return max((h for h in story.highlights if h.seq not in hidden), key=worth, default=None)


def ranked_picks(cutter: Cutter[AnyLog], story: Story, hidden: Collection[int]) -> list[Pick]:
    """What the story marks counts for more, and so does the best that each of its heroes says."""
    marked = {seq for h in story.highlights for seq in (h.seq, *h.caption.events)}
    heroes = cutter.mentioned(story.title.text) | ({story.mvp.seat} if story.mvp else set())
    picks = [replace(p, worth=p.worth + 2 * (p.seq in marked)) for p in _public(cutter, hidden)]
    picks.sort(key=lambda pick: -pick.worth)
    for place, pick in enumerate(picks):
        if pick.seat in heroes:
            heroes.remove(pick.seat)
            picks[place] = replace(pick, worth=pick.worth + 4)
    return picks


def _public(cutter: Cutter[AnyLog], hidden: Collection[int]) -> list[Pick]:
    return [pick for pick in cutter.picks if pick.seq not in hidden]


def _about(cutter: Cutter[AnyLog], highlight: Highlight, hidden: Collection[int]) -> list[Pick]:
    """The words that lead to a highlight: its own, then those of its time and its players."""
    cited, when = {highlight.seq, *highlight.caption.events}, cutter.period(highlight.seq)
    named, picks = cutter.mentioned(highlight.caption.text), []
    for pick in _public(cutter, hidden):
        if pick.seq <= highlight.last_seq:
            involved = named & {pick.seat, *cutter.mentioned(pick.excerpts[0].text)}
            worth = max(pick.worth, 0) + 1 + 2 * (pick.seq in cited) + (pick.seq == highlight.seq)
            worth *= 1 if involved or not named else 0.3
            near = cutter.period(pick.seq) == when or pick.seq in cited
            picks.append(replace(pick, worth=worth if near else worth * 0.15))
    return picks


def _hook(cutter: Cutter[AnyLog], story: Story, hidden: Collection[int]) -> Pick:
    """It keeps the title's promise if it can, with words by the hero or about them."""
    heroes = cutter.mentioned(story.title.text)

    def pull(pick: Pick) -> float:
        cast = {pick.seat, *cutter.mentioned(pick.excerpts[0].text)}
        return _pull(pick) * (1.4 if heroes & cast else 1)

    return max(_public(cutter, hidden), key=pull)


def _pull(pick: Pick) -> float:
    """How well it opens: best of all a few blunt words, with a thought against them."""
    blunt = 1.5 if shows("blunt", pick.excerpts[0].text) else 1
    belied = 1.4 if pick.excerpts[1:] else 1
    return pick.worth * blunt * belied * sqrt(min(1, _HOOK / _seconds(pick)))


def _filled(
    cutter: Cutter[AnyLog],
    edit: Edit,
    picks: Iterable[Pick],
    measure: Measure,
    seconds: tuple[float, float],
    into: int | None = None,
    worth_hearing: float = _WORTH_HEARING,
) -> Edit:
    """With the best picks that fit. Each goes to its own turn, or to the passage at `into`."""
    (least, most), length = seconds, measure(edit)
    left = {pick: cutter.period(pick.seq) for pick in picks}
    taken: Counter[object] = Counter()

    def worth(pick: Pick) -> float:
        fade = _SAME_TURN ** taken["turn", left[pick]] * _SAME_SPEAKER ** taken["seat", pick.seat]
        return max(pick.worth, 0.01) * fade * _SAME_EFFECT ** taken[left[pick], pick.does]

    while left := {pick: at for pick, at in left.items() if length + _seconds(pick) <= most}:
        pick = max(left, key=worth)
        if length >= least and worth(pick) < worth_hearing:
            break
        when = left.pop(pick)
        longer = _placed(cutter, edit, pick, into)
        if longer and (measured := measure(longer)) <= most:
            edit, length = longer, measured
            taken.update([("turn", when), ("seat", pick.seat), (when, pick.does)])
            words = {excerpt.text for excerpt in pick.excerpts}
            left = {p: at for p, at in left.items() if not words & {e.text for e in p.excerpts}}
    return edit


def _placed(cutter: Cutter[AnyLog], edit: Edit, pick: Pick, into: int | None) -> Edit | None:
    """None if the edit does not tell of the pick's time."""
    if into is None:
        when = cutter.period(pick.seq)
        turns = [n for n, p in enumerate(edit) if not p.hook and cutter.period(p.seq) == when]
        if not turns:
            return None
        into = next((n for n in turns if edit[n].seq >= pick.seq), None)
        if into is None:
            afterwards = Passage(seq=pick.seq, excerpts=pick.excerpts)
            return [*edit[: turns[-1] + 1], afterwards, *edit[turns[-1] + 1 :]]
    excerpts = sorted([*edit[into].excerpts, *pick.excerpts], key=cutter.place_of)
    return [*edit[:into], _with(edit[into], excerpts), *edit[into + 1 :]]


def _within(edit: Edit, measure: Measure, seconds: float) -> Edit:
    """A long game loses turns from its middle. A short has only its sequel to lose."""
    while len(edit) > 1 and measure(edit) > seconds:
        middle = len(edit) // 2
        edit = [*edit[:middle], *edit[middle + 1 :]]
    return edit


def _episode_measure(cutter: Cutter[AnyLog], story: Story) -> Measure:
    return lambda edit: seconds_of(episode_order(cutter, story, edit))


def _seconds(pick: Pick) -> float:
    return sum(seconds_to_say(excerpt.text) + 2 for excerpt in pick.excerpts)


def _with(passage: Passage, excerpts: Iterable[Excerpt]) -> Passage:
    return passage.model_copy(update={"excerpts": tuple(excerpts)})


def _heard(log: AnyLog, edit: Sequence[Passage], hidden: Collection[int]) -> Edit:
    heard = (_with(p, (e for e in p.excerpts if may_be_heard(log, e, hidden))) for p in edit)
    return [passage for passage in heard if passage.excerpts or passage.lines()]
