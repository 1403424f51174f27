"""A round's report, worded once for its page, its Markdown and its picture.

The table is as the round kept it. Quotes and matches are looked up each time, from what is
public now, so that a withdrawal or a hidden line takes effect here too.
"""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.presentation.mistakes import KIND_MEANINGS, KIND_NAMES, wording_of
from arena.presentation.rounds.findings import established, move_mark, moves, verdict
from arena.presentation.score_columns import NOTHING
from arena.presentation.standings.columns import WIDEST_INTERVAL
from arena.presentation.standings.mistakes import reader_notice
from arena.presentation.standings.notices import language_name
from arena.publishing.names import board_name
from arena.publishing.queries import match_cards
from arena.publishing.records import Record, public_records
from games.models import Game, ModelCall, Player, Round
from games.models.calls import dollars
from games.queries.movement import Movement, movement_in
from games.queries.usage import usage_of
from games.ratings.results import SETTLED_GAMES
from games.werewolf.tournaments.tables import KeptRow
from summaries.mistake_rates import Rate, mistake_rates
from summaries.models import FoundMistake

_BEST_MATCHES, _QUOTE_CANDIDATES = 3, 50


@dataclass(frozen=True, slots=True)
class Row:
    rank: str
    name: str
    rating: str
    interval: str
    games: str
    move: str


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    facts: list[str]
    headings: Row
    rows: list[Row]
    verdict: str
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Item:
    text: str = ""
    quote: str = ""
    # A game's title, and a path on this site.
    link: str = ""
    path: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    items: list[Item]
    note: str = ""


def table_in(ended: Round) -> Table:
    tournament, kept, movement = ended.tournament, ended.table, movement_in(ended)
    facts = [
        board_name(tournament.board.name),
        language_name(tournament.spec.language),
        timezone.localdate(ended.ended_at).isoformat(),
        _("Rated games: %(games)s") % {"games": kept.games},
    ]
    if kept.unrated_games:
        facts.append(_("Unrated games: %(games)s") % {"games": kept.unrated_games})
    notes = []
    if any(map(_is_provisional, kept.rows)):
        text = _("* Provisional: fewer than %(games)s games against others.")
        notes.append(text % {"games": SETTLED_GAMES})
    if kept.widened:
        notes.append(_("The intervals are widened, to allow for stopping early."))
    if len(kept.editions) > 1:
        text = _("The games span the prompt editions %(editions)s.")
        notes.append(text % {"editions": ", ".join(kept.editions)})
    headings = Row(
        _("Rank"),
        _("Contestant"),
        _("Rating"),
        _("Interval (95%)"),
        _("Games"),
        _("Moved") if movement else "",
    )
    title = _("%(tournament)s: round %(number)s")
    return Table(
        title % {"tournament": tournament.name, "number": ended.number},
        facts,
        headings,
        [_row(row, movement) for row in kept.rows],
        verdict(ended),
        notes,
    )


def sections_of(ended: Round) -> list[Section]:
    method = _(
        "An order is established by a test that allows for comparing every pair after every "
        "game, so it is stricter than comparing two ordinary intervals. "
        "The other pairs may be in either order."
    )
    sections = [
        Section(_("What is established"), list(map(Item, established(ended))), method),
        _mistakes(ended),
        _best_matches(ended),
        _cost(ended),
    ]
    if movement := movement_in(ended):
        heading = _("Who moved since round %(number)s") % {"number": movement.since.number}
        caution = _("A change of rank is not by itself a change of strength.")
        sections.insert(0, Section(heading, list(map(Item, moves(ended, movement))), caution))
    return sections


def _is_provisional(row: KeptRow) -> bool:
    return row.rating is not None and row.rating.contested < SETTLED_GAMES


def _name(row: KeptRow) -> str:
    labelled: dict[str, str] = {
        Player.Kind.BOT: _("%(name)s (built-in bot)"),
        Player.Kind.AGENT: _("%(name)s (outside agent)"),
    }
    return labelled.get(row.kind, "%(name)s") % {"name": row.name}


