"""Showing on standard error how far a long command has come."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ladder_app.cli.common import console
from ladder_core.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere a line at the start of each stage and at each quarter."""
    errors = console(stderr=True)
    lock = threading.Lock()
    if not errors.is_terminal:
        said: dict[str, int] = {}

        def say(stage: str, done: int, total: int) -> None:
            quarter = 4 * done // total if total >= 40 else 0
            with lock:
                if quarter > said.get(stage, -1):
                    said[stage] = quarter
                    errors.print(f"{stage}: {done} of {total}" if quarter else f"{stage}…")

        yield say
        return

    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        tasks: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int) -> None:
            with lock:
                if stage not in tasks:
                    for task in tasks.values():
                        bar.update(task, visible=False)
                    tasks[stage] = bar.add_task(stage)
                bar.update(tasks[stage], completed=done, total=total, visible=True)

        yield show
