"""Where a command's result goes: a folder, and stdout in the format that was asked for."""

import datetime
from pathlib import Path

from evalbot.cli.options import Format
from evalbot.console import log, print_report
from evalbot.report.comment import ReportContext, comment, result_blocks, review_blocks
from evalbot.report.data import as_text, comparison_data, summary_data
from evalbot.report.document import DETAIL_LEVELS
from evalbot.report.folder import result_files, review_files, write_folder
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.result import Result
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary

RESULTS = Path(".evalbot", "results")


def own_folder(beside: Path) -> Path:
    """`.evalbot/`, made so that git ignores it."""
    folder = beside / RESULTS.parent
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    return folder


def resumed_folder(out: Path | None, beside: Path) -> Path:
    """By default that of the latest run."""
    results = beside / RESULTS
    return out or max(filter(Path.is_dir, results.glob("*")), default=results)


def result_folder(out: Path | None, beside: Path) -> Path:
    """By default a new dated folder that git ignores, so that no result replaces another."""
    if out:
        return out
    results = own_folder(beside) / RESULTS.name
    results.mkdir(exist_ok=True)
    name = f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d_%H%M%S}"
    names = (results / (f"{name}_{index:03}" if index else name) for index in range(1000))
    return next(each for each in names if not each.exists())


def deliver_result(result: Result, folder: Path, format: Format) -> int:
    alone = RunSummary.of(result)
    write_folder(folder, result_files(alone))
    if format == Format.json:
        print_report(as_text(summary_data(alone.summary, result)))
    else:
        print_report((markdown if format == Format.markdown else terminal)(result_blocks(alone)))
    _close(result, folder, format, complete=alone.complete)
    return 0 if alone.complete else 3


def deliver_review(
    review: ComparedRuns, place: ReportContext, folder: Path | None, format: Format
) -> int:
    if folder:
        write_folder(folder, review_files(review, place))
    if format == Format.json:
        print_report(as_text(comparison_data(review)))
    elif format == Format.markdown:
        print_report(comment(review, place))
    else:
        title, *rest = review_blocks(review, place, DETAIL_LEVELS[1])
        print_report(terminal([title, *rest, title]))  # a terminal is read from its last line
    _close(review.head, folder, format, complete=review.comparison.head.complete)
    return review.comparison.exit_status


def _close(result: Result, folder: Path | None, format: Format, *, complete: bool) -> None:
    if result.stopped:
        log(result.stopped)
    elif format == Format.json and not complete:
        errors = (trace.error for traces in result.traces.values() for trace in traces)
        log(next(filter(None, errors), "Some checks could not be graded."))
    if folder:
        log(f"Results: {folder}")
