"""A command's progress, on a terminal or in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from games.work import Work


@contextmanager
def shown_work(console: Console, say: Callable[[str], None], label: str) -> Iterator[Work]:
    columns = TextColumn(label, markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as bar:
        yield _ShownWork(say, bar, label)


class _ShownWork(Work):
    def __init__(self, say: Callable[[str], None], bar: Progress, label: str) -> None:
        self._say, self._bar, self._label = say, bar, label
        self._task = bar.add_task(label, total=None)
        self._tenths_shown = 0

    def progress(self, done: float, total: float | None) -> None:
        self._bar.update(self._task, completed=done, total=total)
        # A file or a pipe cannot redraw a bar, so slow work writes a line now and then.
        if self._bar.disable and total and (self._bar.tasks[0].elapsed or 0) > 2:
            tenths = int(10 * done / total)
            if tenths > self._tenths_shown:
                self._tenths_shown = tenths
                self._say(f"{self._label} [{'#' * tenths:<10}] {done / total:.0%}")

    def note(self, message: str) -> None:
        self._say(message)
