from django.urls import URLPattern, path, re_path

from arena.web.feeds import oembed, podcast, sitemap
from games.core.languages import LANGUAGES

_LANGUAGE = f"(?P<language>{'|'.join(LANGUAGES)})"
_EPISODE = "podcast/episodes/<slug:game_id>"


def _shows(root: str, name: str, **kind: bool) -> list[URLPattern]:
    feed, artwork, collection = podcast.feed, podcast.artwork, f"{root}/collections/<slug:slug>"
    return [
        path(f"{root}.xml", feed, kind, name=name),
        re_path(rf"^{root}/{_LANGUAGE}\.xml$", feed, kind, name=f"{name}-language"),
        path(f"{collection}.xml", feed, kind, name=f"{name}-collection"),
        re_path(rf"^{root}/{_LANGUAGE}\.jpg$", artwork, kind, name=f"{name}-artwork"),
        path(f"{collection}.jpg", artwork, kind, name=f"{name}-collection-artwork"),
    ]


urlpatterns = [
    *_shows("podcast", "podcast"),
    *_shows("podcast/debates", "podcast-debates", debates=True),
    path(f"{_EPISODE}/<slug:version>.mp3", podcast.audio, name="episode-audio"),
    path(f"{_EPISODE}/chapters.json", podcast.chapters, name="episode-chapters"),
    path(f"{_EPISODE}/transcript.vtt", podcast.transcript, name="episode-transcript"),
    path("oembed", oembed.oembed, name="oembed"),
    path("sitemap.xml", sitemap.index, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemap.section, name="sitemap-section"),
    path("robots.txt", sitemap.robots, name="robots"),
]
