"""Rows in and rows out, for any table that people open in a spreadsheet."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.suite.sheets.delimited import TOP, delimited_bytes, read_delimited
from evalbot.suite.sheets.grid import Grid
from evalbot.suite.text import decode, read_bytes, shown

Score = Callable[[list[str]], int]
"""How much a row looks like the header: 0 if it cannot be."""

_FLAGS = {
    **dict.fromkeys(("yes", "y", "oui", "o", "x", "1", "true", "vrai", "✓", "✔", "✅", "☑"), True),
    **dict.fromkeys(("no", "n", "non", "0", "false", "faux"), False),
}


def sheet_bytes(rows: Iterable[Sequence[object]], suffix: str, separator: str = ",") -> bytes:
    """The first row is the header. Text stays text, and never becomes a formula."""
    if suffix.lower() == ".xlsx":
        from evalbot.suite.sheets.workbook import workbook_bytes

        return workbook_bytes(rows)
    return delimited_bytes(rows, "\t" if suffix.lower() == ".tsv" else separator)


def read_records(path: Path, required: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row's number and its cells by `fold`ed header, from every sheet that has `required`."""
    wanted = set(map(fold, required))

    def score(cells: list[str]) -> int:
        return int(wanted <= set(map(fold, cells)))

    tables = [(grid, header_index(grid, score)) for grid in read_grids(path, score)]
    if all(index is None for _, index in tables):
        cause = f"No row names the columns {', '.join(f'`{name}`' for name in required)}."
        raise BadInput(Problem(cause, "Put the header back.", shown(path)))
    records = []
    for grid, index in tables:
        if index is not None:
            header = [fold(name) for name in grid.rows[index].texts()]
            for row in grid.rows[index + 1 :]:
                cells = dict(zip(header, row.texts(), strict=False))
                records.append((row.number, dict.fromkeys(header, "") | cells))
    return records


def read_grids(path: Path, score: Score) -> list[Grid]:
    data, file = read_bytes(path), shown(path)
    if path.suffix.lower() in (".xlsx", ".xlsm") or data.startswith(b"PK\x03\x04"):
        from evalbot.suite.sheets.workbook import read_workbook

        return read_workbook(data, file)
    return [read_delimited(decode(data, file), file, score)]


def header_index(grid: Grid, score: Score) -> int | None:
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
