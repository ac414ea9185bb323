"""A page of a knowledge base as Markdown, whatever its format, so that one splitter cuts all."""

import io
import json
import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evalbot.errors import BadInput, Problem
from evalbot.formats import faqs, limits
from evalbot.formats.text import decode, display_path, read_bytes, tidy
from evalbot.messages import say

HTML = (".html", ".htm", ".xhtml")
BINARY = (".pdf", ".docx")
CONVERTED = (*HTML, *BINARY, *faqs.SUFFIXES)
"""The lines of their Markdown are not those of the file."""

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NOT_TEXT = ("title", "script", "style", "template", "svg", "nav")
_MEDIA = re.compile(r"word/(media|embeddings|fonts)/")

# pypdf logs each flaw that it works around, which Python would print.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Unread(BadInput):
    """A document that can be cited by its name, but whose sections are unknown."""

    def __init__(self, problem: Problem, text: str = "") -> None:
        effect = say("files.read_as_text") if text else say("files.backs_nothing")
        super().__init__(
            Problem(f"{problem.cause} {effect}", problem.fix, problem.file, problem.line)
        )
        self.text = text


def read_page(path: Path, encoding: str | None = None) -> str:
    data, file, suffix = read_bytes(path), display_path(path), path.suffix.lower()
    if suffix in BINARY:
        return _from_binary(data, path)
    text = decode(data, file, encoding)
    if suffix in HTML:
        return _from_html(text, file)
    if suffix in faqs.SUFFIXES:
        try:
            return faqs.as_markdown(text, file) or text
        except BadInput as error:
            raise Unread(error.problems[0], text) from None
    return _without_code(text, suffix) if suffix in (".md", ".markdown", ".mdx") else text


def _from_binary(data: bytes, path: Path) -> str:
    file, kind = display_path(path), path.suffix[1:].upper()
    try:
        text = _from_pdf(data, path) if kind == "PDF" else _from_docx(data, file)
    except BadInput:
        raise
    except Exception:  # a damaged document can raise nearly anything from within its library
        cause = say("files.damaged", kind=kind)
        raise Unread(Problem(cause, say("files.damaged_fix"), file)) from None
    if not text.strip():
        cause = say("files.scan", kind=kind)
        raise Unread(Problem(cause, say("files.scan_fix"), file))
    # A PDF's fonts may give half characters, which no file can store.
    return tidy(text.encode(errors="replace").decode().replace("\0", ""))


def _within(size: float, most: int, message: str, file: str) -> None:
    if size > most:
        raise Unread(Problem(say(message, most=most), say("files.split"), file))


def _from_html(html: str, file: str) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    _within(len(html) / 2**20, limits.MARKUP_MB, "files.too_much_markup", file)
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like a URL
        page = BeautifulSoup(html, "lxml")  # which knows the end tags that HTML may omit
    title = " ".join(page.title.get_text().split()) if page.title else ""
    for tag in page.find_all(_NOT_TEXT):
        tag.extract()
    for tag in page.find_all("img"):
        tag.replace_with(str(tag.get("alt") or ""))
    for tag in page.find_all("sup"):  # a footnote's mark is no digit of the figure before it
        tag.insert_before(" " if tag.get_text()[:1].isdigit() else "")
    for tag in page.find_all("summary"):  # the question of a folding FAQ
        tag.name = "span" if tag.find(_HEADINGS) else "h6"
    for tag in page.find_all(_HEADINGS):
        ids = _ids(tag)
        tag.string = " ".join(tag.get_text().split()).strip("#¶\u200b ") + ids
    converter = MarkdownConverter(
        heading_style="atx", escape_asterisks=False, escape_underscores=False
    )
    try:
        text = converter.convert_soup(page).strip()
    except RecursionError:
        cause = say("files.deep_tags")
        raise Unread(Problem(cause, say("files.deep_tags_fix"), file)) from None
    front = f"---\ntitle: {json.dumps(title, ensure_ascii=False)}\n---\n" if title else ""
    return tidy(f"{front}{text}\n")


def _ids(heading: Any) -> str:
    """Its own anchors, those inside it or just before it, and that of the block that it opens."""
    before = heading.find_previous_sibling()
    near = [heading.parent] if before is None else [] if before.get_text().strip() else [before]
    ids = (tag.get("id") or tag.get("name") for tag in [heading, *heading.find_all(), *near])
    # Word's own bookmarks start with an underscore.
    return "".join(faqs.anchor(each) for each in ids if each and not each.startswith("_"))


def _from_docx(data: bytes, file: str) -> str:
    import mammoth

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = [(each.filename, each.file_size / 2**20) for each in archive.infolist()]
    _within(sum(size for _, size in sizes), limits.UNZIPPED_MB, "files.too_large_unzipped", file)
    markup = sum(size for name, size in sizes if not _MEDIA.match(name))
    _within(markup, limits.MARKUP_MB, "files.too_much_markup", file)
    html = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map="p[style-name='Title'] => h1:fresh",
        convert_image=lambda _: [],
    )
    return _from_html(html.value, file)


def _from_pdf(data: bytes, path: Path) -> str:
    """Cut at its bookmarks, or else at its pages."""
    from pypdf import PdfReader

    pdf, file, markup = PdfReader(io.BytesIO(data)), display_path(path), 0.0
    _within(len(pdf.pages), limits.PAGES, "files.too_many_pages", file)
    for page in pdf.pages:
        contents = page.get_contents()
        markup += 0 if contents is None else len(contents.get_data()) / 2**20
        _within(markup, limits.MARKUP_MB, "files.too_much_markup", file)
    pages = [faqs.as_prose(page.extract_text()).split("\n") for page in pdf.pages]
    if not any(line.strip() for lines in pages for line in lines):
        return ""
    marks = list(_bookmarks(pdf, pdf.outline, 1))
    free = [0] * len(pages)
    for number, level, title in marks:
        lines, start = pages[number], free[number]
        at = next((n for n in range(start, len(lines)) if _is_titled(lines[n], title)), None)
        heading = f"{'#' * min(level, 6)} {title}"
        if at is None:
            lines.insert(at := start, heading)
        lines[at], free[number] = heading, at + 1
    for number, lines in enumerate([] if marks else pages, 1):
        lines.insert(0, f"# {path.stem}, page {number}{faqs.anchor(f'page={number}')}")
    return "\n\n".join("\n".join(lines) for lines in pages) + "\n"


def _bookmarks(pdf: Any, outline: Any, level: int) -> Iterator[tuple[int, int, str]]:
    for item in outline:
        if isinstance(item, list):
            yield from _bookmarks(pdf, item, level + 1)
        elif item.title and (number := pdf.get_destination_page_number(item)) is not None:
            yield number, level, " ".join(item.title.split())


def _is_titled(line: str, title: str) -> bool:
    """The page may number a heading that its bookmark does not."""
    printed, wanted = ("".join(each.casefold().split()) for each in (line, title))
    return wanted in (printed, printed.lstrip("0123456789.)"))


def _without_code(text: str, suffix: str) -> str:
    """Styles, scripts and MDX's imports become empty lines, so that the others keep their place."""
    code = r"<(?:script|style)[\s>]" + (r"|(?:import|export)\s|\{/\*" if suffix == ".mdx" else "")
    if not re.search(code, text):
        return text
    from markdown_it import MarkdownIt

    lines = text.split("\n")
    for token in MarkdownIt().disable("inline").parse(text):
        if token.type in ("html_block", "inline") and token.map and token.level <= 1:
            start, end = token.map
            if re.match(code, lines[start]):
                lines[start:end] = [""] * (end - start)
    return "\n".join(lines)
