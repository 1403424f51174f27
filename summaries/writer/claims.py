"""Ask the writer's model for the claims that the patterns cannot read from a speech."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from games.actions.calling import Question
from games.llm.messages import Message
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, Game
from games.werewolf.moments import Claim
from games.werewolf.rules.events import Speech
from games.werewolf.rules.roles import CAMPS, GODS, Role
from summaries.evidence import Evidence
from summaries.prompting import messages
from summaries.writer.replies import entries, object_with, whole_number

# Characters of speech in one question: few enough for a small context, and for close reading.
BATCH = 2500
_SHORTEST_QUOTE, _MOST_CLAIMS = 2, 20


def claim_questions(
    game: Game, writer: Contestant, evidence: Evidence
) -> list[Question[list[Claim]]]:
    """None where the speakers state their claims, for then silence is meant."""
    speeches = [speech for speech in game.log.events_of(Speech) if speech.text.strip()]
    if any(speech.claims for speech in speeches):
        return []
    return [_question(game, writer, evidence, batch) for batch in _batches(speeches)]


def _batches(speeches: Sequence[Speech]) -> list[list[Speech]]:
    batches: list[list[Speech]] = []
    for speech in speeches:
        if not batches or sum(len(s.text) for s in [*batches[-1], speech]) > BATCH:
            batches.append([])
        batches[-1].append(speech)
    return batches


def _question(
    game: Game, writer: Contestant, evidence: Evidence, speeches: Sequence[Speech]
) -> Question[list[Claim]]:
    roles = sorted(GODS.intersection(evidence.course.roles.values()))

    def prompt(limit: int | None) -> list[Message]:
        # No role is given away, so that the model reads what was said and not what is so.
        lines = [evidence.line(speech.seq, limit) for speech in speeches]
        names = {seat: evidence.introduced(seat) for seat in evidence.names}
        return messages("claims", evidence.language, names=names, roles=roles, lines=lines)

    claim = strict_object(
        speech=one_of(speech.seq for speech in speeches),
        quote={"type": "string"},
        role=one_of([*roles, "none"]),
        checked=one_of([*evidence.names, "none"]),
        result=one_of([*CAMPS, "none"]),
    )
    return Question(
        contestant=writer,
        purpose="claims",
        messages=prompt(None),
        shorter=lambda: (prompt(BATCH // part // len(speeches)) for part in (1, 3)),
        schema=strict_object(claims={"type": "array", "items": claim, "maxItems": _MOST_CLAIMS}),
        read=partial(_read, evidence, {speech.seq: speech for speech in speeches}, roles),
        language=evidence.language,
        game=game,
    )


def _read(
    evidence: Evidence, speeches: Mapping[int, Speech], roles: Sequence[Role], reply: str
) -> list[Claim]:
    claims: list[Claim] = []
    for entry in entries(object_with("claims", reply, evidence.language), "claims"):
        if speech := speeches.get(whole_number(entry.get("speech")) or 0):
            claims += _claims(evidence, speech, roles, entry)
    return claims


def _claims(
    evidence: Evidence, speech: Speech, roles: Sequence[Role], entry: Mapping[str, Any]
) -> Iterator[Claim]:
    """Nothing unless the quote stands in the speech, word for word."""
    quote = " ".join(str(entry.get("quote", "")).split())
    if len(quote) < _SHORTEST_QUOTE or quote not in " ".join(speech.text.split()):
        return
    if entry.get("role") in roles:
        yield Claim(speech.seq, speech.seat, role=entry["role"], quote=quote)
    target = whole_number(entry.get("checked"))
    if target in evidence.names and target != speech.seat and entry.get("result") in CAMPS:
        yield Claim(speech.seq, speech.seat, target=target, camp=entry["result"], quote=quote)
