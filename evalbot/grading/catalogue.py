"""Which part of the knowledge base a name stands for: a path, a URL or a title."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from urllib.parse import unquote

from evalbot.grading.facts.words import Words
from evalbot.grading.rules import Rules
from evalbot.suite.knowledge import Knowledge, slug

Title = tuple[str, ...]


class Catalogue:
    """A name gives no source if nothing bears it, and several if it is ambiguous."""

    def __init__(self, knowledge: Knowledge, urls: Mapping[str, str]) -> None:
        self.knowledge = knowledge
        by_length = sorted(urls, key=len, reverse=True)
        self._urls = {_plain_url(url): urls[url].rstrip("/") for url in by_length}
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
        """`None` if `source_urls` says nothing of it."""
        url = _plain_url(written)
        page, _, anchor = url.partition("#")
        for start, target in self._urls.items():
            if url == start:
                return self.by_path(target)
            if page == start and "#" in target:
                return self.by_path(target)
            if page == start or page.startswith(start + "/"):
                path = target + page.removeprefix(start)
                stem = re.sub(r"\.html?\Z", "", path)
                found = (self._endings.get(each.casefold()) for each in (stem, f"{stem}/index"))
                return self._sections(next(filter(None, found), []), anchor)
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


def _plain_url(url: str) -> str:
    """Without what leaves the page the same: scheme, www, query, final slash."""
    page, mark, anchor = unquote(url).partition("#")
    page = re.sub(r"(?i)\A(?:https?://)?(?:www\.)?", "", page.partition("?")[0])
    return page.casefold().rstrip("/") + mark + anchor


def _stem(path: str) -> str:
    return re.sub(r"\.\w+\Z", "", path)
