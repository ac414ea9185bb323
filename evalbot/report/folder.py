"""The files of a result folder, which are also those of an artifact."""

from collections.abc import Mapping
from pathlib import Path

from evalbot.archive.store import BASE, RESULT, result_bytes, write_atomically
from evalbot.report.comment import ReportContext, comment
from evalbot.report.data import as_text, comparison_data
from evalbot.report.junit import junit
from evalbot.report.page import page
from evalbot.report.rows import Grid
from evalbot.report.sheet import sheet
from evalbot.report.view import Subject
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary

COMMENT = "comment.md"
COMPARISON = "comparison.json"
PAGE = "report.html"
SHEET = "report.csv"
JUNIT = "junit.xml"
FILES = (RESULT, BASE, COMMENT, COMPARISON, PAGE, SHEET, JUNIT)


def review_files(runs: ComparedRuns, context: ReportContext) -> dict[str, bytes]:
    base = {BASE: result_bytes(runs.base)} if runs.base else {}
    return {RESULT: result_bytes(runs.head), **base, **reports(runs, context)}


def result_files(run: RunSummary) -> dict[str, bytes]:
    return {RESULT: result_bytes(run.result), **reports(run, ReportContext())}


def reports(subject: Subject, context: ReportContext) -> dict[str, bytes]:
    """Every file that can be made again from the stored results."""
    texts = {COMMENT: comment(subject, context, limit=10**7)}
    if isinstance(subject, ComparedRuns):
        texts[COMPARISON] = as_text(comparison_data(subject))
    grid = Grid.of(subject)
    return {name: f"{text}\n".encode() for name, text in texts.items()} | {
        PAGE: page(subject, grid, context),
        SHEET: sheet(grid),
        JUNIT: junit(subject, grid),
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_atomically(folder / name, data)
    # An earlier comparison in this folder must not pass for part of this result.
    for name in {BASE, COMPARISON} - files.keys():
        (folder / name).unlink(missing_ok=True)
