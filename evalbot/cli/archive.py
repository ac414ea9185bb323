"""`evalbot archive` and `evalbot history`."""

import datetime
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.branch import open_branch
from evalbot.archive.index import Query, RunIndex, StoredRun, in_folder, opened
from evalbot.archive.store import BASE, RESULT, parse_result, write_atomically
from evalbot.archive.trend import Trend
from evalbot.cli.options import (
    DEFAULT_CONFIG,
    ConfigOption,
    Format,
    FormatOption,
    OpenOption,
    OutOption,
    name_page,
    page_folder,
)
from evalbot.cli.report import context_of
from evalbot.console import log, print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.git import GitError, Repository
from evalbot.github.archives import RemoteRepository
from evalbot.github.job import suite_of
from evalbot.messages import Translator, say, speak
from evalbot.report.data import as_text
from evalbot.report.document import Block
from evalbot.report.folder import FILES, PAGE, reports, write_folder
from evalbot.report.history import (
    HISTORY_PAGE,
    case_blocks,
    case_history_data,
    entry_data,
    history_blocks,
    history_files,
    listing,
    trend_data,
)
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.result import Verdict
from evalbot.suite.load import load_config
from evalbot.verdict.summary import RunSummary
from evalbot.workspace import RESULTS, own_folder

DATE = re.compile(r"\d{4}(-\d\d){0,2}")


def _date(text: str) -> str:
    with suppress(ValueError):
        if not text or (DATE.fullmatch(text) and datetime.date.fromisoformat(f"{text}-01-01"[:10])):
            return text
    raise BadInput(Problem(say("archive.no_date", text=text), say("archive.no_date_fix")))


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
SinceOption = Annotated[str, typer.Option(help="From this day or month.")]
UntilOption = Annotated[str, typer.Option(help="Up to this day or month.")]
DateOption = Annotated[str, typer.Option(help="A day, month or year.")]
PullOption = Annotated[int | None, typer.Option(help="Only the runs of this pull request.")]
CommitOption = Annotated[str, typer.Option(help="Only the runs of this commit, or of its start.")]

archive = typer.Typer(help="List and fetch dated results.", no_args_is_help=True)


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
    query = Query(_date(date), _date(since), _date(until), branch, pr, commit)
    with _open_index(config, source, repo) as index:
        runs = opened(run for run in index.runs if query.admits(run.label))
        wanted = ((run, entry) for run, entry in runs if verdict in (None, entry.verdict))
        found = list(islice(wanted, limit + 1))
    shown = found[:limit]
    if format == Format.json:
        print_report(as_text([entry_data(entry) | {"kept": run.places} for run, entry in shown]))
    elif shown:
        _print([listing(shown, say)], format)
    else:
        log(say("archive.no_match"))
    if found[limit:]:
        log(say("archive.more", limit=limit))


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
    query = Query(_date(date), branch=branch, pull_request=pr, commit=commit)
    with _open_index(config, source, repo) as index:
        run = _chosen(index, _narrowed(query, which, index))
        name, files = run.label.name, run.files(FILES)
    if RESULT not in files:
        raise BadInput(Problem(say("archive.figures_only"), say("archive.figures_only_fix"), name))
    files = _with_reports(files, name)
    folder = out or own_folder(config.parent) / "archive" / re.sub(r"^\.|[^\w.-]", "_", name)
    write_folder(folder, files)
    log(say("archive.fetched", name=name, path=folder / PAGE))
    print_report(str(folder))


def history(
    case: Annotated[str | None, typer.Option(help="Since which commit does it fail?")] = None,
    since: SinceOption = "",
    until: UntilOption = "",
    branch: BranchOption = None,
    limit: Annotated[int, typer.Option(min=1, help="The most runs in the table.")] = 20,
    source: FromOption = None,
    repo: RepoOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    open_page: OpenOption = False,
) -> None:
    """Draw main's critical errors and each criterion over time. --out also writes a page."""
    dates = Query(since=_date(since), until=_date(until))
    with _open_index(config, source, repo) as index:
        query = replace(dates, branch=branch or index.main)
        runs = [run for run in index.runs if run.label.kind != "review"]
        wanted = [run for run in runs if query.admits(run.label)]
        trend = Trend.of(entry for _, entry in opened(wanted))
    if not trend.points:
        raise BadInput(Problem(say("archive.no_whole_run"), say("archive.see_list")))
    latest = trend.points[-1].entry
    if not config.is_file():
        speak(latest.language)
    naming = Translator(names=latest.names)
    if len(wanted) < len(runs) and not (branch or since or until):
        log(say("archive.one_branch", branch=index.main))
    if out := page_folder(out, open_page, "history", config.parent):
        for name, data in history_files(trend, naming).items():
            write_atomically(out / name, data)
        name_page(out / HISTORY_PAGE, open_page)
    of_case = trend.case_history(_known(case, trend)) if case else None
    if format == Format.json:
        print_report(as_text(case_history_data(of_case) if of_case else trend_data(trend)))
    elif of_case:
        _print(case_blocks(of_case, trend, naming), format)
    else:
        _print(history_blocks(trend, naming, limit), format)


