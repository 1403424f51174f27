from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, Self

from django.db.models import prefetch_related_objects
from pydantic import Field

from arena.presentation import files
from arena.presentation.resources import Page, Resource, Seconds, Url
from arena.publishing import models
from arena.publishing.queries import cover_of, public_url, url_of, videos_of
from games.core.languages import Language
from games.core.players import PlayerKind
from games.core.records import omitted_if
from games.debate.events import Side
from games.debate.log import Protocol
from games.werewolf.rules.events import WinType
from games.werewolf.rules.roles import ROLES, Camp, Role, camp_of
from media.queries import covers_of


class MatchPlayer(Resource):
    seat: int
    name: str
    kind: PlayerKind = Field(
        description="A bot is a built-in program, not a language model. An agent played over HTTP."
    )
    model: str | None = Field(description="Null for a person.")
    role: Literal[Role, "debater", "judge"]
    camp: Literal[Camp, "a", "b", "none"] = Field(
        description="A debater's is its answer, and a judge's is `none`."
    )

    @classmethod
    def of(cls, player: Any) -> Self:
        """From a player of a log, or from its row."""
        camp = camp_of(player.role) if player.role in ROLES else player.camp or "none"
        return cls.copied(player, model=player.model or None, camp=camp)


class Tag(Resource):
    slug: str = Field(description="The same in every language, and what the `tag` filter takes.")
    label: str


class MatchLinks(Resource):
    story: Url
    highlights: Url
    timeline: Url
    transcript: Url
    log: Url
    beliefs: Url
    scores: Url
    media: Url
    mistakes: Url
    episode: Url


class DebateQuestion(Resource):
    protocol: Protocol
    question: str
    answers: list[str] = Field(description="Answer `a`, and then answer `b`.")
    truth: Side | None = Field(description="An index into `answers`, if it is known.")


class Match(Resource):
    """A published game."""

    id: str
    kind: Literal["werewolf", "debate"]
    url: Url
    html_url: Url = Field(description="Its page on the site.")
    title: str
    language: Language = Field(description="Of its title, story, tags and narration.")
    spoken_language: str = Field(description="Of the players' words, such as `en` or `ja`.")
    editions: dict[str, str] = Field(description="The ids of its published editions, by language.")
    original_id: str | None = omitted_if(
        None, description="Only an edition has it. Its log, scores and mistakes are that match's."
    )
    board: str = Field(description="For a debate, its protocol.")
    winner: Literal[Camp, "a", "b"] | None = Field(description="Null for a draw or no verdict.")
    win_type: Literal[WinType, "verdict", "not_established"]
    debate: DebateQuestion | None = omitted_if(None, description="Only a debate has it.")
    players: list[MatchPlayer]
    mvp_seat: int | None
    tags: list[Tag]
    featured: bool
    duration: Seconds = Field(description="Of the audio; without audio, of reading it.")
    audio_url: Url | None
    cover_url: Url | None
    published_at: datetime = Field(description="When it was first published.")
    updated_at: datetime
    links: MatchLinks

    @classmethod
    def of_each(cls, matches: Sequence[models.Match]) -> list[Self]:
        """In three queries at most, however many there are."""
        games = [match.game for match in matches]
        prefetch_related_objects([game for game in games if game.original_id], "original")
        prefetch_related_objects([game.as_played for game in games], "players")
        covers = covers_of({match.pk: match.live.title for match in matches if match.live})
        return [cls._of(match, has_drawn_cover=match.pk in covers) for match in matches]

    @classmethod
    def _of(cls, match: models.Match, has_drawn_cover: bool) -> Self:
        assert match.live
        game, card = match.game, match.card
        url, page = url_of("api:match", match.pk), public_url(match.get_absolute_url())
        links = {part: f"{url}{part}/" for part in MatchLinks.model_fields}
        if game.is_debate:
            links["log"] = links["beliefs"] = f"{url}debate/"
        return cls(
            id=match.pk,
            kind=game.kind,
            url=url,
            html_url=page,
            title=match.live.title,
            language=card["language"],
            spoken_language=match.spoken_language,
            editions=card.get("editions", {}),
            original_id=game.original_id,
            board=game.board,
            winner=game.winner or None,
            win_type=game.win_type or ("verdict" if game.winner else "not_established"),
            debate=card.get("debate"),
            players=[MatchPlayer.of(player) for player in game.as_played.players.all()],
            mvp_seat=card["mvp"],
            tags=card["tags"][card["language"]],
            featured=match.featured,
            duration=card["duration"],
            audio_url=page + files.AUDIO if match.live.recording_id else None,
            cover_url=page + files.COVER if has_drawn_cover or match.live.cover_id else None,
            published_at=match.published_at,
            updated_at=match.changed_at,
            links=links,
        )


class MatchList(Page[Match]):
    pass


class MediaFile(Resource):
    url: Url
    content_type: str
    size: int = Field(description="In bytes.")
    duration: Seconds


class Short(MediaFile):
    """An upright video of one highlight."""

    seq: int | None = Field(description="The highlight's event. Null for the match's best one.")


class Media(Resource):
    """Links to a match's files. They need no key, and stop working if it is withdrawn."""

    audio: MediaFile | None
    audio_pending: bool = Field(description="Audio is being made. `match.updated` will follow.")
    episode_audio: MediaFile | None
    video: MediaFile | None
    highlights_video: MediaFile | None
    episode_video: MediaFile | None
    shorts: list[Short]
    captions_url: Url = Field(description="WebVTT, in time with the audio.")
    cover_url: Url | None
    square_cover_url: Url | None
    embed_url: Url = Field(description="The player, for an iframe.")
    synthetic_voices: bool = Field(description="Tell your audience so, wherever you play it.")

    @classmethod
    def of(cls, revision: models.Revision) -> Self:
        match_id, sound, episode = revision.match_id, revision.recording, revision.episode
        page = url_of("match", match_id)
        has_cover = cover_of(revision) is not None
        rendered = videos_of(revision)
        videos = {
            name: _file(url_of("match-video", match_id, name), "video/mp4", video)
            for name, video in rendered.items()
        }
        return cls(
            audio=_file(page + files.AUDIO, "audio/mpeg", sound) if sound else None,
            audio_pending=sound is None and files.is_audio_coming(revision),
            episode_audio=_file(page + files.EPISODE, "audio/mpeg", episode) if episode else None,
            video=videos.get("video"),
            highlights_video=videos.get("highlights"),
            episode_video=videos.get("episode"),
            shorts=[
                Short(**dict(videos[name]), seq=video.at or None)
                for name, video in rendered.items()
                if video.kind == video.Kind.SHORT
            ],
            captions_url=url_of("match-file", match_id, "captions.vtt"),
            cover_url=page + files.COVER if has_cover else None,
            square_cover_url=page + files.SQUARE if has_cover else None,
            embed_url=url_of("match-embed", match_id),
            synthetic_voices=True,
        )


def _file(url: str, content_type: str, stored: Any) -> MediaFile:
    return MediaFile(url=url, content_type=content_type, size=stored.size, duration=stored.duration)
