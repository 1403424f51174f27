from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, whole_number
from arena.management.filters import slug_named
from arena.management.rounds import round_document
from arena.presentation.language import in_language
from arena.presentation.rounds.files import design_of, markdown_of, picture_of
from games.core.errors import WolfcastError
from games.core.languages import DEFAULT_LANGUAGE, LANGUAGES, Language
from games.core.records import printable
from games.models import Round, Tournament
from games.werewolf.tournaments.spec import MAX_GAMES


class Command(WolfcastCommand):
    help = "Print the report of a tournament's round as Markdown. It calls no model."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tournament", metavar="TOURNAMENT", help="its name")
        parser.add_argument(
            "--round", type=whole_number(1, MAX_GAMES), metavar="N", help="default: the last"
        )
        parser.add_argument(
            "--language", choices=LANGUAGES, default=DEFAULT_LANGUAGE, help="of the report"
        )
        parser.add_argument(
            "--picture", type=Path, metavar="FILE.jpg", help="also write the table as a picture"
        )
        self.add_json_argument(parser)

    def handle(
        self, *, tournament: str, language: Language, picture: Path | None, **options: Any
    ) -> None:
        rounds = Round.objects.filter(
            tournament__slug=slug_named(Tournament, printable(tournament))
        )
        ended = (rounds.filter(number=options["round"]) if options["round"] else rounds).last()
        if ended is None and (count := rounds.count()):
            raise WolfcastError(f"there is no round {options['round']}; the last is {count}")
        if ended is None:
            raise WolfcastError(
                f"no round of {tournament!r} has ended: `wolfcast tournament FILE` goes on with it"
            )
        with in_language(language):
            text = markdown_of(ended)
            if picture:
                try:
                    picture.write_bytes(picture_of(design_of(ended)))
                except OSError as error:
                    raise WolfcastError(f"cannot write {picture}: {error.strerror}") from error
        self.report(round_document(ended) | {"markdown": text}, text.rstrip())
