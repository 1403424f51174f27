from django.urls import path

from arena.web.standings import boards, contestants

urlpatterns = [
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/compare/", contestants.compare, name="compare"),
    path("models/<slug:key>/", contestants.model, name="model"),
    path("tournaments/<str:slug>/", boards.tournament, name="tournament"),
]
