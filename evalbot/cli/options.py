"""Options that several commands share."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_CONFIG = Path("evalbot.yml")


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


ConfigOption = Annotated[Path, typer.Option("-c", "--config", help="The configuration file.")]
OutOption = Annotated[Path | None, typer.Option("--out", help="The folder to write.")]
FormatOption = Annotated[Format, typer.Option("--format", help="What to print.")]


def fenced(text: str, format: Format) -> str:
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text
