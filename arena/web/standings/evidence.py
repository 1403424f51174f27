"""The list of the games behind a figure."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena.presentation.evidence.counting import Line, Recount, Tally
from arena.presentation.evidence.questions import (
    Answer,
    BadQuestion,
    Question,
    answer,
    result_of,
)
from arena.presentation.language import visitor_language
from arena.presentation.mistakes import KIND_NAMES
from arena.presentation.score_columns import NOTHING
from arena.presentation.standings.columns import cost_text
from arena.presentation.standings.notices import language_name, name_of, pool_notice
from arena.publishing.names import board_name
from arena.publishing.records import public_records, records_for
from arena.web.standings.contestants import standings_with
from arena.web.standings.table import address
from games.core.records import printable
from games.queries.entrants import entrant_of
from games.werewolf.rules.roles import CAMPS
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES

PAGE_SIZE = 50


@require_safe
@cache_control(private=True, no_cache=True)
def games(request: HttpRequest) -> HttpResponse:
    question = Question(
        **{field.name: printable(request.GET.get(field.name, "")) for field in fields(Question)}
    )
    filters, standings = standings_with(request, *filter(None, [question.model]))
    context: dict[str, Any] = {"standings": standings, "board_url": address("leaderboard", filters)}
    if standings is None:
        return render(request, "standings/games.html", context)
    try:
        found = answer(question, standings, records_for(request.user))
    except BadQuestion as error:
        context["problem"] = f"{error.parameter}: {error}"
        status = 404 if error.parameter in ("model", "against") else 400
        return render(request, "standings/games.html", context, status=status)
    recount, row = found.recount, found.row
    listed = recount.listed().order_by("-finished_at", "-pk")
    paginator = Paginator(listed, PAGE_SIZE)
    paginator.count = recount.total.games - recount.hidden.games  # Spares finding them again.
    page = paginator.get_page(request.GET.get("page"))
    lines = recount.lines(page)
    shown = [line.game.pk for line in lines]
    public = set(public_records().filter(pk__in=shown).values_list("pk", flat=True))
    context |= {
        "language": language_name(standings.language),
        "notice": pool_notice(standings.pool),
        "row": row,
        "name": row and name_of(row),
        "row_url": row and address("model", filters, row.key),
        "column": recount.measure.column,
        "narrowing": _narrowing(question, found),
        "value": _value(recount),
        "recount": recount,
        "total": _sum(recount.total),
        "hidden": _sum(recount.hidden),
        "ahead_of_table": found.ahead_of_table,
        "page": page,
        "lines": [_line(line) | {"public": line.game.pk in public} for line in lines],
        "query": question.query(standings),
    }
    return render(request, "standings/games.html", context)


def _value(recount: Recount) -> str:
    column = recount.measure.column
    return cost_text(recount.value) if column.name == "cost" else column.show(recount.value)


def _sum(tally: Tally) -> str:
    """Such as `3 / 4`. Empty where games are all that is counted."""
    parts = (part for part in (tally.amount, tally.of) if part is not None)
    return " / ".join(
        f"{part:z,.{6 if abs(part) < 0.1 else 3}f}".rstrip("0").rstrip(".") for part in parts
    )


def _results() -> dict[str, str]:
    return {
        "won": pgettext("result", "Won"),
        "lost": pgettext("result", "Lost"),
        "drawn": pgettext("result", "Drawn"),
    }


def _narrowing(question: Question, found: Answer) -> list[str]:
    language = visitor_language()
    names = dict[str, str]([*CAMP_NAMES[language].items(), *ROLE_NAMES[language].items()])
    kinds = dict[str, str]((kind, _(name)) for kind, name in KIND_NAMES.items())
    labels = [
        names.get(question.camp),
        names.get(question.role),
        kinds.get(question.kind),
        found.opponent and _("Against %(name)s") % {"name": name_of(found.opponent)},
        _results().get(question.result),
        question.on_board and board_name(question.on_board),
        question.only and _("Published"),
    ]
    return [str(label) for label in labels if label]


def _line(line: Line) -> dict[str, Any]:
    camps = dict[str, str](CAMP_NAMES[visitor_language()].items())
    own, sides = defaultdict(list), defaultdict(list)
    for seat in line.seats:
        sides[seat.player.camp].append(entrant_of(seat.player).name)
        if seat.counted:
            own[seat.player.camp, result_of(seat.player)].append(seat.player)
    return {
        "game": line.game,
        "own": [
            {"camp": camp, "name": camps[camp], "result": _results()[result], "players": players}
            for (camp, result), players in own.items()
        ],
        "sides": [
            {"camp": camp, "name": camps[camp], "entrants": list(dict.fromkeys(sides[camp]))}
            for camp in CAMPS
        ],
        "winner": camps.get(line.game.winner, _results()["drawn"]),
        "sum": _sum(line.tally) or NOTHING,
    }
