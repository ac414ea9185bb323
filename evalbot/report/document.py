"""A report as blocks of plain text, which know nothing of Markdown or of a terminal.

In any text, backticks mark a name. Nothing else is markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Link:
    text: str
    url: str


Span = str | Bold | Link


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


@dataclass(frozen=True)
class Paragraph:
    spans: Sequence[Span]


@dataclass(frozen=True)
class Quote:
    text: str


@dataclass(frozen=True)
class Items:
    items: Sequence[Sequence[Span]]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Span]]


@dataclass(frozen=True)
class Verbatim:
    text: str


@dataclass(frozen=True)
class Folded:
    """Detail that a reader opens only if they want it."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Quote | Items | Table | Verbatim | Folded


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
