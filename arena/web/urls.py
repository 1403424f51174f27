from django.urls import URLPattern, path, re_path

from arena.web import choices, debates, lists, matches, previews, records, rounds
from arena.web.live import agent, seat, spectators
from arena.web.scores import views as scores
from arena.web.standings import boards, contestants, evidence, playbooks


def _minds(folder: str, pages: str) -> list[URLPattern]:
    """A match and a plain record have the same pages of minds."""
    base, of = f"{folder}/<slug:game_id>/minds/", {"pages": pages}
    return [
        path(base, scores.minds, of, name=f"{pages}-minds"),
        path(f"{base}step/", scores.minds, {**of, "whole": False}, name=f"{pages}-minds-step"),
        path(f"{base}<int:seat>/", scores.seat, of, name=f"{pages}-mind"),
        path(f"{base}trace.json", scores.trace, of, name=f"{pages}-trace"),
    ]


urlpatterns = [
    path("play/", seat.open_seat, name="open-seat"),
    path("seat/<slug:token>/", seat.page, name="seat"),
    path("seat/<slug:token>/state/", seat.state, name="seat-state"),
    path("seat/<slug:token>/move/", seat.move, name="seat-move"),
    path("seat/<slug:token>/agreement/", seat.agreement, name="seat-agreement"),
    path("agent/turns/", agent.turns, name="agent-turns"),
    path("agent/seats/<slug:token>/", agent.seat, name="agent-seat"),
    path("live/<slug:game_id>/", spectators.page, name="live-game"),
    path("live/<slug:game_id>/state/", spectators.state, name="live-state"),
    path("method/", scores.method, name="method"),
    *_minds("matches", "match"),
    path("games/", evidence.games, name="games"),
    path("games/<slug:game_id>/", records.page, name="record"),
    path("games/<slug:game_id>/log.json", records.log_file, name="record-log"),
    *_minds("games", "record"),
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/compare/", contestants.compare, name="compare"),
    path("models/<slug:key>/", contestants.model, name="model"),
    path("debates/", debates.report, name="debate-report"),
    path("debates/counted/", debates.counted, name="debate-report-debates"),
    path("playbooks/<int:pk>/", playbooks.playbooks, name="playbooks"),
    path("tournaments/<str:slug>/", boards.tournament, name="tournament"),
    path("tournaments/<str:slug>/rounds/<int:number>/", rounds.page, name="round"),
    path(
        "tournaments/<str:slug>/rounds/<int:number>/report.md",
        rounds.markdown,
        name="round-markdown",
    ),
    path(
        "tournaments/<str:slug>/rounds/<int:number>/table.jpg", rounds.picture, name="round-picture"
    ),
    path("", lists.home, name="home"),
    path("matches/", lists.matches, name="matches"),
    path("matches/<slug:game_id>/", matches.page, name="match"),
    path("matches/<slug:game_id>/embed/", matches.embed, name="match-embed"),
    path("matches/<slug:game_id>/related/", matches.related, name="match-related"),
    re_path(
        r"^matches/(?P<game_id>[a-z0-9]+)/(?P<kind>video|highlights)\.mp4$",
        matches.video,
        name="match-video",
    ),
    re_path(
        r"^matches/(?P<game_id>[a-z0-9]+)/(?P<kind>episode|short|short-[0-9]{1,7})\.mp4$",
        matches.video,
        name="match-video",
    ),
    re_path(
        r"^matches/(?P<game_id>[a-z0-9]+)/(?P<name>[a-z]{1,20}\.[a-z0-9]{3,4})$",
        matches.file,
        name="match-file",
    ),
    path("preview/<str:token>/", previews.preview, name="preview"),
    path("preview/<str:token>/<str:name>", previews.preview, name="preview-file"),
    path("collections/", lists.collections, name="collections"),
    path("collections/<slug:slug>/", lists.collection, name="collection"),
    path("guess/", lists.guess, name="guess"),
    path("language/<slug:code>/", choices.choose_language, name="language"),
    re_path(r"^spoilers/(?P<choice>on|off)/$", choices.choose_spoilers, name="spoilers"),
]
