"""`evalbot report`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.entry import kind_of
from evalbot.archive.store import RESULT, read_baseline, read_result, write_atomically
from evalbot.cli.options import OpenOption, OutOption, browse, speak_as
from evalbot.console import log, print_report
from evalbot.messages import say, speak
from evalbot.pipeline import compare_stored
from evalbot.report.comment import ReportContext, blocks_of
from evalbot.report.data import as_data, as_text
from evalbot.report.document import DETAIL_LEVELS
from evalbot.report.folder import COMMENT, JUNIT, PAGE, SHEET, reports
from evalbot.report.terminal import terminal
from evalbot.report.view import Subject, View
from evalbot.verdict.summary import RunSummary
from evalbot.workspace import reopen


class ReportFormat(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"
    html = "html"
    csv = "csv"
    junit = "junit"


_FILES = {ReportFormat.html: PAGE, ReportFormat.csv: SHEET, ReportFormat.junit: JUNIT}


def report(
    result: Annotated[Path, typer.Argument(help="A result folder, file or zip.")],
    base: Annotated[Path | None, typer.Option(help="Another result to compare it with.")] = None,
    out: OutOption = None,
    format: Annotated[
        ReportFormat | None,
        typer.Option(help="Print this report, and write files only with --out."),
    ] = None,
    # Shared by every command, so scripts may pass it; results hold their own configuration.
    config: Annotated[Path | None, typer.Option("-c", "--config", hidden=True)] = None,
    open_page: OpenOption = False,
) -> None:
    """Rebuild the page, the comment, the CSV and the JUnit file of a stored result."""
    if config:
        speak_as(config)
    subject = compare_stored(read_result(result), read_baseline(base)) if base else reopen(result)
    speak(View.of(subject).say.language)
    context = context_of(subject)
    files = reports(subject, context)
    printed_only = format and not open_page
    if folder := out or (None if printed_only else _beside(result, compared=base is not None)):
        for name, data in files.items():
            write_atomically(folder / name, data)
        log(say("archive.report", path=folder / PAGE))
        if open_page:
            browse(folder / PAGE)
    if format in _FILES:
        typer.echo(files[_FILES[format]], nl=False)
    elif format == ReportFormat.markdown:
        print_report(files[COMMENT].decode().rstrip())
    elif format == ReportFormat.json:
        print_report(as_text(as_data(subject)))
    else:
        level = DETAIL_LEVELS[0 if isinstance(subject, RunSummary) else 1]
        print_report(terminal(blocks_of(subject, context, level)))


def context_of(subject: Subject) -> ReportContext:
    """As much as the results themselves tell of where they were first shown."""
    if isinstance(subject, RunSummary):
        return ReportContext()
    head, base = subject.head, subject.base
    what = (
        "pull_request" if head.pull_request else "drift" if kind_of(head) == "drift" else "change"
    )
    return ReportContext(what, base_ref=(base and base.commit and base.commit[:12]) or "main")


def _beside(result: Path, *, compared: bool) -> Path:
    """A new comparison does not take the place of the reports that a result came with."""
    is_member = result.name == RESULT
    folder = result if result.is_dir() else result.parent if is_member else result.with_suffix("")
    folder = folder.with_name(f"{folder.name}-report") if folder.is_file() else folder
    return folder / "compared" if compared else folder
