"""Blocks as plain text for a terminal or a log."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence

from evalbot.report.document import (
    Block,
    Folded,
    Heading,
    Items,
    Paragraph,
    Quote,
    Span,
    Table,
    Verbatim,
    plain,
)


def terminal(blocks: Iterable[Block]) -> str:
    width = min(max(shutil.get_terminal_size((100, 24)).columns, 40), 100)
    return _blocks(blocks, width)


def _blocks(blocks: Iterable[Block], width: int) -> str:
    text = ""
    for block in blocks:
        text += _block(block, width) + ("\n" if _is_label(block) else "\n\n")
    return text.rstrip()


def _is_label(block: Block) -> bool:
    return isinstance(block, Paragraph) and not any(isinstance(span, str) for span in block.spans)


def _block(block: Block, width: int) -> str:
    match block:
        case Heading(text, level):
            return _wrap([text], width) + ("" if level < 3 else f"\n{'─' * min(len(text), width)}")
        case Paragraph(spans):
            return _wrap(spans, width)
        case Quote(text):
            return _wrap([text], width, "│ ", "│ ")
        case Items(items):
            return "\n".join(_wrap(spans, width, "• ", "  ") for spans in items)
        case Table(header, rows):
            return _table([header, *([plain([cell]) for cell in row] for row in rows)])
        case Verbatim(text):
            lines = text.splitlines() or [""]
            return "\n".join(_wrap([line], width, "  │ ", "  │ ") or "  │" for line in lines)
        case Folded(summary, inner):
            return f"▸ {summary}\n{textwrap.indent(_blocks(inner, width - 2), '  ')}"


def _table(rows: Sequence[Sequence[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([label.ljust(first), *map(str.rjust, cells, others)]).rstrip()
        for label, *cells in rows
    )


def _wrap(spans: Iterable[Span], width: int, first: str = "", rest: str = "") -> str:
    return textwrap.fill(
        plain(spans), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
