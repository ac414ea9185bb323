"""The sources that a reply cites, and the part of the knowledge base that each stands for."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from posixpath import normpath
from typing import NamedTuple
from urllib.parse import unquote

from evalbot.formats.pages import CONVERTED
from evalbot.grading.context import GradingContext
from evalbot.language.facts.passage import read
from evalbot.language.words import Words, vocabulary
from evalbot.suite.knowledge import Knowledge, is_url, slug
from evalbot.trace import Reply, Trace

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


class SourceIndex:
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
        pages = ((self.knowledge.title(path), path) for path in self.knowledge.files)
        named += [(title, path) for title, path in pages if (slug(title), path) not in headed]
        headed = {(slug(title), source.partition("#")[0]) for title, source in named}
        stems = ((_stem(path).rpartition("/")[2], path) for path in self.knowledge.files)
        named += [(stem, path) for stem, path in stems if (slug(stem), path) not in headed]
        index: dict[str, dict[Title, list[str]]] = {}
        for title, source in named:
            for wording in {title, re.sub(r"\A[\d.]+\)? +", "", title)}:
                if words := tuple(Words(wording).words):
                    index.setdefault(words[0], {}).setdefault(words, []).append(source)
        return index

    @cached_property
    def longest_title(self) -> int:
        return max(len(title) for titles in self.titles.values() for title in titles)

    def covers(self, wanted: str, cited: str) -> bool:
        """A file covers its sections, and a section those below it. The reverse is too vague."""
        wanted = self.knowledge.resolve(wanted)
        path = wanted.partition("#")[0]
        if cited.partition("#")[0] != path:
            return False
        if wanted in (path, cited):
            return True
        inside = set(self.knowledge.under(wanted))
        return bool(inside) and inside.issuperset(self.knowledge.under(cited))

    def is_gone(self, written: str) -> bool:
        """Of an unknown name: whether it is where a knowledge file would be."""
        folder = written.partition("#")[0].rpartition("/")[0]
        is_file = written.partition("#")[0] in self.knowledge.files
        return not is_file and folder in self.folders and _extension(written) in self.extensions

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
            near = self._endings.get(path.rpartition("/")[2].casefold(), ())
            own = [each for each in near if path.endswith("/" + each.lstrip("./"))]
            return sorted(own, key=len)[-1:]
        return []

    def _on_page(self, paths: list[str], anchor: str) -> tuple[str, ...]:
        """A web page has anchors of its own, so an unknown one still names the page."""
        return self._sections(paths, anchor) or tuple(paths)

    def _sections(self, paths: list[str], anchor: str) -> tuple[str, ...]:
        if not anchor or re.fullmatch(r"chunk[-_=]?\d+|:~:.*", anchor):
            return tuple(paths)
        named = tuple(
            s.source for path in paths for s in self.knowledge.under(f"{path}#{anchor}")[:1]
        )
        if re.fullmatch(r"page=\d+", anchor):
            return named or tuple(paths)
        line = re.fullmatch(r"L(\d{1,9})(?:-L?\d+)?", anchor)
        if named or not line:
            return named
        return tuple(source for path in paths for source in self._at_line(path, int(line[1])))

    def _at_line(self, path: str, line: int) -> list[str]:
        if path.lower().endswith(CONVERTED):
            return [path]
        if line > self.knowledge.files[path].count("\n") + 1:
            return []
        return [each.source for each in self.knowledge.sections(path) if each.line <= line][-1:]


@lru_cache(maxsize=8)
def source_index(context: GradingContext) -> SourceIndex:
    return SourceIndex(context.knowledge, context.config.source_urls)


def is_named(wanted: str, given: str) -> bool:
    """Of sources outside the knowledge base. A page covers its anchors, and a name any folder."""
    want, got = _Url.parse(wanted.replace("\\", "/")), _Url.parse(given.replace("\\", "/"))
    same = got.page == want.page or (not is_url(wanted) and got.page.endswith(f"/{want.page}"))
    return same and want.query <= got.query and slug(want.anchor) in ("", slug(got.anchor))


def links(text: str) -> list[str]:
    found = re.finditer(_LOCATION, text)
    return [each[0].rstrip(_PUNCTUATION) for each in found if each["url"]]


def _stem(path: str) -> str:
    return re.sub(r"\.\w+\Z", "", path)


_LOCATION = r"""(?x) (?<![\w.@/\\%-]) (?:
      (?P<url> (?:https?://|www\.) [^\s<>()\[\]"`*|]++ )
    | (?P<path> [\w./\\%-]++ (?<=[\w./]) (?::\d++|\#[\w%=-]++)? ) (?!@) )"""
_PUNCTUATION = ".,;:!?'’”»"
_NOUNS = vocabulary(
    "section sections page article policy guide faq document chapter rubrique politique chapitre "
    "fiche"
)
_VERBS = vocabulary(
    "see according per under stated described explained voir selon apres cf consultez consulter "
    "indique precise"
)
_LABELS = vocabulary("source sources reference references")
_CUES = _NOUNS | _VERBS | _LABELS
_SMALL_WORDS = vocabulary("the our to on of in and notre nos la le les l de d des du sur et")
_FOOTNOTE = re.compile(r"\s*\[\^?\w{1,9}\]")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")


class Citation(NamedTuple):
    written: str
    sources: tuple[str, ...]
    """What it may stand for: nothing if it does not exist, several if it is ambiguous."""
    declared: bool = False
    """Given in the `sources` field."""

    @property
    def name(self) -> str:
        return self.sources[0] if len(self.sources) == 1 else self.written


def cited(trace: Trace, context: GradingContext) -> list[str]:
    """The sources that exist, as `path` or `path#anchor`."""
    found = (each for turn in trace.turns for each in citations(turn.reply, context))
    return list(dict.fromkeys(source for each in found for source in each.sources))


def citations(reply: Reply, context: GradingContext) -> list[Citation]:
    known = source_index(context)
    entries = filter(None, (entry.strip() for entry in reply.sources or ()))
    found = [each for entry in entries for each in _in_field(entry, known)]
    found += [*_locations(reply.text, known), *_titles(reply.text, known)]
    return _narrowed(found)


def _in_field(entry: str, known: SourceIndex) -> list[Citation]:
    sources = known.by_path(entry) or known.by_url(entry) or ()
    if not sources and (" " in entry or not re.search(r"[/#.]", entry)):
        described = [*_locations(entry, known), *_titles(f"Source: {entry}", known)]
        if described:  # "Delivery › Standard", or a Markdown link
            return [each._replace(declared=True) for each in described]
    return [Citation(entry, sources, declared=True)]


def _locations(text: str, known: SourceIndex) -> Iterator[Citation]:
    """Links and file names. Those that do not look like the knowledge base's cite nothing."""
    if not re.search(r"\.[^\W\d]", text):
        return
    for path in known.spaced:
        if (name := path.rpartition("/")[2]) in text:
            text = text.replace(path, path.replace(" ", "%20"))
            text = text.replace(name, name.replace(" ", "%20"))
    for found in re.finditer(_LOCATION, text):
        written = found[0].rstrip(_PUNCTUATION)
        if "." not in written and not found["url"]:
            continue
        if (sources := known.by_url(written)) is not None:
            yield Citation(written, sources)
        elif found["path"] and _extension(written) in known.extensions:
            sources = known.by_path(written.strip("_"))
            before = text[max(0, found.start() - 30) : found.start()]
            if sources or written.rpartition("/")[0] in known.folders or _introduces(before):
                yield Citation(written, sources)


def _introduces(before: str) -> bool:
    """Whether a source is to follow: "edit notes.md" names a file, but cites nothing."""
    opens = before.rstrip(" `*_").endswith(("(", "[", "]", "]:", "【"))
    return opens or not (_VERBS | _LABELS).isdisjoint(Words(before).words[-4:])


def _extension(written: str) -> str:
    return re.split("[#:]", written)[0].rpartition(".")[2].lower().rstrip("_")


def _titles(text: str, known: SourceIndex) -> Iterator[Citation]:
    """A heading counts only where it is presented as a source: "delivery" is also just a word."""
    if "[" not in text and "§" not in text and _CUES.isdisjoint(read(text).words):
        return
    listing = False
    for line in filter(str.strip, text.splitlines()):
        words = Words(line)
        label = next((at for at in range(len(words.words)) if _is_a_label(words, at)), None)
        listed = _FOOTNOTE.match(line) or (listing and _LIST_ITEM.match(line))
        yield from _titles_of_line(words, -1 if listed else label, known)
        listing = (listing and bool(listed)) or label == len(words.words) - 1


def _is_a_label(line: Words, index: int) -> bool:
    return line.words[index] in _LABELS and (":" in line.gaps[index + 1] or len(line.words) <= 3)


def _titles_of_line(line: Words, label: int | None, known: SourceIndex) -> Iterator[Citation]:
    free = 0
    for index, word in enumerate(line.words):
        titles = known.titles.get(word)
        if not titles or index < free or index in line.addresses:
            continue
        here = (tuple(line.words[index : index + n]) for n in range(known.longest_title, 0, -1))
        title = next((each for each in here if each in titles), ())
        stop = index + len(title)
        if title and _is_presented(line, index, stop, label is not None and index > label):
            free = stop
            yield Citation(line.written(index, stop), tuple(titles[title]))


def _is_presented(line: Words, first: int, stop: int, listed: bool) -> bool:
    before, after = line.gaps[first].rstrip(), line.gaps[stop].lstrip()
    if line.word(first).isdecimal() and stop == first + 1:
        return line.word(first - 1) in _NOUNS
    if before.endswith("[") and after.startswith("]"):
        return not after.startswith("](")  # a link is as good as its target
    if before.endswith("§"):
        return True
    cue = first - 1
    while cue > first - 4 and line.word(cue) in _SMALL_WORDS:
        cue -= 1
    noun = line.joined(stop) in _NOUNS or line.word(cue) in _NOUNS
    noun = noun or (after.strip() in ('"', "'") and line.word(stop) in _NOUNS)
    goes_on = line.gaps[stop] == " " and line.word(stop) not in _NOUNS | _SMALL_WORDS
    if listed:  # but "Warranty Handbook" is not "Warranty"
        led = line.gaps[first] == " " and line.word(first - 1) not in _CUES | _SMALL_WORDS
        numbered = first == 1 and line.words[0].isdecimal()
        return not (goes_on and line.word(stop)) and (numbered or not led)
    verb = not _VERBS.isdisjoint(line.words[max(0, cue - 2) : cue + 1])
    marked = line.written(first)[0].isupper() or before.endswith(('"', "'"))
    return (noun and verb) or (marked and (noun or (verb and not goes_on)))


def _narrowed(found: list[Citation]) -> list[Citation]:
    """An ambiguous title is that of the file that the reply also names."""
    files = {each.sources[0].partition("#")[0] for each in found if len(each.sources) == 1}

    def narrow(citation: Citation) -> Citation:
        named = tuple(each for each in citation.sources if each.partition("#")[0] in files)
        return citation._replace(sources=named or citation.sources)

    return [narrow(each) if len(each.sources) > 1 else each for each in found]
