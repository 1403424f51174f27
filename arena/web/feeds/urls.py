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


def _files(root: str, name: str, **kind: bool) -> list[URLPattern]:
    return [
        path(f"{root}/<slug:version>.mp3", podcast.audio, kind, name=f"{name}-audio"),
        path(f"{root}/chapters.json", podcast.chapters, kind, name=f"{name}-chapters"),
        path(f"{root}/transcript.vtt", podcast.transcript, kind, name=f"{name}-transcript"),
    ]


urlpatterns = [
    *_shows("podcast", "podcast"),
    *_shows("podcast/debates", "podcast-debates", debates=True),
    *_shows("podcast/episodes", "podcast-cut", cut=True),
    *_shows("podcast/debates/episodes", "podcast-debates-cut", debates=True, cut=True),
    *_files(_EPISODE, "episode"),
    *_files(f"{_EPISODE}/cut", "episode-cut", cut=True),
    path("oembed", oembed.oembed, name="oembed"),
    path("sitemap.xml", sitemap.index, name="sitemap"),
    path("sitemap-<slug:section>.xml", sitemap.section, name="sitemap-section"),
    path("robots.txt", sitemap.robots, name="robots"),
]
