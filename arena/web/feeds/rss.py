"""A show as RSS, with Apple's tags and those of Podcasting 2.0."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from django.utils import feedgenerator
from django.utils.translation import gettext as _
from django.utils.xmlutils import SimplerXMLGenerator

from arena.presentation.files import SQUARE
from arena.presentation.labels import clock_time
from arena.presentation.language import in_language
from arena.publishing.models import Match
from arena.publishing.queries import public_url, url_of
from arena.web.feeds.shows import Show, audio_of
from games.core.languages import TRAITS, Language
from media.timeline import Timeline
from summaries.story import Story

DESCRIPTION_BYTES = 4000  # Apple's limit.
SHORTEST_BITE, LONGEST_BITE = 15.0, 120.0
_NAMESPACES = {
    "xmlns:itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
    "xmlns:podcast": "https://podcastindex.org/namespace/1.0",
}

# An element's name, text and attributes.
Tag = tuple[str, str | None, dict[str, str]]


class _Podcast(feedgenerator.Rss201rev2Feed):
    def rss_attributes(self) -> dict[str, str]:
        return {**super().rss_attributes(), **_NAMESPACES}

    def add_root_elements(self, handler: SimplerXMLGenerator) -> None:
        super().add_root_elements(handler)
        for tag in self.feed["tags"]:
            handler.addQuickElement(*tag)
        handler.startElement("itunes:category", {"text": "Leisure"})  # type: ignore[arg-type]
        handler.addQuickElement("itunes:category", None, {"text": "Games"})
        handler.endElement("itunes:category")
        show: Show = self.feed["show"]
        if show.owner_email:
            handler.startElement("itunes:owner", {})  # type: ignore[arg-type]
            handler.addQuickElement("itunes:name", show.author)
            handler.addQuickElement("itunes:email", show.owner_email)
            handler.endElement("itunes:owner")

    def add_item_elements(self, handler: SimplerXMLGenerator, item: dict[str, Any]) -> None:
        super().add_item_elements(handler, item)
        for tag in item["tags"]:
            handler.addQuickElement(*tag)


def rss_of(show: Show, matches: Sequence[Match], older_path: str | None) -> str:
    """`matches` come newest first, each with its recording. `older_path` is the next page."""
    spoken = Counter(match.card["language"] for match in matches).most_common(1)
    language: Language = show.language or (spoken[0][0] if spoken else "en")
    tags: list[Tag] = [
        ("itunes:author", show.author, {}),
        ("itunes:image", None, {"href": public_url(show.artwork_path(language))}),
        ("itunes:explicit", "false", {}),
        ("podcast:txt", "true", {"purpose": "ai-content"}),
    ]
    if older_path:
        tags.append(("atom:link", None, {"rel": "next", "href": public_url(older_path)}))
    with in_language(language):
        feed = _Podcast(
            title=show.title,
            link=public_url(show.page_path),
            description=_html([_disclosure(), show.description]),
            language=TRAITS[language].feed_tag,
            feed_url=public_url(show.feed_path),
            tags=tags,
            show=show,
        )
    for match, title in zip(matches, _distinct_titles(matches), strict=True):
        with in_language(match.card["language"]):
            feed.add_item(title=title, **_episode(match, show.cut))
    # XML forbids these two as it does control characters.
    return feed.writeString("utf-8").translate({0xFFFE: None, 0xFFFF: None})


def _distinct_titles(matches: Sequence[Match]) -> list[str]:
    """Apps take two episodes with one title for the same, so the later ones add their ids."""
    titles, taken = [], set()
    for match in reversed(matches):
        assert match.live
        title = " ".join(match.live.title.split())
        titles.append(f"{title} ({match.pk})" if title.casefold() in taken else title)
        taken.add(title.casefold())
    return titles[::-1]


def _episode(match: Match, cut: bool) -> dict[str, Any]:
    assert match.live
    story, recording = match.live.story, audio_of(match, cut)
    files = "episode-cut" if cut else "episode"
    # Not the cached property: a page of timelines need not stay in memory together.
    timeline = Timeline.model_validate(recording.timeline_data)

    def url(route: str, *arguments: str) -> str:
        return url_of(route, match.pk, *arguments)

    transcript = {"type": "text/vtt", "language": story.language, "rel": "captions"}
    chapters = {"type": "application/json+chapters"}
    audio = url(f"{files}-audio", f"wolfcast-{match.pk}-{recording.inputs[:12]}")
    return {
        "link": url("match") + ("?view=episode" if cut else ""),
        "description": _notes(match, story, timeline),
        # The game's stored id: it outlasts a new title, new audio and a new address.
        "unique_id": f"wolfcast:{'episode' if cut else 'match'}:{match.pk}",
        "unique_id_is_permalink": False,
        "pubdate": match.published_at,
        "updateddate": match.changed_at,
        "enclosures": [feedgenerator.Enclosure(audio, str(recording.size), "audio/mpeg")],
        "tags": [
            ("itunes:duration", str(round(recording.duration)), {}),
            ("itunes:image", None, {"href": url("match-file", SQUARE)}),
            ("podcast:chapters", None, {"url": url(f"{files}-chapters"), **chapters}),
            ("podcast:transcript", None, {"url": url(f"{files}-transcript"), **transcript}),
            *_soundbites(story, timeline),
        ],
    }


def _notes(match: Match, story: Story, timeline: Timeline) -> str:
    players = match.card["players"]
    names = ", ".join(dict.fromkeys(player["name"] for player in players))
    all_bots = all(player["kind"] == "bot" for player in players)
    source = match.game.setup.get("source") or {}
    licence = source.get("licence") and _("Licence: %(licence)s") % source
    moments = sorted(_moments(story, timeline), key=lambda moment: moment[1])
    return _html(
        [
            _disclosure(),
            _language_note(match),
            _("The players are bots.") if all_bots else _("Players: {names}").format(names=names),
            " · ".join(filter(None, [source.get("credit"), licence])),
            TRAITS[story.language].space.join(line.text for line in story.summary),
            *(f"{clock_time(start)} {caption}" for caption, start, _end in moments),
        ]
    )


def _language_note(match: Match) -> str:
    if not match.game.original_id:
        return ""
    if match.spoken_language == match.game.language:
        return _("The players' words are machine translations.")
    return _("The players' words are not translated.")


def _moments(story: Story, timeline: Timeline) -> list[tuple[str, float, float]]:
    """A cut's turns, or the full replay's highlights: a caption, a start and an end."""
    if timeline.sections:
        turns = (each for each in timeline.timed_sections() if each[0].kind == "turn")
        return [(turn.caption or turn.title, start, end) for turn, start, end in turns]
    return [
        (h.caption.text, timeline.start_of(h.seq), timeline.end_of(h.last_seq))
        for h in story.highlights
    ]


def _soundbites(story: Story, timeline: Timeline) -> Iterator[Tag]:
    if timeline.duration < SHORTEST_BITE:
        return
    for caption, first, end in _moments(story, timeline):
        start = min(first, timeline.duration - SHORTEST_BITE)
        seconds = min(max(end - start, SHORTEST_BITE), LONGEST_BITE)
        times = {"startTime": f"{start:.3f}", "duration": f"{seconds:.3f}"}
        yield "podcast:soundbite", caption[:128], times


def _disclosure() -> str:
    return _("The voices are synthetic, and the titles and summaries are machine-written.")


def _html(paragraphs: Sequence[str]) -> str:
    """Apps read a description as HTML, so its text is escaped once more than the XML is."""
    written = ""
    for paragraph in filter(None, paragraphs):
        room = DESCRIPTION_BYTES - len(f"{written}<p>…</p>".encode())
        text = escape(paragraph, quote=False)
        if len(text.encode()) > room:
            text = text.encode()[: max(room, 0)].decode(errors="ignore")
            whole, entity, rest = text.rpartition("&")
            text = whole if entity and ";" not in rest else text
            return f"{written}<p>{text}…</p>" if text else written
        written += f"<p>{text}</p>"
    return written
