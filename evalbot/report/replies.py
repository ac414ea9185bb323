"""A reply's Markdown as HTML that can neither run, fetch nor lead anywhere."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LONGEST = 20_000
"""A longer reply is shown as it was written."""
_MARKUP = re.compile(r"[*`|]|~~|\]\(|(?<!\w)_|^ *(?:[#>+-]|\d+[.)] )", re.MULTILINE)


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
