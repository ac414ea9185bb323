"""Blocks and replies as HTML, and the frame of a page that opens from disk and fetches nothing."""

import base64
import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

from evalbot.report.document import (
    Block,
    Bold,
    CaseName,
    Delta,
    Folded,
    Heading,
    Items,
    Link,
    Paragraph,
    Quote,
    Rate,
    Span,
    Table,
    Verbatim,
)
from evalbot.resources import TEMPLATES
from evalbot.text import printable

if TYPE_CHECKING:
    from jinja2 import Environment
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LONGEST = 20_000
"""A longer reply is shown as it was written."""
_MARKUP = re.compile(r"[*`|]|~~|\]\(|(?<!\w)_|^ *(?:[#>+-]|\d+[.)] )", re.MULTILINE)
_NAME = re.compile(r"`([^`]+)`")


def framed(template: str, script: str = "", /, **values: object) -> bytes:
    """The page's policy admits its own style and script, by their hashes, and nothing else."""
    style = _asset("page.css")
    code = _asset(script) if script else ""
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; base-uri 'none'; form-action 'none'"
        f"{f'; script-src {_hash(code)}' if code else ''}"
    )
    return render(template, policy=policy, style=style, script=code, **values)


def render(template: str, /, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    return Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _asset(name: str) -> str:
    return (TEMPLATES / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


class Html:
    """Wherever a block names one of these cases, it links to it."""

    def __init__(self, cases: Collection[str] = ()) -> None:
        self._cases = cases

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def text(self, text: str) -> str:
        parts = _NAME.split(printable(text))
        parts[::2] = map(escape, parts[::2])
        parts[1::2] = [self._linked(name, f"<code>{escape(name)}</code>") for name in parts[1::2]]
        return "".join(parts)

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level - 1}>{self.text(text)}</h{level - 1}>"
            case Paragraph(spans):
                return f"<p>{self._line(spans)}</p>"
            case Quote(text):
                return f'<p class="reading">{self.text(text)}</p>'
            case Items(items):
                return f"<ul>{''.join(f'<li>{self._line(spans)}</li>' for spans in items)}</ul>"
            case Table(header, rows):
                names = "".join(f"<th>{self.text(name)}</th>" for name in header)
                body = "".join(f"<tr>{''.join(map(self._cell, row))}</tr>" for row in rows)
                table = f'<table class="figures"><thead><tr>{names}</thead>{body}</table>'
                return f'<div class="wide" tabindex="0">{table}</div>'
            case Verbatim(text):
                return f"<pre>{escape(printable(text))}</pre>"
            case Folded(summary, inner):
                title = f"<summary>{self.text(summary)}</summary>"
                return f"<details>{title}{self.blocks(inner)}</details>"

    def _cell(self, cell: Span) -> str:
        match cell:
            case Rate(count) if count.of:
                bar = f'<progress value="{count.seen}" max="{count.of}" aria-hidden="true">'
                return f"<td>{cell.text}{bar}</progress></td>"
            case Delta(by) if by:
                return f'<td class="{"up" if by > 0 else "down"}">{cell.text}</td>'
        return f"<td>{self._span(cell)}</td>"

    def _line(self, spans: Iterable[Span]) -> str:
        return "".join(map(self._span, spans))

    def _span(self, span: Span) -> str:
        match span:
            case Bold(text):
                bold = f"<b>{escape(printable(text))}</b>"
                return self._linked(span.id, bold) if isinstance(span, CaseName) else bold
            case Link(text, url):
                return f'<a href="{escape(url)}" rel="noreferrer">{self.text(text)}</a>'
            case _:
                return self.text(span if isinstance(span, str) else span.text)

    def _linked(self, name: str, element: str) -> str:
        if name not in self._cases:
            return element
        return f'<a href="#case={quote(name, safe="")}">{element}</a>'


def reply_html(text: str) -> str | None:
    """`None` for plain text, which most replies are: the parser is then not even imported."""
    return _rendered(text) if len(text) <= _LONGEST and _MARKUP.search(text) else None


@lru_cache(maxsize=256)  # trials, and the two sides of a case, often say the same
def _rendered(text: str) -> str:
    return str(_parser().render(text))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Link definitions would vanish from the reply, and a reader must see all that the bot said.
    parser = MarkdownIt("js-default", {"html": False, "breaks": True})
    parser.disable(["image", "reference", "autolink"])
    parser.add_render_rule("link_open", lambda *_: '<span class="link">')
    parser.add_render_rule("link_close", _address)
    # The page's policy forbids the `style` that aligns a cell.
    parser.add_render_rule("th_open", lambda *_: "<th>")
    parser.add_render_rule("td_open", lambda *_: "<td>")
    return parser


def _address(_renderer: object, tokens: Sequence["Token"], index: int, *_: object) -> str:
    """A link shows where it would go, as text."""
    opening = next(tokens[at] for at in range(index, -1, -1) if tokens[at].type == "link_open")
    return f'</span> <span class="address">({escape(str(opening.attrs["href"]))})</span>'
