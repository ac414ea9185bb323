from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive import shards
from evalbot.archive.store import read_base, read_result
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, OutOption
from evalbot.cli.output import deliver_result, deliver_review, result_folder
from evalbot.report.comment import Place
from evalbot.verdict.comparison import compare


def merge(
    results: Annotated[list[Path], typer.Argument(help="Every shard: folders, files or zips.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Join the shards of one run. Those of `check` are judged together too."""
    head = shards.merge([(str(path), read_result(path)) for path in results])
    base = shards.merge_bases(list(filter(None, map(read_base, results))))
    folder = result_folder(out, config.parent)
    if base is None:
        raise typer.Exit(deliver_result(head, folder, format))
    raise typer.Exit(deliver_review(compare(head, base), Place(), folder, format))
