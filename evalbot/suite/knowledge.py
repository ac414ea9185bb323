"""The knowledge base, cut into the sections that a reply may cite."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from evalbot.errors import BadInput
from evalbot.formats.documents import parse_yaml
from evalbot.formats.pages import CONVERTED

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n---[ \t]*(?=\n)", re.DOTALL)
_OWN_ANCHOR = re.compile(r"\\?\{(?::? ?|/\* ?)#([^\s{}*\\]+)[^{}]*\}\Z")
_TAG_ANCHOR = re.compile(r"""<\w+ (?:[^<>]* )?(?:id|name)=["']([^"'<>]+)""")


@dataclass(frozen=True)
class Section:
    path: str
    titles: tuple[str, ...]
    """The headings that lead here. Empty for the text before the first one."""
    anchor: str
    text: str
    """From its heading to the next heading of any level."""
    line: int
    aliases: tuple[str, ...] = ()
    """Its other anchors: those that its author gave it, and its title's alone."""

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
        path, _, anchor = self.resolve(source).partition("#")
        if path not in self.files:
            return []
        sections = self.sections(path)
        if not anchor:
            return list(sections)
        if path not in self._anchors:
            last_first = list(enumerate(sections))[::-1]
            self._anchors[path] = {name: n for n, each in last_first for name in each.aliases}
            self._anchors[path] |= {each.anchor: n for n, each in last_first if each.titles}
        if (start := self._anchors[path].get(slug(anchor))) is None:
            return []
        end = start + 1
        while end < len(sections) and sections[end].level > sections[start].level:
            end += 1
        return list(sections[start:end])

    def title(self, path: str) -> str:
        """That of its front matter, if any."""
        front = _FRONT_MATTER.match(self.files[path])
        if line := front and re.search(r"(?m)^title:.*(\n +.*)*", front[1]):
            with suppress(BadInput):
                data = parse_yaml(line[0], path).data
                return str(data.get("title") or "").strip() if isinstance(data, dict) else ""
        return ""

    def titled(self, title: str) -> list[str]:
        """The sources with this title, such as `Standard` or `Delivery › Standard`."""
        return list(self._titles.get(slug(title), ()))

    def resolve(self, source: str) -> str:
        """A title becomes the path of the one source that bears it."""
        if source in self.files or source.partition("#")[0] in self.files:
            return source
        return found[0] if len(found := self.titled(source)) == 1 else source

    @cached_property
    def _titles(self) -> dict[str, dict[str, None]]:
        index: dict[str, dict[str, None]] = {}
        for path in self.files:
            headed = [each for each in self.sections(path) if each.titles]
            tops = [each for each in headed if each.level == 1]
            page = slug(self.title(path))
            index.setdefault(page, {})[path] = None
            for section in headed:
                own = slug(section.titles[-1])
                is_whole = own == page or (tops == [section] and not page)
                for name in (own, slug(section.label), slug(f"{page} {section.label}")):
                    index.setdefault(name, {})[path if is_whole else section.source] = None
        return index | {"": {}}

    def has(self, source: str) -> bool:
        return self.resolve(source) in self.files or bool(self.under(source))

    def text(self, source: str) -> str:
        if (source := self.resolve(source)) in self.files:
            return self.files[source]
        return "\n".join(section.text for section in self.under(source))


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", "www."))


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
        (token.map[0], int(token.tag[1]), tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    starts = [*(start for start, _, _ in headings), len(lines)]
    preamble = "\n".join(lines[: starts[0]])
    # A converted page's front matter is only there to carry its title.
    shown = _blank_front_matter(preamble + "\n") if path.lower().endswith(CONVERTED) else preamble
    sections = [Section(path, (), "", preamble, 1)] if shown.strip() else []
    trail: dict[int, str] = {}
    uses: dict[str, int] = {}
    for (start, level, heading), end in zip(headings, starts[1:], strict=True):
        title = _title(_OWN_ANCHOR.sub("", heading))
        above = (line for line in lines[max(0, start - 2) : start] if not _title(line))
        own = [*_OWN_ANCHOR.findall(heading), *_TAG_ANCHOR.findall("".join([*above, heading]))]
        trail = {depth: name for depth, name in trail.items() if depth < level} | {level: title}
        name = slug(_title(heading))  # with its `{#anchor}`: stored results cite it so
        anchor = f"{name}-{uses[name]}" if name in uses else name
        uses[name] = uses.get(name, 0) + 1
        body = "\n".join(lines[start:end])
        aliases = tuple(map(slug, [*own, title]))
        sections.append(Section(path, tuple(trail.values()), anchor, body, start + 1, aliases))
    return tuple(sections)


def _title(heading: str) -> str:
    """As a reader sees it: without a link's address, nor an HTML tag."""
    return re.sub(r"\[([^\[\]]*)\]\([^()]*\)|</?[a-z][^<>]*>", r"\1", heading).strip()


def _blank_front_matter(text: str) -> str:
    """Markdown would read its last line as a heading."""
    found = _FRONT_MATTER.match(text)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text
