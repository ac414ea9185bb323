"""Blocks as GitHub's Markdown, in which whatever a case, a bot or a judge wrote stays text."""

import html
import re
from collections.abc import Iterable

from evalbot.report.document import (
    Block,
    Bold,
    Folded,
    Heading,
    Items,
    Link,
    Paragraph,
    Quote,
    Span,
    Table,
    Verbatim,
)
from evalbot.text import printable

_NAME = re.compile(r"`([^`]+)`")
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])|#(?= ?$)")
_OPENS_A_BLOCK = re.compile(r"^(?:(?=#|[+-](?![^ -]))|\d+(?=[.)](?![^ ])))")
# GitHub links these after rendering, so a backslash is no help. A zero-width space is.
_LINKED = re.compile(r"(?i)@(?=\S)|#(?=\d)|\bGH-(?=\d)|:(?=//|[a-z_+-][\w+-]*:)|www(?=\.)")


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_text(text)}"
        case Paragraph(spans):
            return _line(spans)
        case Quote(text):
            return f"> {_line([text])}"
        case Items(items):
            return "\n".join(f"- {_line(spans)}" for spans in items)
        case Table(header, rows):
            rule = f"|:--|{'--:|' * (len(header) - 1)}"
            return "\n".join([_row(header), rule, *map(_row, rows)])
        case Verbatim(text):
            fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
            return f"{fence}text\n{printable(text)}\n{fence}"
        case Folded(summary, blocks):
            title = _unlinked(html.escape(_one_line(summary), quote=False))
            return f"<details><summary>{title}</summary>\n\n{markdown(blocks)}\n\n</details>"


def _row(cells: Iterable[Span]) -> str:
    # A table is cut at its bars before anything else is read, even inside a name.
    escaped = (re.sub(r"(?<!\\)\|", r"\\|", _line([cell])) for cell in cells)
    return f"| {' | '.join(escaped)} |"


def _line(spans: Iterable[Span]) -> str:
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", "".join(map(_span, spans)).strip())


def _span(span: Span) -> str:
    match span:
        case Bold(text):
            # Unlike `**`, the tag holds whatever punctuation stands beside it.
            plain = re.fullmatch(r"[^\W_](.*[^\W_])?", text)
            return f"**{_text(text)}**" if plain else f"<b>{_text(text)}</b>"
        case Link(text, url):
            return f"[{_text(text)}]({re.sub(r'[^!-~]|[()<>]', '', url)})"
        case _:
            return _text(span if isinstance(span, str) else span.text)


def _text(text: str) -> str:
    parts = _NAME.split(_one_line(text))
    parts[::2] = [_unlinked(_MARKUP.sub(r"\\\g<0>", prose)) for prose in parts[::2]]
    # Two names that touch would make one run of backticks.
    parts[2:-1:2] = [prose or "\u200b" for prose in parts[2:-1:2]]
    return "`".join(parts)


def _one_line(text: str) -> str:
    return re.sub(r"[ \t\n\u2028\u2029]+", " ", printable(text))


def _unlinked(text: str) -> str:
    return _LINKED.sub("\\g<0>\u200b", text)
