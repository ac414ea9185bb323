from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import read_baseline, read_result
from evalbot.cli.options import Format, FormatOption, OutOption
from evalbot.cli.output import deliver_review
from evalbot.pipeline import compare_stored
from evalbot.report.comment import Place


def compare(
    base: Annotated[Path, typer.Argument(help="The reference: a result folder, file or zip.")],
    head: Annotated[Path, typer.Argument(help="The result to judge.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    # Shared by every command, so scripts may pass it; results hold their own configuration.
    config: Annotated[Path | None, typer.Option("-c", "--config", hidden=True)] = None,
) -> None:
    """Compare two stored results and apply the gate. No bot is called."""
    before, after = read_baseline(base), read_result(head)
    place = Place(base_ref=(before.commit or "main")[:12])
    raise typer.Exit(deliver_review(compare_stored(after, before), place, out, format))
