from django.urls import path, re_path

from arena.web.feeds import oembed, podcast, sitemap
from games.core.languages import LANGUAGES

_LANGUAGE = f"(?P<language>{'|'.join(LANGUAGES)})"
_EPISODE = "podcast/episodes/<slug:game_id>"

urlpatterns = [
    path("podcast.xml", podcast.feed, name="podcast"),
    re_path(rf"^podcast/{_LANGUAGE}\.xml$", podcast.feed, name="podcast-language"),
    path("podcast/collections/<slug:slug>.xml", podcast.feed, name="podcast-collection"),
    re_path(rf"^podcast/{_LANGUAGE}\.jpg$", podcast.artwork, name="podcast-artwork"),
    path("podcast/collections/<slug:slug>.jpg", podcast.artwork, name="podcast-collection-artwork"),
    path(f"{_EPISODE}/<slug:version>.mp3", podcast.audio, name="episode-audio"),
    path(f"{_EPISODE}/chapters.json", podcast.chapters, name="episode-chapters"),
    path(f"{_EPISODE}/transcript.vtt", podcast.transcript, name="episode-transcript"),
    path("oembed", oembed.oembed, name="oembed"),
    path("sitemap.xml", sitemap.index, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemap.section, name="sitemap-section"),
    path("robots.txt", sitemap.robots, name="robots"),
]
