from django.urls import path

from arena.api.views import about, debates, games, matches, standings, submissions

app_name = "api"

_MATCH_PARTS = {
    "story": matches.StoryView,
    "highlights": matches.HighlightsView,
    "timeline": matches.TimelineView,
    "transcript": matches.TranscriptView,
    "log": matches.LogView,
    "debate": matches.DebateView,
    "beliefs": matches.BeliefsView,
    "scores": matches.ScoresView,
    "mistakes": matches.MistakesView,
    "media": matches.MediaView,
    "episode": matches.EpisodeView,
}

_GAME_PARTS = {
    "log": games.LogView,
    "beliefs": games.BeliefsView,
    "scores": games.ScoresView,
    "mistakes": games.MistakesView,
}

urlpatterns = [
    path("v1/", about.index, name="index"),
    path("v1/schema/", about.schema, name="schema"),
    path("v1/docs/", about.docs, name="docs"),
    path("v1/matches/", matches.MatchListView.as_view(), name="matches"),
    path("v1/matches/<str:id>/", matches.MatchView.as_view(), name="match"),
    *(
        path(f"v1/matches/<str:id>/{part}/", view.as_view(), name=f"match-{part}")
        for part, view in _MATCH_PARTS.items()
    ),
    path("v1/changes/", matches.ChangeListView.as_view(), name="changes"),
    path("v1/models/", standings.ModelListView.as_view(), name="models"),
    path("v1/models/<str:id>/", standings.ModelView.as_view(), name="model"),
    path("v1/leaderboard/", standings.LeaderboardView.as_view(), name="leaderboard"),
    path("v1/games/", games.GameListView.as_view(), name="games"),
    path("v1/games/<str:id>/", games.GameView.as_view(), name="game"),
    *(
        path(f"v1/games/<str:id>/{part}/", view.as_view(), name=f"game-{part}")
        for part, view in _GAME_PARTS.items()
    ),
    path("v1/debate-report/", debates.DebateReportView.as_view(), name="debate-report"),
    path(
        "v1/debate-report/debates/",
        debates.CountedDebateListView.as_view(),
        name="debate-report-debates",
    ),
    path("v1/tournaments/", standings.TournamentListView.as_view(), name="tournaments"),
    path("v1/tournaments/<str:id>/", standings.TournamentView.as_view(), name="tournament"),
    path(
        "v1/tournaments/<str:id>/matches/",
        standings.TournamentMatchListView.as_view(),
        name="tournament-matches",
    ),
    path("v1/submissions/", submissions.SubmissionListView.as_view(), name="submissions"),
    path("v1/submissions/<str:id>/", submissions.SubmissionView.as_view(), name="submission"),
    path(
        "v1/submissions/<str:id>/draft/", submissions.DraftView.as_view(), name="submission-draft"
    ),
]
