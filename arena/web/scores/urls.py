from django.urls import path

from arena.web.scores import views

urlpatterns = [
    path("method/", views.method, name="method"),
    path("matches/<slug:game_id>/minds/", views.minds, name="match-minds"),
    path("matches/<slug:game_id>/minds/step/", views.step, name="match-minds-step"),
    path("matches/<slug:game_id>/minds/<int:seat>/", views.seat, name="match-mind"),
    path("matches/<slug:game_id>/minds/trace.json", views.trace, name="match-trace"),
]
