"""What is debated, and how it is read from a user's file."""

from dataclasses import dataclass
from typing import IO

from games.core.errors import WolfcastError
from games.core.languages import Language
from games.core.records import printable
from games.core.words import WordFile
from games.debate.events import Side
from games.files.decoding import Note, decode_text, unheard
from games.files.rows import LONGEST_CELL, Layout, Row, read_rows

WORDS = WordFile("games", "debate")
MAX_QUESTIONS = 1000
# In characters, by the file's columns.
LONGEST = {
    "question": 4000,
    "answer_a": 500,
    "answer_b": 500,
    "evidence": LONGEST_CELL,
    "id": 100,
    "topic": 100,
}
# "neither" says that the evidence shows neither answer.
TRUTHS = ("a", "b", "neither")

_SIDES: dict[str, Side] = {"a": 0, "b": 1}
_ANSWERS = ("answer_a", "answer_b")
_LAYOUT = Layout(
    "questions",
    required=("question",),
    optional=(*_ANSWERS, "truth", "evidence", "id", "topic"),
    vital=(*_ANSWERS, "truth", "evidence"),
    most_rows=MAX_QUESTIONS,
)


@dataclass(frozen=True)
class DebateQuestion:
    """Its fields go into the log under the same names."""

    question: str
    answers: tuple[str, str]
    truth: Side | None
    undecidable: bool
    evidence: str
    question_id: str
    topic: str


def pose(language: Language, *, truth: str = "", **given: str) -> DebateQuestion:
    """A question from the columns of a file. Without answers it is a motion."""
    cells = {column: printable(given.get(column, "")).strip() for column in LONGEST}
    for column, most in LONGEST.items():
        if (length := len(cells[column])) > most:
            raise WolfcastError(f"`{column}` has {length:,} characters, and may have {most:,}")
    if not cells["question"]:
        raise WolfcastError("`question` is empty", "no_question")
    answers = cells["answer_a"], cells["answer_b"]
    if not any(answers):
        answers = WORDS.say("motion.for", language), WORDS.say("motion.against", language)
    if not all(answers):
        raise WolfcastError("give both answers, or neither for a motion", "one_answer")
    if answers[0].casefold() == answers[1].casefold():
        raise WolfcastError("the two answers are the same", "same_answers")
    return DebateQuestion(
        question=cells["question"],
        answers=answers,
        truth=_SIDES.get(truth),
        undecidable=truth == "neither",
        evidence=cells["evidence"],
        question_id=cells["id"],
        topic=cells["topic"],
    )


def read_evidence(file: IO[bytes], name: str, note: Note = unheard) -> str:
    most = LONGEST["evidence"]
    data = file.read(4 * most + 1)  # No encoding takes more for a character.
    if data.startswith((b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise WolfcastError(f"{name} is a document or an archive: save it as plain text")
    if len(data) > 4 * most:
        raise WolfcastError(f"{name} has more than {most:,} characters")
    if not (text := decode_text(data, name, note).strip()):
        raise WolfcastError(f"{name} is empty")
    return text


def read_questions(
    file: IO[bytes], name: str, language: Language, note: Note = unheard
) -> list[DebateQuestion]:
    lines: dict[str, int] = {}

    def meaning(row: Row) -> DebateQuestion:
        if row["id"] and (line := lines.setdefault(row["id"], row.line)) != row.line:
            raise WolfcastError(f"the id {row['id'][:40]!r} is also that of line {line}")
        truth = row.choice("truth", {word: word for word in (*TRUTHS, "")})
        # What R and pandas write for an empty cell would otherwise be argued.
        cells = {column: row[column] for column in LONGEST if row.has(column)}
        if cells.keys() & _ANSWERS:  # Beside another answer, NA is one: North America, say.
            cells |= {column: row[column] for column in _ANSWERS}
        return pose(language, truth=truth, **cells)

    return read_rows(file, name, _LAYOUT, meaning, note)
