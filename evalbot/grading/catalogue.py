"""Which part of the knowledge base a name stands for: a path, a URL or a title."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from posixpath import normpath
from typing import NamedTuple
from urllib.parse import unquote

from evalbot.grading.facts.words import Words
from evalbot.grading.rules import Rules
from evalbot.suite.knowledge import Knowledge, slug

Title = tuple[str, ...]


class _Url(NamedTuple):
    page: str
    """Without what leaves it the same: scheme, www, case, final slash."""
    query: frozenset[str]
    anchor: str

    @classmethod
    def parse(cls, url: str) -> "_Url":
        rest, _, anchor = unquote(url).partition("#")
        page, _, query = rest.partition("?")
        page = re.sub(r"\A(?:https?://)?(?:www\.)?", "", page.casefold())
        return cls(page.rstrip("/"), frozenset(query.split("&")) - {""}, anchor)


class Catalogue:
    """A name gives no source if nothing bears it, and several if it is ambiguous."""

    def __init__(self, knowledge: Knowledge, urls: Mapping[str, str]) -> None:
        self.knowledge = knowledge
        by_length = sorted(urls, key=len, reverse=True)
        self._urls = [(_Url.parse(url), normpath(urls[url]).rstrip(".")) for url in by_length]
        self.folders = {path.rpartition("/")[0] for path in knowledge.files} - {""}
        self.spaced = [path for path in knowledge.files if " " in path]
        self.extensions = {path.rpartition(".")[2].lower() for path in knowledge.files}

    def by_path(self, written: str) -> tuple[str, ...]:
        """`kb/delivery.md#standard`, or as much of its end as a bot gives, or with a line."""
        if written in self.knowledge.files:
            return (written,)
        path, _, anchor = unquote(written).replace("\\", "/").partition("#")
        if line := re.search(r":(\d{1,9})(?:-\d+)?\Z", path):
            path, anchor = path[: line.start()], f"L{line[1]}"
        return self._sections(self._files(path), anchor)

    def by_url(self, written: str) -> tuple[str, ...] | None:
        """`None` if `source_urls` makes no source of it, as of the help centre's home page."""
        url = _Url.parse(written)
        for start, target in self._urls:
            if not start.query <= url.query or start.anchor not in ("", url.anchor):
                continue
            if target.partition("#")[0] in self.knowledge.files:
                if url.page == start.page:
                    own = start.anchor or "#" in target
                    return self.by_path(target) if own else self._on_page([target], url.anchor)
            elif url.page.startswith(start.page + "/"):
                path = (target + url.page.removeprefix(start.page)).lstrip("/").casefold()
                stem = re.sub(r"\.html?\Z", "", path)
                found = self._endings.get(stem) or self._endings.get(f"{stem}/index", [])
                return self._on_page(found, url.anchor)
        return None

    @cached_property
    def titles(self) -> dict[str, dict[Title, list[str]]]:
        """Headings and file names as words, filed under their first word."""
        named = [(s.titles[-1], s.source) for s in self.knowledge.all_sections() if s.titles]
        headed = {(slug(title), source.partition("#")[0]) for title, source in named}
        stems = ((_stem(path).rpartition("/")[2], path) for path in self.knowledge.files)
        named += [(stem, path) for stem, path in stems if (slug(stem), path) not in headed]
        index: dict[str, dict[Title, list[str]]] = {}
        for title, source in named:
            for wording in {title, re.sub(r"\A[\d.]+\)? +", "", title)}:
                if words := tuple(Words(wording).words):
                    index.setdefault(words[0], {}).setdefault(words, []).append(source)
        return index

    def covers(self, wanted: str, cited: str) -> bool:
        """A file covers its sections, and a section those below it. The reverse is too vague."""
        path = wanted.partition("#")[0]
        if cited.partition("#")[0] != path:
            return False
        if wanted in (path, cited):
            return True
        inside = set(self.knowledge.under(wanted))
        return bool(inside) and inside.issuperset(self.knowledge.under(cited))

    @cached_property
    def _endings(self) -> dict[str, list[str]]:
        endings: dict[str, list[str]] = {}
        for path in self.knowledge.files:
            for name in {path, _stem(path)}:
                parts = name.casefold().split("/")
                for depth in range(len(parts)):
                    endings.setdefault("/".join(parts[depth:]), []).append(path)
        return endings

    def _files(self, written: str) -> list[str]:
        path = re.sub(r"\A(?:file://|(?:\.\.?/)+)", "", written)
        if path in self.knowledge.files:
            return [path]
        if found := self._endings.get(path.casefold().lstrip("/")):
            return found
        if re.match(r"/|\w:/", path):  # the bot's own copy, wherever it is checked out
            own = [each for each in self.knowledge.files if path.endswith("/" + each.lstrip("./"))]
            return sorted(own, key=len)[-1:]
        return []

    def _on_page(self, paths: list[str], anchor: str) -> tuple[str, ...]:
        """A web page has anchors of its own, so an unknown one still names the page."""
        return self._sections(paths, anchor) or tuple(paths)

    def _sections(self, paths: list[str], anchor: str) -> tuple[str, ...]:
        if not anchor or re.fullmatch(r"page=\d+|chunk[-_=]?\d+|:~:.*", anchor):
            return tuple(paths)
        named = tuple(
            s.source for path in paths for s in self.knowledge.under(f"{path}#{anchor}")[:1]
        )
        line = re.fullmatch(r"L(\d{1,9})(?:-L?\d+)?", anchor)
        if named or not line:
            return named
        return tuple(source for path in paths for source in self._at_line(path, int(line[1])))

    def _at_line(self, path: str, line: int) -> list[str]:
        if line > self.knowledge.files[path].count("\n") + 1:
            return []
        return [each.source for each in self.knowledge.sections(path) if each.line <= line][-1:]


@lru_cache(maxsize=8)
def catalogue_of(rules: Rules) -> Catalogue:
    return Catalogue(rules.knowledge, rules.config.source_urls)


def _stem(path: str) -> str:
    return re.sub(r"\.\w+\Z", "", path)
