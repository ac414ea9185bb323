"""`evalbot archive list` and `evalbot archive get`."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.entry import Entry
from evalbot.archive.shelf import Kept, Query, Shelf, opened
from evalbot.archive.store import BASE, RESULT, parse_result
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, OutOption
from evalbot.cli.output import own_folder
from evalbot.cli.report import place_of
from evalbot.cli.shelves import (
    DATE,
    BranchOption,
    FromOption,
    RepoOption,
    SinceOption,
    UntilOption,
    checked_date,
    open_shelf,
)
from evalbot.console import show, tell
from evalbot.errors import BadInput, Problem
from evalbot.report.chart import count_of, figure
from evalbot.report.data import as_text
from evalbot.report.document import Table
from evalbot.report.folder import FILES, PAGE, reports, write_folder
from evalbot.report.history import entry_data
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.result import Verdict
from evalbot.verdict.comparison import compare
from evalbot.verdict.summary import Alone

archive = typer.Typer(help="List and fetch dated results.", no_args_is_help=True)

DateOption = Annotated[str, typer.Option(help="A day, month or year.", callback=checked_date)]
PullOption = Annotated[int | None, typer.Option(help="Only the runs of this pull request.")]
CommitOption = Annotated[str, typer.Option(help="Only the runs of this commit, or of its start.")]


@archive.command("list")
def list_runs(
    date: DateOption = "",
    since: SinceOption = "",
    until: UntilOption = "",
    branch: BranchOption = None,
    pr: PullOption = None,
    commit: CommitOption = "",
    verdict: Annotated[Verdict | None, typer.Option(help="Only the runs that ended so.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most runs to show.")] = 30,
    source: FromOption = None,
    repo: RepoOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
    format: FormatOption = Format.text,
) -> None:
    """List stored results, newest first."""
    query = Query(date, since, until, branch, pr, commit)
    with open_shelf(config, source, repo) as shelf:
        runs = opened(run for run in shelf.runs if query.admits(run.label))
        found = list(
            islice((each for each in runs if verdict in (None, each[1].verdict)), limit + 1)
        )
    shown = found[:limit]
    if format == Format.json:
        show(as_text([entry_data(entry) | {"kept": run.places} for run, entry in shown]))
    elif shown:
        header = ["Result", "Date", "Of", "Commit", "Verdict", "Critical", "Resolved", "Kept"]
        table = Table(header, [_row(*each) for each in shown])
        show((markdown if format == Format.markdown else terminal)([table]))
    else:
        tell("No result matches.")
    if found[limit:]:
        tell(f"There are more than {limit}: raise --limit, or narrow the dates.")


@archive.command()
def get(
    which: Annotated[
        str, typer.Argument(help="`latest`, a day or month, a commit, `pr12`, or a result's name.")
    ] = "latest",
    date: DateOption = "",
    branch: BranchOption = None,
    pr: PullOption = None,
    commit: CommitOption = "",
    out: OutOption = None,
    source: FromOption = None,
    repo: RepoOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Fetch one result, and print the folder that holds it."""
    query = Query(date, branch=branch, pull_request=pr, commit=commit)
    with open_shelf(config, source, repo) as shelf:
        run = _chosen(shelf, _narrowed(query, which, shelf))
        name, files = run.label.name, run.files(FILES)
    if RESULT not in files:
        cause = "Only this run's figures were kept, as `archive.traces: false` asks."
        raise BadInput(Problem(cause, "`evalbot history` shows them.", name))
    files = _with_reports(files, name)
    folder = out or _default_folder(config, name)
    write_folder(folder, files)
    tell(f"{name}: open {folder / PAGE}")
    show(str(folder))


def _row(run: Kept, entry: Entry) -> list[str]:
    of = f"#{entry.pull_request}" if entry.pull_request else entry.branch or "–"
    remarks = ["(drift)"] * (entry.kind == "drift") + ["(partial)"] * entry.partial
    return [
        entry.name,
        f"{entry.date:%Y-%m-%d %H:%M}",
        " ".join([of, *remarks]),
        (entry.commit or "–")[:7],
        entry.verdict,
        *(figure(count_of(entry, name)) for name in ("critical", "resolution")),
        "+".join(run.places),
    ]


def _narrowed(query: Query, which: str, shelf: Shelf) -> Query:
    if which == "latest":
        return query
    if any(run.label.name == which for run in shelf.runs):
        return replace(query, name=which)
    if "-" in which and DATE.fullmatch(which):
        return replace(query, date=checked_date(which))
    if number := re.fullmatch(r"(?i)(?:pr|#)?[ #-]?(\d{1,6})", which):
        return replace(query, pull_request=int(number[1]))
    if re.fullmatch(r"[0-9a-fA-F]{4,64}", which):
        return replace(query, commit=which)
    fix = "Give `latest`, 2026-03-02, a commit, pr12, or a name from `evalbot archive list`."
    raise BadInput(Problem(f"`{which}` names no result.", fix))


def _chosen(shelf: Shelf, query: Query) -> Kept:
    """The newest that fits. Main's own run comes before a drift run or a pull request's."""
    fitting = [run for run in shelf.runs if query.admits(run.label)]
    if fitting:
        return next((run for run in fitting if shelf.is_mains(run.label)), fitting[0])
    before = replace(query, date="", until=query.date)
    earlier = next((run.label for run in shelf.runs if before.admits(run.label)), None)
    fix = (
        f"The last one before is of {earlier.date:%Y-%m-%d}."
        if earlier
        else "`evalbot archive list` shows what is kept; `archive.branch` outlasts the artifacts."
    )
    raise BadInput(Problem("No result matches.", fix))


def _with_reports(files: dict[str, bytes], name: str) -> dict[str, bytes]:
    """Also makes sure, before anything is written, that the results can be read."""
    head = parse_result(files[RESULT], name)
    if PAGE in files:
        return files
    subject = compare(head, parse_result(files[BASE], name)) if BASE in files else Alone.of(head)
    return reports(subject, place_of(subject)) | files


def _default_folder(config: Path, name: str) -> Path:
    return own_folder(config.parent) / "archive" / re.sub(r"^\.|[^\w.-]", "_", name)
