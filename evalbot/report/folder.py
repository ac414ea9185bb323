"""The files of a result folder, which are also those of an artifact."""

from collections.abc import Mapping
from pathlib import Path

from evalbot.archive.store import BASE, RESULT, result_bytes, write_atomically
from evalbot.report.comment import ReportContext, comment, result_blocks
from evalbot.report.data import as_text, comparison_data
from evalbot.report.junit import junit
from evalbot.report.markdown import markdown
from evalbot.report.page import page
from evalbot.report.rows import Grid
from evalbot.report.sheet import sheet
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary

COMMENT = "comment.md"
COMPARISON = "comparison.json"
PAGE = "report.html"
SHEET = "report.csv"
JUNIT = "junit.xml"
FILES = (RESULT, BASE, COMMENT, COMPARISON, PAGE, SHEET, JUNIT)


def review_files(review: ComparedRuns, place: ReportContext) -> dict[str, bytes]:
    base = {BASE: result_bytes(review.base)} if review.base else {}
    return {RESULT: result_bytes(review.head), **base, **reports(review, place)}


def result_files(alone: RunSummary) -> dict[str, bytes]:
    return {RESULT: result_bytes(alone.result), **reports(alone, ReportContext())}


def reports(subject: ComparedRuns | RunSummary, place: ReportContext) -> dict[str, bytes]:
    """Every file that can be made again from the stored results."""
    if isinstance(subject, RunSummary):
        texts = {COMMENT: markdown(result_blocks(subject))}
    else:
        texts = {
            COMMENT: comment(subject, place, limit=10**7),
            COMPARISON: as_text(comparison_data(subject)),
        }
    grid = Grid.of(subject)
    return {name: f"{text}\n".encode() for name, text in texts.items()} | {
        PAGE: page(subject, grid, place),
        SHEET: sheet(grid),
        JUNIT: junit(subject, grid),
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_atomically(folder / name, data)
    # An earlier review in this folder must not pass for part of this result.
    for name in {BASE, COMPARISON} - files.keys():
        (folder / name).unlink(missing_ok=True)
