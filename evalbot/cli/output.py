"""Where a command's result goes: a folder, and stdout in the format that was asked for."""

from pathlib import Path

from evalbot import workspace
from evalbot.cli.options import Format
from evalbot.console import log, print_report
from evalbot.errors import CannotEvaluate
from evalbot.report.comment import ReportContext, blocks_of, comment
from evalbot.report.data import as_data, as_text
from evalbot.report.document import DETAIL_LEVELS
from evalbot.report.terminal import terminal
from evalbot.report.view import Subject
from evalbot.verdict.summary import RunSummary


def deliver(subject: Subject, context: ReportContext, folder: Path | None, format: Format) -> int:
    """Returns the exit status. The verdict is printed even if the folder cannot be written."""
    if isinstance(subject, RunSummary):
        result, complete = subject.result, subject.complete
        status = 0 if complete else CannotEvaluate.status
    else:
        result, complete = subject.head, subject.comparison.head.complete
        status = subject.comparison.exit_status
    where = folder and f"Results: {folder}"
    try:
        if folder:
            workspace.save(subject, context, folder)
    except CannotEvaluate as error:
        where, status = str(error), status or error.status
    print_report(_text(subject, context, format))
    if result.stopped:
        log(result.stopped)
    elif format == Format.json and not complete:
        errors = (trace.error for traces in result.traces.values() for trace in traces)
        log(next(filter(None, errors), "Some checks could not be graded."))
    if where:
        log(where)
    return status


def _text(subject: Subject, context: ReportContext, format: Format) -> str:
    if format == Format.json:
        return as_text(as_data(subject))
    if format == Format.markdown:
        return comment(subject, context)
    if isinstance(subject, RunSummary):
        return terminal(blocks_of(subject, context, DETAIL_LEVELS[0]))
    title, *rest = blocks_of(subject, context, DETAIL_LEVELS[1])
    return terminal([title, *rest, title])  # a terminal is read from its last line
