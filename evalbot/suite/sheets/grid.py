"""A sheet as it was saved, before anybody knows where its header is."""

from dataclasses import dataclass

from evalbot.errors import BadInput, Problem
from evalbot.messages import Language
from evalbot.suite import limits
from evalbot.suite.sheets.formats import Formatted

Cell = str | Formatted

UNCOMPUTED = "#UNCOMPUTED!"
"""Stands for a formula that a program wrote, and that no spreadsheet has worked out yet."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """In a text file, the line where it starts."""
    cells: list[Cell]

    def texts(self, language: Language = "en") -> list[str]:
        return [cell if isinstance(cell, str) else cell.shown(language) for cell in self.cells]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    """Without the empty ones."""
    name: str = ""
    """In a workbook."""
    separator: str = ""
    """In a text file."""
    hidden: bool = False


def add_row(rows: list[Row], number: int, cells: list[Cell], file: str) -> None:
    """Unless it is empty. Formatting alone can stretch a row over thousands of blank cells."""
    if not any(cells):
        return
    if any(cells[limits.COLUMNS :]):
        cause = f"This row has more than the limit of {limits.COLUMNS:,} columns."
        raise BadInput(Problem(cause, "Delete the unused ones.", file, number))
    if len(rows) > limits.CASES:
        cause = f"The sheet has more than the limit of {limits.CASES:,} rows."
        raise BadInput(Problem(cause, "Split it.", file))
    rows.append(Row(number, cells[: limits.COLUMNS]))
