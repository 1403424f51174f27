"""Write games to a folder, as tables, logs and the data package that describes them."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import QuerySet

from arena.presentation.data.debates import rows_in_debate
from arena.presentation.data.log_rows import rows_in
from arena.presentation.data.rows import Row, batches
from arena.presentation.data.schema import TABLES, Table, data_package
from arena.presentation.spreadsheets import ENCODING, write_csv
from arena.publishing.queries import published_matches
from games.core.errors import WolfcastError
from games.models import Game
from games.queries.filtered import filtered_games
from games.queries.standings import Filters
from games.work import Work


@dataclass(slots=True)
class Export:
    # By table.
    rows: dict[str, int] = field(default_factory=lambda: {table.name: 0 for table in TABLES})
    # The private games, by the reason.
    left_out: Counter[str] = field(default_factory=Counter)


def export_data(
    folder: Path, filters: Filters, work: Work, *, kind: str = "", private: bool = False
) -> Export:
    """The files appear only once all are whole, so a stopped export is not taken for the data."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WolfcastError(f"{folder} is in the way: name a new folder, or an empty one")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=folder) as scratch:
        export = _write(Path(scratch), filtered_games(filters, kind), work, private)
        given = asdict(filters) | {"kind": kind}
        package = data_package({name: value for name, value in given.items() if value})
        Path(scratch, "datapackage.json").write_text(json.dumps(package, indent=2) + "\n", "utf-8")
        for path in list(Path(scratch).iterdir()):
            path.rename(folder / path.name)
    return export


def _write(folder: Path, games: QuerySet[Game], work: Work, private: bool) -> Export:
    export, total = Export(), games.count()
    (folder / "logs").mkdir()
    with ExitStack() as stack:
        files = {}
        for table in TABLES:
            file = (folder / table.path).open("w", encoding=ENCODING, newline="")
            files[table.name] = stack.enter_context(file)
            write_csv(file, [table.header])

        def add(parts: Iterable[tuple[Table, Iterable[Row]]]) -> None:
            for table, rows in parts:
                cells = map(itemgetter(*table.header), rows)
                export.rows[table.name] += write_csv(files[table.name], cells)

        for batch in batches(games):
            ids = [game["game"] for game in batch.games if private or not game["private"]]
            export.left_out.update(g["private"] for g in batch.games if g["game"] not in ids)
            add(batch.rows(ids))
            for game_id in ids:
                document, rows = _contents(game_id, private)
                (folder / "logs" / f"{game_id}.json").write_text(document, "utf-8")
                add(rows)
            work.progress(export.rows["games"] + export.left_out.total(), total)
    return export


def _contents(game_id: str, private: bool) -> tuple[str, Iterable[tuple[Table, Iterable[Row]]]]:
    """A game's log as it may be passed on, and the rows that come from it."""
    game = Game.objects.select_related("sealed").get(pk=game_id)
    if not game.is_debate:
        return game.log_document, rows_in(game_id, game.log)
    released = published_matches().filter(pk=game_id, live__evidence_released=True)
    shown = game.debate if private or released.exists() else game.debate.without_evidence()
    return shown.model_dump_json(), rows_in_debate(game_id, game.debate, shown)
