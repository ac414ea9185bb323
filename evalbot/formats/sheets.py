"""Rows in and rows out, for any table that people open in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.number_formats import Formatted
from evalbot.formats.text import decode, display_path, encoding_of, read_bytes
from evalbot.messages import Language, say

Cell = str | Formatted

Score = Callable[[list[str]], int]
"""How much a row looks like the header: 0 if it cannot be."""

UNCOMPUTED = "#UNCOMPUTED!"
"""Stands for a formula that a program wrote, and that no spreadsheet has worked out yet."""

TOP = 50
"""A header is looked for in so many rows."""

# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')

_FLAGS = {
    **dict.fromkeys(("yes", "y", "oui", "o", "x", "1", "true", "vrai", "✓", "✔", "✅", "☑"), True),
    **dict.fromkeys(("no", "n", "non", "0", "false", "faux"), False),
}


@dataclass(frozen=True, slots=True)
class SheetRow:
    number: int
    """In a text file, the line where it starts."""
    cells: list[Cell]
    position: int
    """Its number in a spreadsheet, where a cell of several lines is still one row."""

    def texts(self, language: Language = "en") -> list[str]:
        return [cell if isinstance(cell, str) else cell.shown(language) for cell in self.cells]


@dataclass(frozen=True)
class RawSheet:
    rows: list[SheetRow]
    """Without the empty ones."""
    name: str = ""
    """In a workbook."""
    separator: str = ""
    """In a text file."""
    hidden: bool = False


def add_row(rows: list[SheetRow], row: SheetRow, file: str) -> None:
    """Unless it is empty. Formatting alone can stretch a row over thousands of blank cells."""
    if not any(row.cells):
        return
    if any(row.cells[limits.COLUMNS :]):
        cause = say("sheets.too_many_columns", most=limits.COLUMNS)
        raise BadInput(Problem(cause, say("sheets.delete_unused"), file, row.number))
    if len(rows) > limits.CASES:
        cause = say("sheets.too_many_rows", most=limits.CASES)
        raise BadInput(Problem(cause, say("files.split"), file))
    del row.cells[limits.COLUMNS :]
    rows.append(row)


def read_delimited(text: str, file: str, score: Score) -> RawSheet:
    """The separator is the one under which a row looks most like the header."""
    top = text[: min(200_000, csv.field_size_limit())]

    def best_score(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(top), delimiter=separator, skipinitialspace=True)
        rows = list(filter(any, reader))
        # A lone column scores the same with any separator: take one that does not cut it.
        best = max(map(score, rows[:TOP]), default=0)
        return best, -max(map(len, rows)) if best else 0

    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max("\t,;|" if file.lower().endswith(".tsv") else ",;\t|", key=best_score)
    first = 0 if declared else 1  # a spreadsheet does not show the line of `sep=`
    if separator == "\t":
        with suppress(BadInput):
            return _sheet(text, file, separator, first, quoted=True)
    # Google Sheets quotes nothing in TSV, so that a cell may well start with a quote.
    return _sheet(text, file, separator, first, quoted=separator != "\t")


def delimited_bytes(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    # Numbers stay bare. Quoted text stays in one cell whatever separator the reader expects.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", "replace")


def _sheet(text: str, file: str, separator: str, first: int, *, quoted: bool) -> RawSheet:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[SheetRow] = []
    line = 1
    try:
        for position, cells in enumerate(reader, first):
            add_row(rows, SheetRow(line, [_restored(c.strip()) for c in cells], position), file)
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = say("sheets.long_cell", most=csv.field_size_limit())
            raise BadInput(Problem(cause, say("sheets.long_cell_fix"), file, line)) from None
        cause = say("sheets.open_quote")
        fix = say("sheets.open_quote_fix")
        raise BadInput(Problem(cause, fix, file, line)) from None
    return RawSheet(rows, separator=separator)


def _restored(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    kept = cell.startswith("=") and _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def _defused(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return ("'" if _FORMULA.match(cell) else "") + cell.replace("\0", "\ufffd")


def sheet_bytes(rows: Iterable[Sequence[object]], suffix: str, separator: str = ",") -> bytes:
    """The first row is the header. Text stays text, and never becomes a formula."""
    if suffix.lower() == ".xlsx":
        from evalbot.formats.workbook import workbook_bytes

        return workbook_bytes(rows)
    return delimited_bytes(rows, "\t" if suffix.lower() == ".tsv" else separator)


def read_records(
    path: Path, required: Sequence[str], encoding: str | None = None
) -> list[tuple[int, dict[str, str]]]:
    """Each row's number and its cells by `fold`ed header, from every sheet that has `required`."""
    wanted = set(map(fold, required))

    def score(cells: list[str]) -> int:
        return int(wanted <= set(map(fold, cells)))

    grids = read_grids(path, score, encoding)
    tables = [grid.rows[at:] for grid in grids if (at := header_index(grid, score)) is not None]
    if not tables:
        cause = say("sheets.no_header", names=", ".join(f"`{name}`" for name in required))
        raise BadInput(Problem(cause, say("sheets.no_header_fix"), display_path(path)))
    records = []
    for first, *rows in tables:
        header = [fold(name) for name in first.texts()]
        for row in rows:
            cells = dict(zip(header, row.texts(), strict=False))
            records.append((row.number, dict.fromkeys(header, "") | cells))
    return records


def read_grids(path: Path, score: Score, encoding: str | None = None) -> list[RawSheet]:
    data, file = read_bytes(path), display_path(path)
    if path.suffix.lower() in (".xlsx", ".xlsm") or data.startswith(b"PK\x03\x04"):
        from evalbot.formats.workbook import read_workbook

        return read_workbook(data, file)
    return [read_delimited(decode(data, file, encoding), file, score)]


def with_cell(
    data: bytes, grid: RawSheet, row: int, column: int, text: str, encoding: str | None
) -> bytes:
    """The same file but for one cell, in the row of that number. Columns count from 0."""
    if not grid.separator:
        from evalbot.formats.workbook import workbook_with

        return workbook_with(data, grid.name, row, column + 1, text)
    encoding = encoding_of(data, "", encoding)
    lines = io.StringIO(data.decode(encoding), newline="").readlines()
    reader = csv.reader(lines[row - 1 :], delimiter=grid.separator, skipinitialspace=True)
    cells: list[object] = list(next(reader))
    cells += [""] * (column + 1 - len(cells))
    cells[column] = _defused(text)
    own, out = slice(row - 1, row - 1 + reader.line_num), io.StringIO()
    quoting = csv.QUOTE_ALL if lines[row - 1].startswith('"') else csv.QUOTE_MINIMAL
    csv.writer(out, delimiter=grid.separator, quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    last = lines[own][-1]
    lines[own] = [out.getvalue().removesuffix("\r\n") + last[len(last.rstrip("\r\n")) :]]
    return "".join(lines).encode(encoding)


def header_index(grid: RawSheet, score: Score) -> int | None:
    """A title, a date or instructions may stand above the header."""
    scores = [score(row.texts()) for row in grid.rows[:TOP]]
    return scores.index(max(scores)) if any(scores) else None


def fold(name: str) -> str:
    """`Réponse attendue (FR) :` and `reponseAttendue` both give `reponse_attendue`."""
    bare = re.sub(r"(?<=\S)\s*\([^()]*\)|[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", bare).casefold()
    return "_".join(re.findall(r"[^\W_]+", words))


def flag(cell: str) -> bool | None:
    """`None` if the cell says neither yes nor no."""
    return _FLAGS.get(unicodedata.normalize("NFKC", cell).strip(" .\ufe0f").casefold())
