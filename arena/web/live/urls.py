from django.urls import path

from arena.web.live import seat as playing
from arena.web.live import spectators as watching

urlpatterns = [
    path("play/", playing.open_seat, name="open-seat"),
    path("seat/<slug:token>/", playing.page, name="seat"),
    path("seat/<slug:token>/state/", playing.state, name="seat-state"),
    path("seat/<slug:token>/move/", playing.move, name="seat-move"),
    path("seat/<slug:token>/agreement/", playing.agreement, name="seat-agreement"),
    path("live/<slug:game_id>/", watching.page, name="live-game"),
    path("live/<slug:game_id>/state/", watching.state, name="live-state"),
]
