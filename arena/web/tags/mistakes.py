"""The mistakes on a match's page and on a model's page."""

from typing import Any

from django import template
from django.db.models import Case, F, When
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.presentation.mistakes import GRAVITY, KIND_MEANINGS, KIND_NAMES, wording_of
from arena.presentation.replay import AnyReplay
from arena.presentation.standings.columns import BOARD_COLUMNS, MISTAKES, figure_cell
from arena.presentation.standings.mistakes import reader_notice
from arena.publishing.queries import published_matches
from arena.publishing.records import Record
from games.models import Game
from games.models.standings import Pool, Standing, Standings
from games.queries.rated import games_behind
from games.werewolf.mistakes import READ_KINDS, Mistake
from media.hosts import host_of
from summaries.kinds import telling_of
from summaries.mistake_rates import ALL, BLUFFS, MistakeRates
from summaries.models import FoundMistake
from summaries.names import model_names, played_by, with_seat
from summaries.queries import reader_of

register = template.Library()

# A match shows so many of its gravest, and folds the rest away.
_UNFOLDED = 6
# Characters of a speech that a mistake goes against.
_TOLD = 160
_WORST, _WORST_CANDIDATES = 4, 60


@register.inclusion_tag("mistakes/match.html")
def match_mistakes(replay: AnyReplay | Record) -> dict[str, Any]:
    log, language = replay.log, visitor_language()
    models, evidence = played_by(log) | model_names(log), telling_of(log).evidence(language)
    # Players speak of seats or of answers, so what they were told must too.
    host = host_of(log, language)
    evidence.names = {player.seat: host.speaker(player.seat)[0] for player in log.players}

    def anchor(seq: int) -> int:
        """A replay does not tell every event."""
        return seq if isinstance(replay, Record) else replay.passage_at(seq).seq

    def card(mistake: Mistake) -> dict[str, Any]:
        player = log.player(mistake.seat)
        told = [log.event(seq) for seq in mistake.against if seq != mistake.seq]
        return {
            "mistake": mistake,
            "wording": wording_of(mistake),
            "player": player,
            "role": evidence.role(player.seat),
            "name": with_seat(models.get(player.seat, player.name), player.seat),
            "seq": anchor(mistake.seq),
            "passage": None if isinstance(replay, Record) else replay.passage_at(mistake.seq),
            "when": evidence.when(log.event(mistake.seq)),
            "told": [
                {
                    "seq": anchor(event.seq),
                    "when": evidence.when(event),
                    "what": evidence.what(event, _TOLD),
                }
                for event in told
            ],
        }

    def having(standing: str) -> list[Mistake]:
        return [mistake for mistake in replay.mistakes if mistake.standing == standing]

    mistakes = having("mistake")
    gravest = _gravest(mistakes)
    return {
        "language": log.language,
        "reader": reader_of(replay.game),
        "debate": replay.game.is_debate,
        # A sample names a source too, but was played here.
        "imported": log.source is not None and replay.game.as_played.origin != Game.Origin.SAMPLE,
        "gravest": [card(mistake) for mistake in mistakes if mistake in gravest],
        "others": [card(mistake) for mistake in mistakes if mistake not in gravest],
        "bluffs": [card(mistake) for mistake in having("bluff")],
        "unsettled": [card(mistake) for mistake in having("not_established")],
    }


def _gravest(mistakes: list[Mistake]) -> list[Mistake]:
    """Each where it is first made, so that one seat's repeats crowd out nobody else's."""
    firsts: dict[tuple[object, ...], Mistake] = {}
    for found in mistakes:
        firsts.setdefault((found.seat, found.kind, found.topic, found.target), found)
    return sorted(firsts.values(), key=lambda found: GRAVITY[found.kind])[:_UNFOLDED]


@register.inclusion_tag("mistakes/model.html", takes_context=True)
def model_mistakes(
    context: template.Context, row: Standing, standings: Standings, mistakes: MistakeRates
) -> dict[str, Any]:
    """The rates are over the table's games, and the quotes from the published ones among them."""
    rates = mistakes.rates.get(row.key, {})

    def line(label: str, meaning: str, kind: str) -> dict[str, Any]:
        rate = rates[kind]
        cell = figure_cell(BOARD_COLUMNS[MISTAKES], rate.figure)
        counted = {"kind": "" if kind == ALL else kind, "count": rate.count, "cell": cell}
        return {"label": label, "meaning": meaning, **counted}

    shown = {
        "row": row,
        "notice": reader_notice(mistakes),
        "imported": standings.pool == Pool.IMPORTS,
        "no_spoilers": context.get("no_spoilers"),
        "worst": _worst(row, standings),
    }
    if not rates:
        return shown
    bluffs = _("Said what it knew to be false. That is play, and no mistake.")
    return shown | {
        "decisions": rates[ALL].figure.of,
        "games": rates[ALL].figure.groups,
        "total": line(_("All mistakes"), "", ALL),
        # A nought is worth a row only where a reader looked for that kind.
        "kinds": [
            line(_(name), _(KIND_MEANINGS[kind]), kind)
            for kind, name in KIND_NAMES.items()
            if rates[kind].count or (mistakes.reader and kind in READ_KINDS)
        ],
        "bluffs": line(_("Bluffs"), bluffs, BLUFFS) if mistakes.reader else None,
    }


def _worst(row: Standing, standings: Standings) -> list[dict[str, Any]]:
    """The gravest kinds first, then those of lost games. A match gives one of each kind."""
    public = published_matches().filter(game__in=games_behind(standings)).order_by().values("pk")
    candidates = (
        FoundMistake.objects.filter(
            player__in=row.players().filter(game__in=public), standing="mistake"
        )
        .select_related("player__game__match__live")
        .defer("player__game__setup", "player__game__match__live__story_data")
        .order_by(
            Case(*(When(kind=kind, then=place) for kind, place in GRAVITY.items())),
            Case(When(player__camp=F("player__game__winner"), then=1), default=0),
            "-player__game__finished_at",
            "seq",
        )
    )
    chosen: dict[tuple[str, str], dict[str, Any]] = {}
    for found in candidates[:_WORST_CANDIDATES]:
        game = found.player.game
        if game.match.live and found.seq not in game.match.live.hidden:
            shown = {"found": found, "game": game, "wording": wording_of(found.mistake)}
            chosen.setdefault((game.pk, found.kind), shown)
    return list(chosen.values())[:_WORST]