def _print(blocks: list[Block], format: Format) -> None:
    print_report(markdown(blocks) if format == Format.markdown else terminal(blocks))


@contextmanager
def _open_index(config: Path, source: str | None, repo: str | None) -> Iterator[RunIndex]:
    """The configuration, if there is one, names the suite and its history branch."""
    if source not in (None, "github", "artifacts", "branch"):
        yield _local(config, source)
        return
    settings = load_config(config) if config.is_file() else None
    checkout = Repository.around(config.parent, os.environ)
    origin = None if repo else _origin(checkout)
    remote = RemoteRepository.find(repo, origin, os.environ)
    branch = settings.archive.branch if settings and source != "artifacts" else None
    url = origin or (remote and remote.git_url)
    if source == "branch" and not branch:
        raise BadInput(Problem(say("archive.no_branch"), say("archive.no_branch_fix"), str(config)))
    if not remote and not (branch and url):
        if source:
            raise BadInput(Problem(say("archive.no_repository"), say("archive.no_repository_fix")))
        yield _local(config, None)
        return
    suite = _suite(config, checkout)
    runs, main = list[StoredRun](), None
    if remote and source != "branch":
        try:
            runs, main = remote.artifacts(suite)
        except CannotEvaluate as error:
            if not branch:
                raise
            log(say("archive.branch_only", why=error))
    with ExitStack() as stack:
        if branch and url:
            environ = {**os.environ, **(remote.git_environment if remote else {})}
            runs += stack.enter_context(open_branch(url, branch, suite, environ)).runs()
        yield RunIndex.of(runs, main)


def _local(config: Path, source: str | None) -> RunIndex:
    folder = config.parent / RESULTS if source in (None, "local") else Path(source or "")
    if not folder.is_dir():
        raise BadInput(Problem(say("archive.no_folder"), say("archive.no_folder_fix"), str(folder)))
    return RunIndex.of(in_folder(folder, suite_of(config, "evalbot.yml")))


def _suite(config: Path, checkout: Repository | None) -> str | None:
    path = config.resolve().relative_to(checkout.root) if checkout else config
    return suite_of(config, path.as_posix())


def _origin(checkout: Repository | None) -> str | None:
    try:
        url = checkout.git("remote", "get-url", "origin") if checkout else None
    except GitError:
        return None
    return str((checkout.root / url).resolve()) if checkout and url and url[0] == "." else url


def _narrowed(query: Query, which: str, index: RunIndex) -> Query:
    if which == "latest":
        return query
    if any(run.label.name == which for run in index.runs):
        return replace(query, name=which)
    if "-" in which and DATE.fullmatch(which):
        return replace(query, date=_date(which))
    if number := re.fullmatch(r"(?i)(?:pr|#)?[ #-]?(\d{1,6})", which):
        return replace(query, pull_request=int(number[1]))
    if re.fullmatch(r"[0-9a-fA-F]{4,64}", which):
        return replace(query, commit=which)
    raise BadInput(Problem(say("archive.unknown", which=which), say("archive.unknown_fix")))


def _chosen(index: RunIndex, query: Query) -> StoredRun:
    """The newest that fits. Main's own run comes before a drift run or a pull request's."""
    fitting = [run for run in index.runs if query.admits(run.label)]
    if query.commit:  # its own run, rather than one of edits that were made after it
        fitting.sort(key=lambda run: run.label.uncommitted)
    if fitting:
        return next((run for run in fitting if index.is_mains(run.label)), fitting[0])
    before = replace(query, date="", until=query.date)
    earlier = next((run.label for run in index.runs if before.admits(run.label)), None)
    fix = say("archive.earlier", date=earlier.date) if earlier else say("archive.no_match_fix")
    raise BadInput(Problem(say("archive.no_match"), fix))


def _with_reports(files: dict[str, bytes], name: str) -> dict[str, bytes]:
    """Also makes sure, before anything is written, that the results can be read."""
    head = parse_result(files[RESULT], name)
    if PAGE in files:
        return files
    subject = (
        regrade(head, parse_result(files[BASE], name)) if BASE in files else RunSummary.of(head)
    )
    return reports(subject, context_of(subject)) | files


def _known(case: str, trend: Trend) -> str:
    if any(case in point.entry.cases for point in trend.points):
        return case
    near = get_close_matches(case, trend.points[-1].entry.cases, 1)
    fix = say("common.did_you_mean", name=near[0]) if near else say("archive.no_case_fix")
    raise BadInput(Problem(say("archive.no_case", case=case), fix))
