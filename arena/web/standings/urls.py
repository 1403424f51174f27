from django.urls import path

from arena.web.standings import boards, contestants, playbooks

urlpatterns = [
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/compare/", contestants.compare, name="compare"),
    path("models/<slug:key>/", contestants.model, name="model"),
    path("playbooks/<int:pk>/", playbooks.playbooks, name="playbooks"),
    path("tournaments/<str:slug>/", boards.tournament, name="tournament"),
]
