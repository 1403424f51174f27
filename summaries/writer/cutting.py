"""Ask the writer to cut the episode. It picks sentences by number, so it cannot misquote."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from games.actions.calling import Question
from games.llm.messages import Message, UnusableReply
from games.llm.schemas import strict_object
from games.logs import AnyLog
from games.models import Contestant, Game
from summaries.cuts.cutter import Cutter
from summaries.cuts.edits import fitted, passage_of, ranked_picks
from summaries.cuts.excerpts import run_of, sentences_of, words_of
from summaries.evidence import plain_words, quoted
from summaries.kinds import telling_of
from summaries.prompting import messages
from summaries.story import Excerpt, Passage, Story
from summaries.writer.brief import BaseBrief
from summaries.writer.drafting import LINE, line_from, list_of
from summaries.writer.replies import entries, object_with

MAX_TURNS, MAX_IN_A_TURN, MAX_IN_A_HOOK = 10, 12, 4
# Characters of numbered sentences, from the fullest form of the prompt to the barest.
_ROOM = (36_000, 9_000, 2_000)
# The record beside them needs little talk of its own.
_FIRST_BRIEF = 2
_NUMBER = re.compile(r"\W*(\d{1,6})\.(t?)(\d{1,4})\W*", re.IGNORECASE)


def edit_question(
    game: Game, writer: Contestant, brief: BaseBrief, story: Story, hidden: Collection[int]
) -> Question[tuple[Passage, ...]]:
    cutter = telling_of(brief.log).cutter()
    prompts = partial(_prompts, brief, cutter, story, hidden)
    numbers = {"type": "array", "items": {"type": "string"}, "maxItems": MAX_IN_A_TURN}
    line = strict_object(**LINE)
    turns = list_of(MAX_TURNS, setup=line, words=numbers, payoff=line)
    return Question(
        contestant=writer,
        purpose="cut",
        messages=next(prompts()),
        shorter=lambda: islice(prompts(), 1, None),
        schema=strict_object(turns=turns, hook=numbers),
        read=partial(_read_edit, brief, cutter, story, hidden),
        language=brief.language,
        game=game,
    )


def _prompts(
    brief: BaseBrief, cutter: Cutter[AnyLog], story: Story, hidden: Collection[int]
) -> Iterator[list[Message]]:
    picks = sorted(ranked_picks(cutter, story, hidden), key=lambda pick: -pick.worth)
    others = (event.seq for event in brief.log.events if event.seq not in hidden)
    ranked = list(dict.fromkeys([*(pick.seq for pick in picks), *others]))
    for room, context in zip(_ROOM, islice(brief.contexts(), _FIRST_BRIEF, None), strict=True):
        talk = [row for seq in _fitting(brief.log, ranked, room) for row in _numbered(brief, seq)]
        more = {"story": story, "outline": cutter.outline, "talk": talk, "most": MAX_TURNS}
        yield messages(f"{brief.folder}edit", brief.language, **context, **more)


def _fitting(log: AnyLog, ranked: Sequence[int], room: int) -> list[int]:
    """Whole speeches with their thoughts, the most promising first, in order of time."""
    chosen = []
    for seq in ranked:
        if 0 < (length := len(words_of(log, seq, False) + words_of(log, seq, True))) <= room:
            chosen.append(seq)
            room -= length
    return sorted(chosen)


def _numbered(brief: BaseBrief, seq: int) -> Iterator[str]:
    evidence, event = brief.evidence, brief.log.event(seq)
    seat = vars(event)["seat"]
    yield evidence.entry(event, f"{evidence.introduced(seat)}, {evidence.role(seat)}")
    for thought in (False, True):
        for number, sentence in enumerate(sentences_of(brief.log, seq, thought), 1):
            yield f"  {seq}.{'t' * thought}{number} {quoted(sentence.text)}"


def _read_edit(
    brief: BaseBrief, cutter: Cutter[AnyLog], story: Story, hidden: Collection[int], reply: str
) -> tuple[Passage, ...]:
    document = object_with("turns", reply, brief.language)
    read = (_turn(brief, entry, hidden) for entry in entries(document, "turns")[:MAX_TURNS])
    edit = sorted(filter(None, read), key=lambda passage: passage.seq)
    if not any(passage.lines() for passage in edit):
        raise UnusableReply(plain_words("fault.no_list", brief.language, field="turns"))
    if hook := _excerpts(brief.log, document.get("hook"), MAX_IN_A_HOOK, hidden):
        edit.insert(0, Passage(seq=hook[0].seq, excerpts=hook, hook=True))
    return tuple(fitted(cutter, story, edit, hidden))


def _turn(brief: BaseBrief, entry: Mapping[str, Any], hidden: Collection[int]) -> Passage | None:
    setup, payoff = (
        line_from(brief, line) if isinstance(line, dict) else None
        for line in (entry.get("setup"), entry.get("payoff"))
    )
    excerpts = _excerpts(brief.log, entry.get("words"), MAX_IN_A_TURN, hidden)
    return passage_of(brief.log, setup, excerpts, payoff)


def _excerpts(
    log: AnyLog, numbers: object, most: int, hidden: Collection[int]
) -> tuple[Excerpt, ...]:
    """Neighbours are joined. A number that names no sentence is passed over."""
    runs: list[tuple[int, bool, int, int]] = []
    for number in dict.fromkeys(map(str, numbers[:most] if isinstance(numbers, list) else ())):
        if not (found := _NUMBER.fullmatch(number)):
            continue
        seq, thought, place = int(found[1]), bool(found[2]), int(found[3])
        if seq in hidden or not 1 <= place <= len(sentences_of(log, seq, thought)):
            continue
        follows = runs and runs[-1][:2] == (seq, thought) and runs[-1][3] == place - 1
        first = runs.pop()[2] if follows else place - 1
        runs.append((seq, thought, first, place))
    return tuple(run_of(log, *run) for run in runs)
