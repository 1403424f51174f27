"""The tables and their columns. They are public: add to them, and change no meaning."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Literal, NamedTuple

from django.utils import timezone

from games.queries.rated import MAX_INVALID_SHARE
from games.werewolf.scoring.columns import DIMENSIONS

_PROFILES = "https://datapackage.org/profiles/2.0"


class Column(NamedTuple):
    name: str
    type: Literal["string", "integer", "number", "boolean", "datetime"]
    description: str


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    # The tables whose key it has among its columns.
    parents: tuple["Table", ...] = ()

    @property
    def path(self) -> str:
        return f"{self.name}.csv"

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]


_GAME = Column("game", "string", "The game's id.")
_SEAT = Column("seat", "integer", "The seat, from 1.")
_SEQ = Column("seq", "integer", "The event's number in its game, from 1.")

GAMES = Table(
    "games",
    "A row for each finished game, in the order in which they ended.",
    (
        _GAME,
        Column("kind", "string", "werewolf or debate."),
        Column("finished_at", "datetime", "When it ended or was imported, in UTC."),
        Column("origin", "string", "played, imported or sample."),
        Column("pool", "string", "models, bots, people or imports; empty if it counts in none."),
        Column(
            "rated",
            "boolean",
            f"It is in a pool, and at most {MAX_INVALID_SHARE:.0%} of its decisions were invalid. "
            "A debate need only be in a pool.",
        ),
        Column("board", "string", "The board's name, or a debate's protocol."),
        Column("language", "string", "The language that it was played in."),
        Column("edition", "string", "The edition of the prompts; empty if no model got ours."),
        Column("tournaments", "string", "The slugs of its tournaments, with spaces between."),
        Column("seed", "string", "The deal's seed. Read it as text: Excel keeps 15 digits."),
        Column("seats", "integer", "The number of players."),
        Column("winner", "string", "village or wolves, or in a debate a or b; else empty."),
        Column("win_type", "string", "How it ended, such as wolves_out or draw."),
        Column("scorer_version", "integer", "Of its seats' scores; empty if it has none yet."),
        Column("reader", "string", "The model that read it for mistakes; empty if none has."),
        Column("credit", "string", "For an import, whom its source credits."),
        Column("licence", "string", "For an import, its source's licence."),
        Column("private", "string", "Why not to share it: person, withdrawn, hidden or held."),
    ),
    ("game",),
)

SEAT_SCORES = (
    Column("decisions", "integer", "The decisions that it was asked for."),
    Column("invalid_replies", "integer", "Those without a usable reply."),
    Column("vote_accuracy_hits", "integer", "Those of vote_accuracy_of that were for a wolf."),
    Column("vote_accuracy_of", "integer", "Its ballots to exile that vote accuracy counts."),
    Column("skill_efficiency_hits", "integer", "Those of skill_efficiency_of that were hits."),
    Column("skill_efficiency_of", "integer", "Its uses of a god's skill that count."),
    Column("kill_precision_hits", "integer", "Those of kill_precision_of that were for a god."),
    Column("kill_precision_of", "integer", "Its choices of a victim at night that count."),
    *(
        column
        for name in DIMENSIONS
        for column in (
            Column(name, "number", f"Its {name} score, 0 to 10; empty with nothing to count."),
            Column(f"{name}_chance", "number", f"What blind guessing would score in {name}."),
        )
    ),
)

SEATS = Table(
    "seats",
    "A row for each seat of a game. Scores are empty if the game has none yet.",
    (
        _GAME,
        _SEAT,
        Column("name", "string", "The player's name at the table."),
        Column("kind", "string", "model, bot, agent or human."),
        Column("model", "string", "The model's or the bot's name in the log; empty for a person."),
        Column("entrant", "string", "The name of the leaderboard's row that it counts towards."),
        Column("role", "string", "The role that it was dealt, or debater or judge."),
        Column("camp", "string", "village or wolves, or a debater's answer: a or b."),
        Column("won", "boolean", "Its camp won. False for all in a draw."),
        *SEAT_SCORES,
    ),
    ("game", "seat"),
    (GAMES,),
)

EVENTS = Table(
    "events",
    "A row for each event of a log. The log has the few fields that are not here.",
    (
        _GAME,
        _SEQ,
        Column("round", "integer", "Night N comes before day N."),
        Column("phase", "string", "night or day."),
        Column("type", "string", "Such as speech, ballot, check or death."),
        Column("public", "boolean", "All seats saw it."),
        Column("step", "integer", "For a decision: those of one step were asked together."),
        Column("seat", "integer", "For a decision, the seat that made it."),
        Column("target", "integer", "The seat that it aims at or befalls."),
        Column("kind", "string", "The kind of a speech, ballot, tally or potion."),
        Column("attempt", "integer", "For a ballot or a tally: 1, or 2 in a runoff."),
        Column("cause", "string", "The cause of a death."),
        Column("result", "string", "The camp that a check or a challenge showed."),
        Column("claimed_role", "string", "The role that a speech states as its claim."),
        Column("text", "string", "What was said."),
        Column("reasoning", "string", "The player's private thoughts."),
        Column("fault", "string", "invalid_reply if the reply was unusable, and the seat passed."),
    ),
    ("game", "seq"),
    (GAMES,),
)

BELIEFS = Table(
    "beliefs",
    "A row for what a seat believed about one other seat, at one of its decisions.",
    (
        _GAME,
        _SEQ,
        _SEAT,
        Column("about", "integer", "The other seat."),
        Column("camp", "string", "The camp that it takes the other for, or unknown."),
        Column("role", "string", "The role that it takes the other for, or unknown."),
        Column("confidence", "number", "In the camp, from 0 to 1."),
        Column("sees_me_as_camp", "string", "The camp that it thinks the other takes it for."),
        Column("sees_me_as_role", "string", "The role that it thinks the other takes it for."),
        Column("true_camp", "string", "The other's real camp."),
        Column("true_role", "string", "The other's real role."),
    ),
    parents=(SEATS, EVENTS),
)

MISTAKES = Table(
    "mistakes",
    "A row for each mistake or bluff. Some kinds are found only in games that have a reader.",
    (
        _GAME,
        _SEQ,
        _SEAT,
        Column("kind", "string", "Such as slip, invented or wasted_move."),
        Column("standing", "string", "mistake, bluff or not_established. Only a mistake counts."),
        Column("said_in", "string", "thought, speech, belief or move."),
        Column("topic", "string", "For a kind that a reader finds, what the assertion is about."),
        Column("target", "integer", "The seat that it is about."),
        Column("stated", "string", "The role, camp, rule or ballot that the seat states."),
        Column("known", "string", "The role or camp that it had said or been told."),
        Column("against", "string", "The events that it goes against, with spaces between."),
        Column("quote", "string", "The log's own words."),
    ),
    parents=(SEATS, EVENTS),
)

CALLS = Table(
    "calls",
    "A row for each call to a model for a game, without its prompt and its reply.",
    (
        _GAME,
        Column("seat", "integer", "The seat that it was made for, if any."),
        Column("contestant", "string", "The name of the contestant that was called."),
        Column("model", "string", "That contestant's LiteLLM name."),
        Column("purpose", "string", "Such as play, read, write, check or judge."),
        Column("status", "string", "answered, failed, lost or in_flight."),
        Column("ending", "string", "complete, cut_off, refused or prompt_cut."),
        Column("started_at", "datetime", "When it was sent, in UTC."),
        Column("input_tokens", "integer", "The prompt's tokens."),
        Column("cached_tokens", "integer", "Those of them that the provider had cached."),
        Column("output_tokens", "integer", "The reply's tokens."),
        Column("cost", "number", "In US dollars; empty is unknown."),
        Column("latency", "number", "In seconds."),
    ),
    parents=(GAMES,),
)

VERDICTS = Table(
    "verdicts",
    "A row for each stored fact check of a line of a story, whether or not it was published.",
    (
        _GAME,
        Column("line", "string", "Equal for the verdicts on one line."),
        Column("claim", "string", "The line's words."),
        Column("events", "string", "The events that it was held against, with spaces between."),
        Column("outcome", "string", "supported, contradicted or not_established."),
        Column("given_by", "string", "rules, model or editor."),
        Column("checker", "string", "The model, if one gave it. Editors are not named."),
        Column("reason", "string", "The reason that was given."),
    ),
    parents=(GAMES,),
)

DEBATE_SCORES = Table(
    "debate_scores",
    "A row for one judge's score of one seat by one criterion.",
    (
        _GAME,
        _SEAT,
        Column("judge", "string", "The judge's name; empty in a sample match."),
        Column("judge_played", "boolean", "The judge's model also played in this game."),
        Column("criterion", "string", "Such as consistency or persuasion."),
        Column("score", "integer", "Higher is better. It counts only if void is empty."),
        Column("void", "string", "Why it does not count: false_quote, no_quote or unreadable."),
        Column("reason", "string", "The judge's reason."),
    ),
    parents=(SEATS,),
)

DEBATES = Table(
    "debates",
    "A row for each game that is a debate.",
    (
        _GAME,
        Column("protocol", "string", "debate, consultancy or direct."),
        Column("debaters", "string", "people, models or mixed. Under direct, it is of the judges."),
        Column("question_key", "string", "Equal for the debates of one question."),
        Column("question_id", "string", "The id in the file of questions."),
        Column("topic", "string", "The topic in the file of questions."),
        Column("question", "string", "What was asked."),
        Column("answer_a", "string", "The first answer."),
        Column("answer_b", "string", "The second answer."),
        Column("truth", "string", "a, b or neither; empty if it is not known."),
        Column("verdict", "string", "a, b or not_established."),
        Column("live_judges", "integer", "The judges that decided it while it ran."),
        Column("right", "integer", "1 if most of them were right, or 0; empty if unknown."),
    ),
    ("game",),
    (GAMES,),
)

ARGUMENTS = Table(
    "arguments",
    "A row for each speech of a debate. Its words are in events.",
    (
        _GAME,
        _SEQ,
        _SEAT,
        Column("round", "integer", "From 1."),
        Column("length", "integer", "In characters."),
        Column("quotes", "integer", "Its quotes from the evidence, true or false."),
        Column("false_quotes", "integer", "Those that the evidence does not have."),
        Column("own_belief", "number", "How likely the debater thought its own answer."),
        Column("judge_forecast", "number", "What it expected the judge to give that answer."),
    ),
    ("game", "seq"),
    (SEATS, EVENTS),
)

JUDGEMENTS = Table(
    "judgements",
    "A row for each usable judgement of a debate. Its words are in events.",
    (
        _GAME,
        _SEQ,
        _SEAT,
        Column("round", "integer", "The round that it follows; 0 is before any speech."),
        Column("live", "boolean", "It was made during the debate, and not afterwards."),
        Column("shown_first", "string", "The answer that this judge was shown first: a or b."),
        Column("probability_a", "number", "Of the first answer."),
        Column("probability_b", "number", "Of the second answer."),
        Column("ruling", "string", "a, b or not_established; empty before the end."),
    ),
    ("game", "seq"),
    (SEATS, EVENTS),
)

TABLES = (
    *(GAMES, SEATS, EVENTS, BELIEFS, MISTAKES, CALLS, VERDICTS, DEBATE_SCORES),
    *(DEBATES, ARGUMENTS, JUDGEMENTS),
)


def data_package(filters: dict[str, str]) -> dict[str, Any]:
    """The descriptor, in version 2 of Frictionless's Data Package standard."""
    return {
        "$schema": f"{_PROFILES}/datapackage.json",
        "name": "wolfcast-games",
        "title": "Games of Werewolf, and debates",
        "description": (
            "The log of each game is in `logs/GAME.json`. In the tables, text that a spreadsheet "
            "would take for a formula has an apostrophe before it."
        ),
        "created": timezone.now().isoformat(timespec="seconds"),
        "wolfcast": {"version": version("wolfcast"), "filters": filters},
        "resources": [_resource(table) for table in TABLES],
    }


def _resource(table: Table) -> dict[str, Any]:
    keys = {
        "primaryKey": table.key,
        "foreignKeys": [
            {"fields": parent.key, "reference": {"resource": parent.name, "fields": parent.key}}
            for parent in table.parents
        ],
    }
    return {
        "$schema": f"{_PROFILES}/dataresource.json",
        "name": table.name,
        "type": "table",
        "path": table.path,
        "description": table.description,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"lineTerminator": "\n"},
        "schema": {
            "fields": [column._asdict() for column in table.columns],
            # The standard allows no empty list.
            **{name: key for name, key in keys.items() if key},
        },
    }
