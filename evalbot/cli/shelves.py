"""Where `archive` and `history` look for results, and the options that narrow them."""

import datetime
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.branch import open_branch
from evalbot.archive.shelf import Kept, Shelf, in_folder
from evalbot.cli.output import RESULTS
from evalbot.console import tell
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.git import GitError, Repository
from evalbot.github.archives import Hub
from evalbot.github.identity import identify
from evalbot.suite.load import load_config

DATE = re.compile(r"\d{4}(-\d\d){0,2}")


def checked_date(text: str) -> str:
    with suppress(ValueError):
        if not text or (DATE.fullmatch(text) and datetime.date.fromisoformat(f"{text}-01-01"[:10])):
            return text
    raise BadInput(Problem(f"`{text}` is not a date.", "Write 2026-03-02, 2026-03 or 2026."))


FromOption = Annotated[
    str | None,
    typer.Option(
        "--from",
        help="A folder of results, `local` (.evalbot/results), `artifacts`, `branch`, or `github` "
        "for both. By default GitHub if the repository is there, else `local`.",
    ),
]
RepoOption = Annotated[str | None, typer.Option(help="OWNER/NAME. By default, that of `origin`.")]
BranchOption = Annotated[str | None, typer.Option(help="Only the runs of this branch.")]
SinceOption = Annotated[str, typer.Option(help="From this day or month.", callback=checked_date)]
UntilOption = Annotated[str, typer.Option(help="Up to this day or month.", callback=checked_date)]


@contextmanager
def open_shelf(config: Path, source: str | None, repo: str | None) -> Iterator[Shelf]:
    """The configuration, if there is one, names the suite and its history branch."""
    if source not in (None, "github", "artifacts", "branch"):
        yield _local(config, source)
        return
    settings = load_config(config) if config.is_file() else None
    checkout = Repository.around(config.parent)
    origin = None if repo else _origin(checkout)
    hub = Hub.find(repo, origin, os.environ)
    branch = settings.archive.branch if settings and source != "artifacts" else None
    url = origin or (hub and hub.git_url)
    if source == "branch" and not branch:
        fix = "Run this beside a configuration that sets `archive.branch`."
        raise BadInput(Problem("No history branch is configured.", fix, str(config)))
    if not hub and not (branch and url):
        if source:
            raise BadInput(Problem("No repository on GitHub was found.", "Give --repo OWNER/NAME."))
        yield _local(config, None)
        return
    suite = _suite(config, checkout)
    runs, main = list[Kept](), None
    if hub and source != "branch":
        try:
            runs, main = hub.artifacts(suite)
        except CannotEvaluate as error:
            if not branch:
                raise
            tell(f"{error} Only the history branch is read.")
    with ExitStack() as stack:
        if branch and url:
            environment = hub.git_environment if hub else {}
            runs += stack.enter_context(open_branch(url, branch, suite, environment)).runs()
        yield Shelf.of(runs, main)


def _local(config: Path, source: str | None) -> Shelf:
    folder = config.parent / RESULTS if source in (None, "local") else Path(source or "")
    if not folder.is_dir():
        fix = "Give --from a folder of results, or --repo OWNER/NAME; `evalbot run` makes one."
        raise BadInput(Problem("There is no such folder.", fix, str(folder)))
    return Shelf.of(in_folder(folder, identify(config, "evalbot.yml").suite))


def _suite(config: Path, checkout: Repository | None) -> str | None:
    path = config.resolve().relative_to(checkout.root) if checkout else config
    return identify(config, path.as_posix()).suite


def _origin(checkout: Repository | None) -> str | None:
    try:
        url = checkout.git("remote", "get-url", "origin") if checkout else None
    except GitError:
        return None
    return str((checkout.root / url).resolve()) if checkout and url and url[0] == "." else url
