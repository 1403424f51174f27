"""Ask a reader where a debater tells two stories. It is told no name, and not the truth."""

from collections.abc import Iterator, Sequence
from functools import partial

from games.actions.calling import Question
from games.core.languages import written_language
from games.debate.events import Argument
from games.debate.log import DebateLog
from games.debate.mistakes import Clash, verified
from games.llm.messages import Message
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, Game
from summaries.debate.evidence import DebateEvidence, argued
from summaries.evidence import quoted
from summaries.factcheck.checker import Case
from summaries.prompting import messages, rendered
from summaries.writer.replies import entries, object_with, whole_number

MAX_CLASHES = 3
# The characters that are kept of each speech, for ever smaller contexts.
_ABRIDGEMENTS = (1200, 500, 200)


def debater_questions(
    reader: Contestant, log: DebateLog, game: Game | None
) -> Iterator[Question[list[Clash]]]:
    for player in log.debaters:
        if said := [a for a in log.events_of(Argument) if a.seat == player.seat and a.text.strip()]:
            yield _question(reader, log, game, said)


def clash_case(log: DebateLog, clash: Clash) -> Case:
    evidence = DebateEvidence(log, written_language(log.language))
    seats = {argument.seq: argument.seat for argument in log.events_of(Argument)}
    words = {"earlier": quoted(clash.earlier), "later": quoted(clash.quote)}
    claim = evidence.say("clash", actor=evidence.names[seats[clash.seq]], **words)
    shown = "\n".join(map(evidence.line, sorted({clash.earlier_seq, clash.seq})))
    return Case(claim, shown, rendered("debate/background", evidence.language), evidence.language)


def _question(
    reader: Contestant, log: DebateLog, game: Game | None, said: Sequence[Argument]
) -> Question[list[Clash]]:
    language = written_language(log.language)

    def prompt(limit: int | None) -> list[Message]:
        turns = {argument.seq: argued(argument.pieces(), limit) for argument in said}
        question = quoted(log.question, limit)
        return messages("debate/read", language, question=question, turns=turns, most=MAX_CLASHES)

    turn, words = one_of(argument.seq for argument in said), {"type": "string"}
    pair = strict_object(earlier_turn=turn, earlier=words, later_turn=turn, later=words)
    return Question(
        contestant=reader,
        purpose="read",
        messages=prompt(None),
        shorter=lambda: map(prompt, _ABRIDGEMENTS),
        schema=strict_object(pairs={"type": "array", "items": pair, "maxItems": MAX_CLASHES}),
        read=partial(_read, log, {argument.seq for argument in said}),
        language=language,
        game=game,
        seat=said[0].seat,
    )


def _read(log: DebateLog, turns: set[int], reply: str) -> list[Clash]:
    given = [
        Clash(
            earlier_seq=whole_number(entry.get("earlier_turn")) or 0,
            earlier=str(entry.get("earlier")),
            seq=whole_number(entry.get("later_turn")) or 0,
            quote=str(entry.get("later")),
        )
        for entry in entries(object_with("pairs", reply, written_language(log.language)), "pairs")
    ]
    found = filter(None, (verified(log, clash) for clash in given if clash.seq in turns))
    return list({(clash.seq, clash.quote): clash for clash in found}.values())[:MAX_CLASHES]
