"""The comment: the sections as Markdown, arranged by evalbot's template or by a team's."""

from collections.abc import Iterable, Mapping
from functools import cache
from html.parser import HTMLParser
from itertools import chain, groupby
from typing import TYPE_CHECKING

from evalbot.report.document import DETAIL_LEVELS, Block, DetailLevel, Paragraph
from evalbot.report.markdown import markdown
from evalbot.report.sandbox import BrokenTemplate, render_apart
from evalbot.report.sections import sections_of
from evalbot.report.view import ReportContext, Subject, View
from evalbot.resources import TEMPLATES
from evalbot.text import cut, printable

if TYPE_CHECKING:
    from jinja2 import Template

__all__ = ["Place", "ReportContext", "blocks_of", "comment", "result_blocks"]

_MOST_ADDED = 60_000
"""Characters that a team's template may add to the sections, even in a file."""


def blocks_of(
    subject: Subject, context: ReportContext | None = None, level: DetailLevel = DETAIL_LEVELS[0]
) -> list[Block]:
    return list(chain.from_iterable(sections_of(subject, context or ReportContext(), level)))


def comment(subject: Subject, context: ReportContext, limit: int = 60_000) -> str:
    """Markdown of at most `limit` bytes, for which detail is dropped."""

    @cache
    def rendered(level: DetailLevel) -> dict[str, str]:
        sections = sections_of(subject, context, level)._asdict()
        return {name: markdown(blocks) for name, blocks in sections.items()}

    view, note = View.of(subject), ""
    # A change does not choose how it is reported.
    owner = view.base if view.comparison else view.head
    if owner and (template := owner.suite.template) is not None:
        try:
            return _by_team(template, map(rendered, DETAIL_LEVELS), limit)
        except BrokenTemplate as broken:
            why = view.say(f"comment.template_{broken.cause}", detail=cut(broken.detail, 200))
            note = markdown([Paragraph(["⚠️ ", view.say("comment.template_unused", why=why)])])
    for sections in map(rendered, DETAIL_LEVELS):
        noted = sections | {"notes": f"{sections['notes']}\n\n{note}".strip()}
        text = "\n\n".join(_parts(_default().generate(noted), noted))
        if len(text.encode()) <= limit:
            break
    return text


@cache
def _default() -> "Template":
    from jinja2 import Template

    template: Template = Template((TEMPLATES / "comment.md.j2").read_text(encoding="utf-8"))
    return template


def _by_team(template: str, levels: Iterable[Mapping[str, str]], limit: int) -> str:
    for sections in levels:
        most = min(limit, sum(map(len, sections.values())) + _MOST_ADDED)
        try:
            parts = _parts(render_apart(template, sections, most), sections)
        except BrokenTemplate as broken:
            if broken.cause == "too_long":
                continue
            raise
        headline = sections["headline"]
        if headline not in parts or _hides_what_follows(parts[: parts.index(headline)]):
            parts = [headline, *(part for part in parts if part != headline)]
        if len((text := "\n\n".join(parts)).encode()) <= limit:
            return text
    raise BrokenTemplate("too_long")


def _parts(chunks: Iterable[str], sections: Mapping[str, str]) -> list[str]:
    """Each section stands alone: run into a line of HTML, its escapes would no longer hold."""
    parts: list[str] = []
    for is_section, run in groupby(filter(None, chunks), set(sections.values()).__contains__):
        texts = list(run)
        parts += texts if is_section else [printable("".join(texts)).strip()]
    return list(filter(None, parts))


def _hides_what_follows(parts: list[str]) -> bool:
    """Whether this Markdown leaves a fence, an HTML comment or an element open."""
    if not parts:
        return False
    from markdown_it import MarkdownIt

    html, elements = MarkdownIt().render("\n\n".join([*parts, "# ."])), _OpenElements()
    try:
        elements.feed(html)
    except AssertionError:  # how HTMLParser refuses a declaration that it does not know
        return True
    return not html.endswith("<h1>.</h1>\n") or bool(elements.names or elements.rawdata)


class _OpenElements(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag not in ("br", "hr", "img", "source"):
            self.names.append(tag)

    handle_startendtag = handle_starttag  # in HTML, `<details/>` opens a fold

    def handle_endtag(self, tag: str) -> None:
        if self.names[-1:] == [tag]:
            self.names.pop()


Place, result_blocks = ReportContext, blocks_of  # their names in 1.0
