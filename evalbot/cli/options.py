"""Options that several commands share."""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from evalbot.messages import speak
from evalbot.suite.language import language_in

DEFAULT_CONFIG = Path("evalbot.yml")


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


def speak_as(config: Path) -> Path:
    speak(language_in(config, os.environ))
    return config


ConfigOption = Annotated[
    Path, typer.Option("-c", "--config", help="The configuration file.", callback=speak_as)
]
OutOption = Annotated[Path | None, typer.Option("--out", help="The folder to write.")]
FormatOption = Annotated[Format, typer.Option("--format", help="What to print.")]


def fenced(text: str, format: Format) -> str:
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text
