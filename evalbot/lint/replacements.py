"""Which of a case's facts an edit of the knowledge base replaced, and by what."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from evalbot.language import lexicon
from evalbot.language.facts import sort_of
from evalbot.language.sentences import sentences
from evalbot.language.statements import fold
from evalbot.lint import sources
from evalbot.lint.sources import ExpectedFact
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge, Section

_LIKE_ENOUGH = 0.6
"""The share of its words that a rewritten sentence keeps."""


@dataclass(frozen=True)
class LostFact:
    fact: ExpectedFact
    section: Section
    """Where it stood."""
    successors: list[str]
    sure: bool = True
    """If false, the fact also stands unchanged, and the case may be about either passage."""


@dataclass(frozen=True)
class KnowledgeEdit:
    before: Knowledge
    now: Knowledge

    @cached_property
    def erased(self) -> list[Section]:
        """The old text of what changed."""
        return _absent(self.before, self.now)

    @cached_property
    def written(self) -> list[Section]:
        return _absent(self.now, self.before)

    def lost_facts(self, case: Case) -> Iterator[LostFact]:
        cited = sources.cited_sections(case, self.now)
        old = sources.cited_sections(case, self.before) if cited else self.before.all_sections()
        erased = set(self.erased)
        edited = [section for section in old if section in erased] or (old if cited else [])
        for fact in sources.expected_facts(case):
            # What the old text held is no paraphrase and no tool's result: there is no doubt here.
            if not (held := sources.holding(edited, fact)):
                continue
            if not sources.holding(cited or self.now.all_sections(), fact):
                yield LostFact(fact, held[0], _successors(held, self._in_place_of(held), fact))
            elif lost := self._lost_in_one_place(case, fact, sources.holding(old, fact)):
                yield lost

    def _in_place_of(self, old: Sequence[Section]) -> list[Section]:
        places = {section.source for section in old}
        return [section for section in self.written if section.source in places]

    def _lost_in_one_place(
        self, case: Case, fact: ExpectedFact, held: Sequence[Section]
    ) -> LostFact | None:
        """Two things may have had one price. The case's own words tell which it is about."""
        topic = _stems(" ".join([*case.user_words, case.title, case.reference]))
        kept, rewritten = [-1], []
        for section in held:
            now = [one for each in self._in_place_of([section]) for one in _statements(each)]
            for was in (each for each in _statements(section) if sources.holds(each, fact)):
                nearness = len(topic & _stems(" ".join([*section.titles, was])))
                twin = _twin(was, now)
                if (
                    twin
                    and not sources.holds(twin, fact)
                    and (new := _new_figures(was, twin, fact))
                ):
                    rewritten.append((nearness, section, new))
                else:
                    kept.append(nearness)
        if not rewritten:
            return None
        nearness, section, new = max(rewritten, key=lambda each: each[0])
        return LostFact(fact, section, new, nearness > max(kept)) if nearness >= max(kept) else None


def _successors(old: Sequence[Section], new: Sequence[Section], fact: ExpectedFact) -> list[str]:
    """From the sentence that was rewritten, or else from its whole section."""
    now = [each for section in new for each in _statements(section)]
    for was in (each for section in old for each in _statements(section)):
        twin = _twin(was, now) if sources.holds(was, fact) else None
        if twin and (found := _new_figures(was, twin, fact)):
            return found
    before, after = ("\n\n".join(map(sources.body, each)) for each in (old, new))
    return _new_figures(before, after, fact)


def _new_figures(was: str, now: str, fact: ExpectedFact) -> list[str]:
    """Those that read like the fact, or else any of its sort: "two weeks" for "5 days"."""
    before = sources.like(was, fact)
    if alike := [each for each in dict.fromkeys(sources.like(now, fact)) if each not in before]:
        return alike
    sorts = {sort_of(value) for value in sources.figure_values(fact)} - {""}
    known = sources.figure_values([was])
    fresh = {f.value: f.text for f in sources.telling_figures(now) if f.value not in known}
    return [text for value, text in fresh.items() if sort_of(value) in sorts]


def _twin(was: str, now: Sequence[str]) -> str | None:
    """What a sentence has become, its figures aside."""
    words = _words(was)
    likeness = {each: SequenceMatcher(None, words, _words(each)).ratio() for each in now}
    twin = was if was in likeness else max(likeness, key=likeness.__getitem__, default=None)
    return twin if twin and likeness[twin] >= _LIKE_ENOUGH else None


def _statements(section: Section) -> list[str]:
    """Its sentences and the rows of its tables."""
    return [row for each in sentences(sources.body(section)) for row in re.split(r"\n(?=\|)", each)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _stems(text: str) -> set[str]:
    common = lexicon.words("words.common")
    return {word[:5] for word in _words(text) if len(word) > 2 and word not in common}


def _absent(knowledge: Knowledge, other: Knowledge) -> list[Section]:
    """Sections that the other version words otherwise. Moving or rewrapping one is no edit."""
    in_place: dict[tuple[str, ...], set[str]] = {}
    for section in other.all_sections():
        in_place.setdefault((section.path, *section.titles), set()).add(_unwrapped(section))
    anywhere = set().union(*in_place.values())
    return [
        section
        for section in knowledge.all_sections()
        if (words := _unwrapped(section))
        and words not in in_place.get((section.path, *section.titles), anywhere)
    ]


def _unwrapped(section: Section) -> str:
    return " ".join(sources.body(section).split())
