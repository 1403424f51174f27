from django.urls import path, re_path

from arena.web import language, lists, matches, previews

urlpatterns = [
    path("", lists.home, name="home"),
    path("matches/", lists.matches, name="matches"),
    path("matches/<slug:game_id>/", matches.page, name="match"),
    path("matches/<slug:game_id>/embed/", matches.embed, name="match-embed"),
    path("matches/<slug:game_id>/related/", matches.related, name="match-related"),
    re_path(
        r"^matches/(?P<game_id>[a-z0-9]+)/(?P<name>[a-z]{1,20}\.[a-z0-9]{3,4})$",
        matches.file,
        name="match-file",
    ),
    path("preview/<str:token>/", previews.page, name="preview"),
    path("preview/<str:token>/<str:name>", previews.file, name="preview-file"),
    path("collections/", lists.collections, name="collections"),
    path("collections/<slug:slug>/", lists.collection, name="collection"),
    path("guess/", lists.guess, name="guess"),
    path("language/<slug:code>/", language.choose_language, name="language"),
]
