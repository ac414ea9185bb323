"""The cells of Markdown tables, each with its row and its column."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from evalbot.language.words import Words

_TABLE = re.compile(r"(?m)^(?=.*\|)(.*+)\n(?=.*\|)[ :|]*+-[ :|-]*+$((?:\n(?=.*\|).*+)+)")


class Cell(NamedTuple):
    table: list[list[range]]
    """The words of each cell, row by row, headers first."""
    row: int
    column: int

    @property
    def header(self) -> range:
        return self.table[0][self.column]

    @property
    def label(self) -> range:
        return self.table[self.row][0]


def cells(text: Words) -> Iterator[tuple[int, Cell]]:
    """The cell of each word that stands under a header."""
    for found in _TABLE.finditer(text.folded) if "|" in text.folded else ():
        lines = re.compile(r".+").finditer(text.folded, *found.span(2))
        table = [_row(text, *span) for span in (found.span(1), *(line.span() for line in lines))]
        for row, words in enumerate(table[1:], 1):
            for column, cell in enumerate(words[: len(table[0])]):
                yield from dict.fromkeys(cell, Cell(table, row, column)).items()


def _row(text: Words, start: int, end: int) -> list[range]:
    line = text.folded[start:end]
    bars = [start + bar.start() for bar in re.finditer(r"\|", line)]
    edges = [*([] if line.lstrip().startswith("|") else [start]), *bars, end]
    return [range(text.index_at(left), text.index_at(right)) for left, right in pairwise(edges)]
