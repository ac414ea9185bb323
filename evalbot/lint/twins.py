"""The lines of a knowledge base, and which one an edit turned into which."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from evalbot.language import lexicon
from evalbot.language.facts import Figure, sort_of
from evalbot.language.facts.passage import Passage
from evalbot.language.sentences import sentences
from evalbot.language.statements import fold
from evalbot.lint import sources
from evalbot.suite.knowledge import Section

_LIKE_ENOUGH = 0.6
"""The share of its words that a rewritten line keeps."""
_HEADER = re.compile(r"(?m)^.*\|.*\n[ |:]*-[ |:-]*\n")


@dataclass(frozen=True, eq=False)
class Line:
    """A heading, a sentence or a table's row."""

    section: Section
    text: str
    header: str = ""
    """A row's, which may give its unit."""

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.header + self.text)

    @cached_property
    def figures(self) -> list[Figure]:
        return [it for it in sources.telling_figures(self.passage) if it.start >= len(self.header)]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return _words(self.text)

    @cached_property
    def topic(self) -> set[Hashable]:
        return {*stems(" ".join([*self.section.titles, self.text])), *_measures(self.figures)}

    @cached_property
    def frame(self) -> Hashable:
        """What stays when only its figures change."""
        return self.section.titles, self.words, self.header and _cells(self.text)[0]

    def lead(self, figure: Figure) -> str:
        """What a figure is said of: its column, or else the word before it."""
        before = self.text[: figure.start - len(self.header)]
        if not self.header:
            return "".join(stems(before)[-1:])
        column = len(_cells(before)) - 1
        return "".join(_cells(self.header.partition("\n")[0])[column : column + 1])

    def share(self, other: "Line") -> float:
        mine, theirs = set(self.words), set(other.words)
        return 2 * len(mine & theirs) / (len(mine) + len(theirs)) if mine or theirs else 1


def lines_of(section: Section) -> Iterator[Line]:
    yield from (Line(section, title) for title in section.titles[-1:])
    for block in re.split(r"\n\s*\n", sources.body(section)):
        table = _HEADER.search(block)
        prose = block[: table.start()] if table else block
        yield from (Line(section, " ".join(it.split())) for it in sentences(prose))
        if table:
            yield from (Line(section, row, table[0]) for row in block[table.end() :].splitlines())


class Rewrite:
    """The lines that an edit took away, and those that it wrote."""

    def __init__(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        self.dropped, fresh = _only_in(old, new), _only_in(new, old)
        self._old_frames, self._new_frames = _by_frame(self.dropped), _by_frame(fresh)
        self._leavers = [each for each in self.dropped if each.frame not in self._new_frames]
        self.newcomers = [each for each in fresh if each.frame not in self._old_frames]
        """The new lines that are more than an old one with other figures."""

    def twin(self, was: Line) -> Line | None:
        """What a dropped line has become, if it is still there in much the same words."""
        if framed := self._new_frames.get(was.frame):
            return _match(was, self._old_frames[was.frame], framed)
        return _match(was, self._leavers, self.newcomers)

    def in_place_of(self, was: Line) -> list[Line]:
        """The newcomers under the same headings."""
        place = was.section.path, was.section.titles
        return [it for it in self.newcomers if (it.section.path, it.section.titles) == place]


def _match(was: Line, old: Sequence[Line], new: Sequence[Line]) -> Line | None:
    """Each must be the other's best. Between equals, the order decides."""

    def likeness(one: int, other: int) -> tuple[float, int, bool, int]:
        first, second = old[one], new[other]
        same_page = first.section.path == second.section.path
        return first.share(second), len(first.topic & second.topic), same_page, -abs(one - other)

    at = old.index(was)
    best = max(range(len(new)), key=lambda other: likeness(at, other), default=None)
    if best is None or was.share(new[best]) < _LIKE_ENOUGH:
        return None
    return new[best] if max(range(len(old)), key=lambda one: likeness(one, best)) == at else None


def _only_in(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    known = {(each.section.titles, each.text) for each in others}
    return [each for each in lines if (each.section.titles, each.text) not in known]


def _by_frame(lines: Iterable[Line]) -> dict[Hashable, list[Line]]:
    found: dict[Hashable, list[Line]] = {}
    for line in lines:
        found.setdefault(line.frame, []).append(line)
    return found


def topic_of(text: str) -> set[Hashable]:
    return {*stems(text), *_measures(sources.telling_figures(text))}


def _measures(figures: Iterable[Figure]) -> Iterator[Hashable]:
    """Such as "2 kg", which tell one line from the next. A price does not."""
    return (each.value for each in figures if sort_of(each.value) != "money")


def stems(text: str) -> list[str]:
    common = lexicon.words("words.common")
    return [
        word.removesuffix("s")[:5] for word in _words(text) if len(word) > 2 and word not in common
    ]


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().removeprefix("|").split("|")]


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", fold(text)))
