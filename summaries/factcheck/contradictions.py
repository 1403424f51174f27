"""Hold the plain statements of a line against the whole log, whatever the line cites."""

import re
from collections.abc import Iterator

from games.debate.log import DebateLog
from games.logs import AnyLog
from games.werewolf.moments.course import lead
from games.werewolf.rules import events as ev
from summaries.evidence import BaseEvidence, Evidence, period, plain_words
from summaries.factcheck.clauses import Clause, clauses, marked, seat_of, seats_in, unmistakable
from summaries.factcheck.grammar import MARK, Act, grammar

# The words at fault, and what the log shows instead.
Fault = tuple[str, str]


def contradiction(evidence: Evidence, text: str) -> str | None:
    """Why the log refutes a line, if the rules can see that it does."""
    text = _marked(evidence, text)
    if seats_in(text) - evidence.names.keys():
        return plain_words("reason.no_such_seat", evidence.language, n=len(evidence.names))
    said = clauses(text, evidence.language)
    faults = (f for c in said for rule in (_roles, _acts, _results) for f in rule(evidence, c))
    return _reason(evidence, faults)


def debate_contradiction(evidence: BaseEvidence[DebateLog], text: str) -> str | None:
    """A debate may be about anything, so the rules read only who wins it."""
    log, pattern = evidence.log, grammar(evidence.language).winner
    losers = {player.seat for player in log.debaters if player.answer != log.outcome.answer}
    faults = (
        (match[0], evidence.line(log.outcome.seq))
        for clause in clauses(_marked(evidence, text), evidence.language)
        for match in clause.plain(pattern)
        if seat_of(match["actor"]) in losers
    )
    return _reason(evidence, faults)


def _marked(evidence: BaseEvidence[AnyLog], text: str) -> str:
    language = evidence.language
    return marked(text, unmistakable(evidence.names, language), language, evidence.aliases)


def _reason(evidence: BaseEvidence[AnyLog], faults: Iterator[Fault]) -> str | None:
    for words, truth in faults:
        words = re.sub(MARK, lambda mark: evidence.names[seat_of(mark[0])], words)
        return plain_words("reason.contradicted", evidence.language, words=words, truth=truth)
    return None


def _roles(evidence: Evidence, clause: Clause) -> Iterator[Fault]:
    rules, course = grammar(evidence.language), evidence.course
    for pattern in rules.roles:
        for match in clause.plain(pattern):
            seat, role = seat_of(match["target"]), rules.role_words[match["role"]]
            # Loosely, a wolf is anyone of that camp, and so in English is a villager.
            loosely = role == "werewolf" and seat not in course.village
            loosely |= match["role"] == "villager" and seat in course.village
            if course.roles[seat] != role and not loosely:
                yield match[0], evidence.player(seat)
    for match in clause.plain(rules.bluff):
        if course.roles[seat := seat_of(match["target"])] == "seer":
            yield match[0], evidence.player(seat)


def _acts(evidence: Evidence, clause: Clause) -> Iterator[Fault]:
    for act, pattern in grammar(evidence.language).acts:
        for match in clause.plain(pattern):
            logged = [event for event in evidence.log.events if _is_act(event, act)]
            if not any(_fits(evidence, event, match, clause) for event in logged):
                truth = " ".join(evidence.line(event.seq) for event in logged)
                yield clause.text, truth or plain_words("reason.never", evidence.language)


def _is_act(event: ev.Event, act: Act) -> bool:
    match act, event:
        case (
            ("killed", ev.Death(cause="knife"))
            | ("knife", ev.Kill() | ev.Death(cause="knife"))
            | ("poison", ev.Potion(kind="poison"))
            | ("save", ev.Potion(kind="antidote"))
            | ("exile", ev.Tally(kind="exile") | ev.Death(cause="exile"))
        ):
            return True
    return event.type == act


def _fits(evidence: Evidence, event: ev.Event, match: re.Match[str], clause: Clause) -> bool:
    said = match.groupdict()
    for slot, field in (("actor", "seat"), ("target", "target")):
        if said.get(slot) and seat_of(said[slot]) != getattr(event, field, None):
            return False
    if isinstance(event, ev.Check) and said.get("good" if event.result == "wolves" else "wolf"):
        return False
    if isinstance(event, ev.Death):
        event = evidence.course.cause_of(event)
    if isinstance(event, ev.Tally) and not _score_fits(evidence, event, clause):
        return False
    round, phase = period(event)
    if (round, clause.time) == (0, (1, "day")):
        return True  # "The first day" is a fair name for the one that a game opens with.
    # A night's deed may be told under the day that learns of it, so only like is held to like.
    return clause.time is None or clause.time[1] != phase or clause.time[0] == round


def _score_fits(evidence: Evidence, tally: ev.Tally, clause: Clause) -> bool:
    """The loser's votes against the runner-up's or against all the rest, in either order."""
    scores = list(clause.plain(grammar(evidence.language).score))
    if len(scores) != 1 or not tally.ballots:
        return True
    first, second = lead(tally)
    heads = [b.target == tally.target for b in tally.ballots if b.target]
    true = [(first, second), (first, sum(tally.counts().values()) - first)]
    true.append((sum(heads), len(heads) - sum(heads)))
    return sorted(map(float, scores[0].groups())) in [sorted(score) for score in true]


def _results(evidence: Evidence, clause: Clause) -> Iterator[Fault]:
    outcome = evidence.log.outcome
    for match in clause.plain(grammar(evidence.language).results):
        # Whoever has wiped out the village has also wiped out its gods and its villagers.
        implied = ("gods_out", "villagers_out") if outcome.win_type == "all_out" else ()
        if match.lastgroup not in (outcome.winner, outcome.win_type, *implied):
            yield match[0], evidence.line(outcome.seq)
