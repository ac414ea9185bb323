"""Options that several commands share."""

import os
import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from evalbot.console import log
from evalbot.messages import say, speak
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
OpenOption = Annotated[bool, typer.Option("--open", help="Open the page in a browser.")]


def page_folder(out: Path | None, open_page: bool, name: str, beside: Path = Path()) -> Path | None:
    """For a command that writes only with `--out`: a page must be somewhere to be opened."""
    from evalbot.workspace import own_folder  # slow to import, and few commands need it

    return out or (own_folder(beside) / name if open_page else None)


def name_page(page: Path, open_page: bool) -> None:
    log(say("workspace.page", page=page))
    if open_page:
        browse(page)


def browse(page: Path) -> None:
    import webbrowser

    # A browser inherits stdout, where what it prints would spoil the report.
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        opened = webbrowser.open(page.resolve().as_uri())
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)
    if not opened:
        log(say("workspace.no_browser", page=page.resolve()))


def name_results(folder: Path) -> None:
    log(f"Results: {folder}")  # scripts read this line, so it is the same in every language


def fenced(text: str, format: Format) -> str:
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text
