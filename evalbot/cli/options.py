"""Options that several commands share."""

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
