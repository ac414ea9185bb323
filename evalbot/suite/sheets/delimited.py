"""CSV and TSV, with whichever separator the spreadsheet's language gave them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from evalbot.errors import BadInput, Problem
from evalbot.suite import limits
from evalbot.suite.sheets.grid import Grid, Row, add_row

TOP = 50
"""A header is looked for in so many rows."""

# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read_delimited(text: str, file: str, score: Callable[[list[str]], int]) -> Grid:
    """The separator is the one under which a row looks most like the header."""
    csv.field_size_limit(limits.FILE_MB * 2**20)

    def best_score(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
        rows = list(filter(any, reader))
        # A lone column scores the same with any separator: take one that does not cut it.
        best = max(map(score, rows[:TOP]), default=0)
        return best, -max(map(len, rows)) if best else 0

    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max("\t,;|" if file.lower().endswith(".tsv") else ",;\t|", key=best_score)
    if separator == "\t":
        with suppress(BadInput):
            return Grid(_rows(text, file, separator, quoted=True), separator=separator)
    # Google Sheets quotes nothing in TSV, so that a cell may well start with a quote.
    return Grid(_rows(text, file, separator, quoted=separator != "\t"), separator=separator)


def delimited_bytes(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    # Numbers stay bare. Quoted text stays in one cell whatever separator the reader expects.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(list(_defused(row)) for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _rows(text: str, file: str, separator: str, *, quoted: bool) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            add_row(rows, line, [_restored(cell.strip()) for cell in cells], file)
            line = reader.line_num + 1
    except csv.Error:
        cause = "A quote opens a cell of this row, and does not close at the end of that cell."
        fix = 'Put the whole cell in quotes, and double each quote inside it: "a ""b"" c".'
        raise BadInput(Problem(cause, fix, file, line)) from None
    return rows


def _restored(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    kept = cell.startswith("=") and _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def _defused(row: Sequence[object]) -> Iterator[object]:
    for cell in row:
        if isinstance(cell, str):
            yield ("'" if _FORMULA.match(cell) else "") + cell.replace("\0", "\ufffd")
        else:
            yield cell
