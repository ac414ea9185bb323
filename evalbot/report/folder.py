"""The files of a result folder, which are also those of an artifact."""

from collections.abc import Mapping
from pathlib import Path

from evalbot.archive.store import BASE, RESULT, result_bytes, write_atomically
from evalbot.report.comment import Place, comment, result_blocks
from evalbot.report.data import as_text, comparison_data
from evalbot.report.markdown import markdown
from evalbot.verdict.comparison import Review
from evalbot.verdict.summary import Alone

COMMENT = "comment.md"
COMPARISON = "comparison.json"


def review_files(review: Review, place: Place) -> dict[str, bytes]:
    files = {RESULT: result_bytes(review.head)}
    if review.base:
        files[BASE] = result_bytes(review.base)
    files[COMMENT] = f"{comment(review, place, limit=10**7)}\n".encode()
    files[COMPARISON] = f"{as_text(comparison_data(review))}\n".encode()
    return files


def result_files(alone: Alone) -> dict[str, bytes]:
    return {
        RESULT: result_bytes(alone.result),
        COMMENT: f"{markdown(result_blocks(alone))}\n".encode(),
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_atomically(folder / name, data)
    # An earlier review in this folder must not pass for part of this result.
    for name in {BASE, COMPARISON} - files.keys():
        (folder / name).unlink(missing_ok=True)
