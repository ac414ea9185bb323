"""A progress bar, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[bool], None]]:
    """Gives a function to call after each trial, with whether the bot failed."""
    if not sys.stderr.isatty():
        yield lambda failed: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = ("{task.description}", bars.BarColumn(), bars.MofNCompleteColumn())
    times = (bars.TimeElapsedColumn(), "[red]{task.fields[errors]}")
    with bars.Progress(*columns, *times, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total, errors="")
        errors = 0

        def advance(failed: bool) -> None:
            nonlocal errors
            errors += failed
            bar.update(task, advance=1, errors=f"{errors} unanswered" if errors else "")

        yield advance