def _row(row: KeptRow, movement: Movement | None) -> Row:
    name, rating = _name(row) + " *" * _is_provisional(row), row.rating
    if rating is None or (_is_provisional(row) and rating.high - rating.low > WIDEST_INTERVAL):
        figures = NOTHING, _("too few games")
    else:
        figures = f"{rating.value:.0f}", f"{rating.low:.0f}–{rating.high:.0f}"
    rank = rating.rank if rating else None
    move = move_mark(movement, row.key, rank)
    return Row(str(rank or NOTHING), name, *figures, str(row.games), move)


def _mistakes(ended: Round) -> Section:
    """Over all games so far: a model may have sat out the round."""
    games, rows = ended.games(earlier_too=True), ended.table.rows
    counted = mistake_rates(games, {row.key: row.lookup for row in rows})
    read = games.filter(reading__reader=counted.reader)
    items = [_typical(row, rates, read) for row in rows if (rates := counted.rates.get(row.key))]
    if not items:
        return Section(_("Typical mistakes"), [Item(_("No game was looked through for mistakes."))])
    note = " ".join([reader_notice(counted), _("Examples come from public games only.")])
    return Section(_("Typical mistakes"), items, note)


def _typical(row: KeptRow, rates: dict[str, Rate], games: QuerySet[Game]) -> Item:
    """Its most frequent kind, or of equally frequent ones the gravest."""
    kind = max(KIND_NAMES, key=lambda kind: rates[kind].count)
    slots = {"name": _name(row), "count": rates[kind].count, "of": rates[kind].figure.of}
    if not rates[kind].count:
        return Item(_("%(name)s: no mistake was found in %(of)s decisions.") % slots)
    slots |= {"kind": _(KIND_NAMES[kind]), "meaning": _(KIND_MEANINGS[kind])}
    text = _("%(name)s: “%(kind)s”, in %(count)s of %(of)s decisions. %(meaning)s") % slots
    seats = Player.objects.filter(**row.lookup, game__in=public_records().filter(pk__in=games))
    found = FoundMistake.objects.filter(player__in=seats, kind=kind, standing="mistake")
    latest = found.select_related("player").order_by("-pk")[:_QUOTE_CANDIDATES]
    for example in sorted(latest, key=lambda example: not example.quote):
        record = Record(example.player.game)
        if not {example.seq, *example.against} & set(record.hidden):
            wording, (link, path) = wording_of(example.mistake), _link(record.game.pk)
            told = _("%(text)s For example: %(sentence)s")
            told %= {"text": text, "sentence": wording.sentence}
            return Item(told, wording.quote, link, f"{path}#mistakes")
    return Item(text)


def _link(game_id: str) -> tuple[str, str]:
    """To a public game's match, or else to its plain record."""
    match = match_cards().filter(pk=game_id).first()
    if match and match.live:
        return match.live.title, match.get_absolute_url()
    return _("Game %(id)s") % {"id": game_id}, reverse("record", args=[game_id])


def _best_matches(ended: Round) -> Section:
    played = ended.tournament.fixtures.filter(
        number__range=(ended.first_fixture, ended.last_fixture), game__in=public_records()
    )
    best = played.order_by("-drama", "number").values_list("game", flat=True)[:_BEST_MATCHES]
    items = [Item(link=link, path=path) for link, path in map(_link, best)]
    if not items:
        return Section(_("Best matches"), [Item(_("No game of this round is public."))])
    note = _("The round's public games, by the weight of their highlights.")
    return Section(_("Best matches"), items, note)


def _cost(ended: Round) -> Section:
    def line(text: str, games: QuerySet[Game]) -> Item:
        cost = usage_of(ModelCall.objects.filter(game__in=games, purpose="play")).cost
        amount = _("unknown") if cost is None else dollars(cost)
        return Item(text % {"games": games.count(), "cost": amount})

    items = [line(_("This round: %(cost)s. Games: %(games)s."), ended.games())]
    if ended.number > 1:
        so_far = _("All rounds so far: %(cost)s. Games: %(games)s.")
        items.append(line(so_far, ended.games(earlier_too=True)))
    note = _("The players' calls, in US dollars, without stories and judging.")
    return Section(_("Cost"), items, note)
