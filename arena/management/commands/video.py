from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.pipeline.jobs.running import run_now
from arena.pipeline.stages.filming import highlight_to_film, revision_to_film
from arena.presentation.labels import clock_time
from arena.publishing.queries import published_matches, url_of, videos_of
from games.core.errors import WolfcastError
from games.queries.games import get_game
from media.models import Video, video_name
from media.storing import copy_out, location_of


class Command(WolfcastCommand):
    help = "Render a match as an MP4 with captions and chapters, and print its time stamps."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", help="the game's id")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--highlights", action="store_true", help="the highlights only")
        which.add_argument(
            "--cut",
            choices=[kind.value for kind in Video.CUTS],
            help="the edited episode, or an upright short of one highlight",
        )
        parser.add_argument(
            "--at",
            type=int,
            metavar="EVENT",
            help="with --cut short: the event of its highlight (default: the best one)",
        )
        parser.add_argument("--output", type=Path, help="a file or a folder to copy the video to")
        self.add_json_argument(parser)

    def handle(
        self,
        *,
        id: str,
        highlights: bool,
        cut: str | None,
        at: int | None,
        output: Path | None,
        **options: Any,
    ) -> None:
        game = get_game(id)
        kind = Video.Kind(cut or (Video.Kind.HIGHLIGHTS if highlights else Video.Kind.WHOLE))
        if at is not None and kind != Video.Kind.SHORT:
            raise WolfcastError("--at chooses a short's highlight, so it needs --cut short")
        name = video_name(kind, at or 0)
        target = _target(output, f"wolfcast-{id}-{name}.mp4") if output else None
        revision = revision_to_film(game)  # A mistake should leave no failed job behind.
        if kind == Video.Kind.SHORT:
            highlight_to_film(revision, at or 0)
        subject = f"{id}:{at or 0}" if kind == Video.Kind.SHORT else game
        run_now([kind.value], subject, self.progress_bar)
        revision = revision_to_film(game)
        video = videos_of(revision).get(name)
        if video is None:
            raise WolfcastError("the match changed while its video was rendered: run this again")
        if target:
            try:
                copy_out(video.file, target)
            except OSError as error:
                raise WolfcastError(f"{target} could not be written: {error.strerror}") from error

        live = published_matches().filter(pk=id, live=revision).exists()
        url = url_of("match-video", id, name) if live else None
        place = str(target) if target else location_of(video.file)
        stamps = [
            f"{clock_time(chapter['start'])} {' '.join(chapter['title'].split())}"
            for chapter in video.chapters
        ]
        data = {"id": id, "video": place, "url": url, "duration": video.duration, "stamps": stamps}
        self.report(data, "\n".join([place, url or "(not published)", "", *stamps]))


def _target(output: Path, name: str) -> Path:
    target = output / name if output.is_dir() else output
    if not target.parent.is_dir():
        raise WolfcastError(f"there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise WolfcastError(f"{target} is not an ordinary file")
    return target
