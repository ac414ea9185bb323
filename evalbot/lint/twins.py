"""The lines of a knowledge base, and which one an edit turned into which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from evalbot.language import lexicon
from evalbot.language.sentences import placed_sentences
from evalbot.language.statements import fold
from evalbot.lint import sources
from evalbot.suite.knowledge import Section

_LIKE_ENOUGH = 0.6
"""The share of its words that a rewritten line keeps."""


@dataclass(frozen=True)
class Line:
    """A heading, a sentence or a table's row."""

    section: Section
    text: str
    listed: bool = False
    """In a list or a table, where the next item is about something else."""

    @cached_property
    def words(self) -> set[str]:
        return set(_words(self.text))

    @cached_property
    def topic(self) -> set[str]:
        return stems(" ".join([*self.section.titles, self.text]))

    @cached_property
    def _numbers(self) -> set[str]:
        return set(re.findall(r"\d+", self.text))

    def likeness(self, other: "Line") -> tuple[float, int, int]:
        """By words. Between equals, such as the rows "1 kg" and "2 kg", by headings and numbers."""
        total = len(self.words) + len(other.words)
        share = 2 * len(self.words & other.words) / total if total else 1
        return share, len(self.topic & other.topic), len(self._numbers & other._numbers)


def lines_of(section: Section) -> list[Line]:
    found = [Line(section, title) for title in section.titles[-1:]]
    for sentence, in_list in placed_sentences(sources.body(section)):
        rows = re.split(r"\n(?=\|)", sentence)
        found += [Line(section, row, in_list or "|" in row) for row in rows]
    return found


def twin(was: Line, old: Sequence[Line], new: Sequence[Line]) -> Line | None:
    """What one of the `old` lines has become, if it is still there in much the same words."""
    best = max(new, key=was.likeness, default=None)
    if not best or was.likeness(best)[0] < _LIKE_ENOUGH:
        return None
    return best if max(map(best.likeness, old)) == best.likeness(was) else None


def rewording(was: Line, old: Sequence[Line], new: Sequence[Line]) -> Line | None:
    """Among what is newly written in its section, the one line that may stand for it."""
    fresh = [each for each in new if not twin(each, new, old)]
    shared = [len(stems(was.text) & stems(each.text)) for each in fresh]
    if not fresh or shared.count(max(shared)) > 1 or (was.listed and not max(shared)):
        return None
    return fresh[shared.index(max(shared))]


def stems(text: str) -> set[str]:
    common = lexicon.words("words.common")
    return {word[:5] for word in _words(text) if len(word) > 2 and word not in common}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))
