"""Published matches, their parts, and the feed of their changes."""

from collections.abc import Callable

from django.http import HttpResponse, HttpResponseBase
from pydantic import BaseModel
from rest_framework.request import Request

from arena.api.endpoint import Endpoint, found, json_response
from arena.api.parameters import (
    BeliefFilters,
    EditionChoice,
    KindFilters,
    MatchFilters,
    read_cursor,
    whole_number,
    write_cursor,
)
from arena.api.resources.matches import Match, MatchList, Media
from arena.api.resources.mistakes import Mistakes
from arena.api.resources.replays import Beliefs, Episode, Highlights, Timeline, Transcript
from arena.api.resources.scores import Scores
from arena.api.resources.stories import Lines, Story
from arena.api.schema import operation
from arena.partners.changes import changes_after, last_position
from arena.presentation.caching import cached_response
from arena.presentation.changes import Change, ChangeList
from arena.presentation.problems import Refusal
from arena.publishing.models import Revision
from arena.publishing.queries import (
    in_edition,
    match_cards,
    played_log,
    public_log,
    published_matches,
)
from arena.publishing.search import Cursor, Filters, find_matches
from games.debate.log import DebateLog
from games.werewolf.rules.log import GameLog

_MATCH = "published match"


class MatchListView(Endpoint):
    query = MatchFilters

    @operation("listMatches", "List and search matches", MatchList)
    def get(self, request: Request) -> HttpResponse:
        """Newest first, by when they were first published. A match must pass every filter."""
        given = self.parameters
        names = {"language": "story_language", "spoken": "language"}
        asked = given.keys() - {"limit", "cursor", "edition"}
        filters = Filters(**{names.get(name, name): given[name] for name in asked})
        page = find_matches(filters, read_cursor("match", given, Cursor.parse), given["limit"])
        cursor = write_cursor("match", page.next) if page.next else None
        matches = Match.of_each(in_edition(page.matches, given.get("edition", "")))
        return self.page_response(
            MatchList(data=matches, has_more=cursor is not None, next_cursor=cursor)
        )


class MatchView(Endpoint):
    query = EditionChoice

    @operation("getMatch", "Get a match", Match)
    def get(self, request: Request, id: str) -> HttpResponse:
        """A draft, a withdrawn match and an id that never was all give the same 404."""
        match = found(match_cards().filter(pk=id).first(), _MATCH)
        return json_response(
            Match.of_each(in_edition([match], self.parameters.get("edition", "")))[0]
        )


class _Part(Endpoint):
    def part(self, match_id: str, make: Callable[[Revision], BaseModel]) -> HttpResponseBase:
        """Made from the log, and so kept for as long as the match stays as it is."""
        rows = published_matches().filter(pk=match_id)
        version = rows.values_list("live_id", "live__recording_id", "changed_at").first()
        revision_id, recording_id, changed_at = found(version, _MATCH)
        asked = f"{type(self).__name__}:{self.parameters.get('seat')}"
        key = f"api:{match_id}:{revision_id}:{recording_id}:{changed_at.timestamp()}:{asked}"
        revisions = Revision.objects.select_related("match__game__sealed", "recording")
        return cached_response(
            self.request, key, lambda: json_response(make(revisions.get(pk=revision_id)))
        )


class StoryView(_Part):
    @operation("getMatchStory", "Get a match's story", Story)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """Its title, summary and MVP. Each line has a verdict, and the events that it rests on."""
        return self.part(
            id, lambda live: Story.of(Lines(live.match.game, live.story, public_log(live)))
        )


class HighlightsView(_Part):
    @operation("getMatchHighlights", "Get a match's highlights", Highlights)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """In the order of the game, with their times in seconds."""
        return self.part(id, Highlights.of)


class TimelineView(_Part):
    @operation("getMatchTimeline", "Get a match's timeline", Timeline)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """Its chapters, and the time of each event. New audio moves times, and never a `seq`."""
        return self.part(id, Timeline.of)


class TranscriptView(_Part):
    @operation("getMatchTranscript", "Get a match's transcript", Transcript)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """All that the narrator and the players say, sentence by sentence."""
        return self.part(id, Transcript.of)


class EpisodeView(_Part):
    @operation("getMatchEpisode", "Get a match's episode", Episode)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """The short cut of the match: its sections, and all that is said and thought in it."""
        return self.part(id, Episode.of)


class LogView(_Part):
    @operation("getMatchLog", "Get a match's log", GameLog)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """The whole game in Wolfcast's format, without any words that an editor has hidden."""
        return self.part(id, _werewolf_log)


class DebateView(_Part):
    @operation("getMatchDebate", "Get a debate's log", DebateLog)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """Until an editor releases its evidence, that is empty, and the debaters' thoughts gone."""
        return self.part(id, _debate_log)


class BeliefsView(_Part):
    query = BeliefFilters

    @operation("getMatchBeliefs", "Get the players' beliefs", Beliefs)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """At each decision: who a seat takes the others for, and who it thinks they take it for."""
        seat = self.parameters.get("seat")
        return self.part(id, lambda live: Beliefs.of(_werewolf_log(live), seat))


class ScoresView(_Part):
    @operation("getMatchScores", "Get a match's scores", Scores)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """For each seat. Null means that there was nothing to count, which is not 0."""
        return self.part(id, lambda live: Scores.of(live.match.game.as_played, live.hidden))


class MistakesView(_Part):
    @operation("getMatchMistakes", "Get the players' mistakes and bluffs", Mistakes)
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """In the order of the game, without any in an event that an editor has hidden."""
        return self.part(id, lambda live: Mistakes.of(live.match.game.as_played, live.hidden))


class MediaView(Endpoint):
    @operation("getMatchMedia", "Get links to a match's media", Media)
    def get(self, request: Request, id: str) -> HttpResponse:
        """Audio, video, captions, covers and the embedded player. What is not made yet is null."""
        match = found(published_matches().filter(pk=id).first(), _MATCH)
        assert match.live
        return json_response(Media.of(match.live))


class ChangeListView(Endpoint):
    query = KindFilters

    @operation("listChanges", "Follow what is published, updated and withdrawn", ChangeList)
    def get(self, request: Request) -> HttpResponse:
        """Oldest first. Whoever keeps `next_cursor` and comes back with it misses nothing."""
        position = read_cursor("change", self.parameters, _position) or 0
        rows, kind = changes_after(position), self.parameters["kind"]
        rows = rows.filter(game_kind=kind) if kind else rows
        changes, more = self.cut_page(rows, "change", lambda c: c.position)
        more["next_cursor"] = write_cursor("change", changes[-1].position if changes else position)
        return self.page_response(ChangeList(data=[Change.of(c) for c in changes], **more))


def _werewolf_log(live: Revision) -> GameLog:
    log = played_log(live)
    if not isinstance(log, GameLog):
        raise Refusal("not_found", "This match is a debate. Its log and beliefs are at `debate/`.")
    return log


def _debate_log(live: Revision) -> DebateLog:
    log = played_log(live)
    return found(log if isinstance(log, DebateLog) else None, "published debate")


def _position(place: str) -> int:
    # After a backup is restored, a cursor from beyond it would skip changes in silence.
    if (position := whole_number(place)) > last_position():
        raise ValueError(place)
    return position
