"""A report as blocks of plain text, which know nothing of Markdown or of a terminal.

In any text, backticks mark a name. Nothing else is markup.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evalbot.messages import Translator
from evalbot.values import Count


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class CaseName(Bold):
    """The page makes a link of it."""

    id: str


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Rate:
    count: Count

    @property
    def text(self) -> str:
        return str(self.count)


@dataclass(frozen=True)
class Delta:
    by: int

    @property
    def text(self) -> str:
        return f"+{self.by}" if self.by > 0 else f"−{-self.by}" if self.by else "="


Span = str | Bold | Link | Rate | Delta


def plain(spans: Iterable[Span]) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans)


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


@dataclass(frozen=True)
class DetailLevel:
    explained: int
    """Errors shown in full, above the fold."""
    quoted: int
    """Characters of each reply; 0 quotes none."""
    listed: int
    """Lines of any one list."""

    def items(self, lines: Sequence[Sequence[Span]], say: Translator) -> Items:
        more = len(lines) - self.listed
        rest = [[say("comment.more", n=more)]] if more > 0 else []
        return Items([*lines[: self.listed], *rest])

    def folded(self, key: str, lines: Sequence[Sequence[Span]], say: Translator) -> list[Block]:
        """The lines under a title that counts them. Nothing, if there is none."""
        return [Folded(say(key, n=len(lines)), [self.items(lines, say)])] if lines else []


DETAIL_LEVELS = (
    DetailLevel(5, 1500, 200),
    DetailLevel(5, 600, 50),
    DetailLevel(5, 300, 15),
    DetailLevel(3, 0, 5),
    DetailLevel(1, 0, 0),
)
"""From the most detailed to the least. Verdict and counts stand in all of them."""
