"""The games behind the leaderboard's figures, and their plain records."""

from dataclasses import fields

from django.http import HttpResponse
from rest_framework.request import Request

from arena.api.endpoint import Endpoint, found, json_response
from arena.api.parameters import BeliefFilters, GameFilters, read_cursor
from arena.api.resources.games import CountedGame, FigureTally, Game, GameList
from arena.api.resources.mistakes import Mistakes
from arena.api.resources.replays import Beliefs
from arena.api.resources.scores import Scores
from arena.api.schema import operation
from arena.api.views.standings import leaderboard_filters
from arena.presentation.evidence.measures import GAMES
from arena.presentation.evidence.questions import BadQuestion, Question, answer
from arena.presentation.problems import Refusal
from arena.publishing.records import Record, public_records
from games.queries.standings import find_standings, home_pool
from games.werewolf.rules.log import GameLog

_RECORD = "public record"


class GameListView(Endpoint):
    query = GameFilters

    @operation("listGames", "List the games behind a figure", GameList)
    def get(self, request: Request) -> HttpResponse:
        """In the order of their ids. It takes the filters of the leaderboard to be recounted."""
        given = self.parameters
        question = Question(**{field.name: given.get(field.name, "") for field in fields(Question)})
        after, figure = read_cursor("game", given, str) or "", question.figure or GAMES
        standings = find_standings(leaderboard_filters(given, home_pool(question.model)))
        if standings is None:
            nothing = FigureTally(games=0, amount=None, of=None)
            return self.page_response(
                GameList(
                    data=[],
                    has_more=False,
                    next_cursor=None,
                    figure=figure,
                    value=None,
                    total=nothing,
                    hidden=nothing,
                    ahead_of_leaderboard=False,
                )
            )
        try:
            answered = answer(question, standings, public_records())
        except BadQuestion as error:
            raise Refusal.of_parameters({error.parameter: str(error)}) from None
        recount = answered.recount
        rows = recount.listed().filter(pk__gt=after).order_by("pk")
        page, more = self.cut_page(rows, "game", lambda game: game.pk)
        return self.page_response(
            GameList.copied(
                recount,
                data=[CountedGame.in_line(line) for line in recount.lines(page)],
                figure=figure,
                ahead_of_leaderboard=answered.ahead_of_table,
                **more,
            )
        )


class GameView(Endpoint):
    @operation("getGame", "Get a game's record", Game)
    def get(self, request: Request, id: str) -> HttpResponse:
        """A record that is not public and an id that never was give the same 404."""
        games = public_records().prefetch_related("players__contestant", "players__playbook")
        return json_response(Game.of(found(games.filter(pk=id).first(), _RECORD)))


class LogView(Endpoint):
    @operation("getGameLog", "Get a game's log", GameLog)
    def get(self, request: Request, id: str) -> HttpResponse:
        """The whole game in Wolfcast's format, without any words that an editor has hidden."""
        return json_response(_record(id).log)


class BeliefsView(Endpoint):
    query = BeliefFilters

    @operation("getGameBeliefs", "Get the beliefs in a game", Beliefs)
    def get(self, request: Request, id: str) -> HttpResponse:
        return json_response(Beliefs.of(_record(id).log, self.parameters.get("seat")))


class ScoresView(Endpoint):
    @operation("getGameScores", "Get a game's scores", Scores)
    def get(self, request: Request, id: str) -> HttpResponse:
        record = _record(id)
        return json_response(Scores.of(record.game, record.hidden))


class MistakesView(Endpoint):
    @operation("getGameMistakes", "Get the mistakes and bluffs in a game", Mistakes)
    def get(self, request: Request, id: str) -> HttpResponse:
        record = _record(id)
        return json_response(Mistakes.of(record.game, record.hidden))


def _record(game_id: str) -> Record:
    return Record(found(public_records().filter(pk=game_id).first(), _RECORD))
