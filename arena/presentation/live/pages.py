"""What the pages of a player, a spectator and the staff have in common."""

import hashlib
from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response

from arena.presentation.live.labels import live_words
from arena.presentation.live.states import State
from games.models import Game
from games.werewolf.rules.log import Setup
from games.werewolf.rules.roles import ROLES, camp_of


def table_page(
    request: HttpRequest, template: str, game: Game, config: State, **context: Any
) -> HttpResponse:
    setup = Setup.model_validate(game.setup)
    dealt = Counter(setup.roles.values())
    # In a fixed order: that of the deal would say who sits where.
    board = {role: dealt[role] for role in ROLES if dealt[role]}
    defaults = {
        "players": [{"seat": seat} for seat in setup.roles],
        "roles": {},
        "camps": {role: camp_of(role) for role in board},
        "words": live_words(),
    }
    context |= {"language": game.language, "board": board, "rules": setup.board.rules}
    return render(request, template, {"config": defaults | config, **context})


def state_response(request: HttpRequest, state: State, now: float) -> HttpResponseBase:
    """Its tag is a hash of what it says, so the tag changes only with what this viewer knows."""
    response = JsonResponse(state, json_dumps_params={"ensure_ascii": False})
    response["ETag"] = etag = f'"{hashlib.sha256(response.content).hexdigest()[:32]}"'
    if request.method == "POST":
        return with_time(response, now)
    return with_time(get_conditional_response(request, etag, response=response) or response, now)


def with_time(response: HttpResponseBase, now: float) -> HttpResponseBase:
    """Countdowns follow the server's clock, because a phone's may be wrong."""
    response["Server-Time"] = f"{now:.1f}"
    return response
