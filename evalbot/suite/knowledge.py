"""The knowledge base, cut into the sections that a reply may cite."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote


@dataclass(frozen=True)
class Section:
    path: str
    titles: tuple[str, ...]
    """The headings that lead here. Empty for the text before the first one."""
    anchor: str
    text: str
    """From its heading to the next heading of any level."""
    line: int

    @property
    def level(self) -> int:
        return len(self.titles)

    @property
    def source(self) -> str:
        return f"{self.path}#{self.anchor}" if self.anchor else self.path

    @property
    def label(self) -> str:
        return " › ".join(self.titles) or self.path


class Knowledge:
    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = files
        self._sections: dict[str, tuple[Section, ...]] = {}
        self._anchors: dict[str, dict[str, int]] = {}

    def sections(self, path: str) -> tuple[Section, ...]:
        if path not in self._sections:
            self._sections[path] = _split(path, self.files[path])
        return self._sections[path]

    def all_sections(self) -> list[Section]:
        return [section for path in self.files for section in self.sections(path)]

    def under(self, source: str) -> list[Section]:
        """The sections that `path` or `path#anchor` covers, subsections included."""
        path, _, anchor = source.partition("#")
        if path not in self.files:
            return []
        sections = self.sections(path)
        if not anchor:
            return list(sections)
        if path not in self._anchors:
            last_first = reversed(list(enumerate(sections)))
            self._anchors[path] = {each.anchor: n for n, each in last_first if each.titles}
        if (start := self._anchors[path].get(slug(anchor))) is None:
            return []
        end = start + 1
        while end < len(sections) and sections[end].level > sections[start].level:
            end += 1
        return list(sections[start:end])

    def has(self, source: str) -> bool:
        return source in self.files or bool(self.under(source))

    def text(self, source: str) -> str:
        if source in self.files:
            return self.files[source]
        return "\n".join(section.text for section in self.under(source))


def slug(title: str) -> str:
    """A heading's anchor. Unlike GitHub's it drops accents, so that both spellings meet."""
    letters = unicodedata.normalize("NFKD", unquote(title).casefold())
    return "-".join(re.sub(r"[^\w\s-]", "", letters).replace("-", " ").split())


def _split(path: str, text: str) -> tuple[Section, ...]:
    from markdown_it import MarkdownIt

    lines = text.split("\n")
    # A French keyboard easily puts a no-break space after `#`, which would hide the heading.
    typed = re.sub(r"(?m)^(#+)[\xa0\u202f]", r"\1 ", _blank_front_matter(text))
    tokens = MarkdownIt().disable("inline").parse(typed)
    headings = [
        (token.map[0], int(token.tag[1]), _title(tokens[index + 1].content))
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    starts = [*(start for start, _, _ in headings), len(lines)]
    preamble = "\n".join(lines[: starts[0]])
    sections = [Section(path, (), "", preamble, 1)] if preamble.strip() else []
    trail: dict[int, str] = {}
    uses: dict[str, int] = {}
    for (start, level, title), end in zip(headings, starts[1:], strict=True):
        trail = {depth: above for depth, above in trail.items() if depth < level} | {level: title}
        name = slug(title)
        anchor = f"{name}-{uses[name]}" if name in uses else name
        uses[name] = uses.get(name, 0) + 1
        body = "\n".join(lines[start:end])
        sections.append(Section(path, tuple(trail.values()), anchor, body, start + 1))
    return tuple(sections)


def _title(heading: str) -> str:
    """As a reader sees it: without a link's address, nor an HTML tag."""
    return re.sub(r"\[([^\[\]]*)\]\([^()]*\)|</?[a-z][^<>]*>", r"\1", heading).strip()


def _blank_front_matter(text: str) -> str:
    """Markdown would read its last line as a heading."""
    found = re.match(r"---\n.*?\n---(?=\n)", text, re.DOTALL)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text
