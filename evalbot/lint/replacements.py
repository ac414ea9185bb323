"""Which of a case's facts an edit of the knowledge base replaced, and by what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from evalbot.language.facts import mentions, sort_of
from evalbot.language.facts.values import Meaning
from evalbot.lint import sources
from evalbot.lint.sources import ExpectedFact
from evalbot.lint.twins import Line, lines_of, rewording, stems, twin
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge, Section


@dataclass(frozen=True)
class LostFact:
    fact: ExpectedFact
    section: Section
    """Where it stood."""
    rewritten: Section | None
    """Where that line stands now, if it does."""
    successors: list[str]
    nearness: int
    """How many words that passage shares with the case."""
    rival: int
    """The same, for the nearest passage that has the fact now. -1 if none has."""

    @property
    def sure(self) -> bool:
        """Two things may have had one price. The case's own words tell which it is about."""
        return self.nearness > self.rival


class KnowledgeEdit:
    def __init__(self, before: Knowledge, now: Knowledge) -> None:
        self.before, self.now = before, now
        self._lines = cache(lines_of)
        self._become = cache(self._find_twin)

    @cached_property
    def reverse(self) -> "KnowledgeEdit":
        other = KnowledgeEdit(self.now, self.before)
        other.reverse = self
        return other

    @cached_property
    def erased(self) -> list[Section]:
        """The old text of what changed."""
        return _absent(self.before, self.now)

    @property
    def written(self) -> list[Section]:
        return self.reverse.erased

    def lost_facts(self, case: Case) -> Iterator[LostFact]:
        found = (self._lost(case, fact) for fact in sources.expected_facts(case))
        return (each for each in found if each and each.nearness >= each.rival)

    def rules_out(self, case: Case, fact: ExpectedFact, word: str) -> bool:
        """Whether this is not the fact's new value, though the edit may write it nearby."""
        if not (lost := self._lost(case, fact)):
            return False
        if lost.nearness < lost.rival:
            return True
        if not (lost.sure and lost.successors and sources.figure_values([word])):
            return False
        return not any(mentions(word, each) or mentions(each, word) for each in lost.successors)

    def _lost(self, case: Case, fact: ExpectedFact) -> LostFact | None:
        cited = sources.cited_sections(case, self.now)
        old = sources.cited_sections(case, self.before) if cited else self.erased
        # What the old text held is no paraphrase: there is no doubt here.
        if not (held := self._holding(old, fact)):
            return None
        topic = stems(" ".join([*case.user_words, case.title, case.reference]))
        still = self._holding(cited or self.now.all_sections(), fact)
        rival = max((len(topic & each.topic) for each in still), default=-1)
        lost = []
        for was in held:
            now = self._become(was)
            successors = _new_figures(was, now, fact) if now else []
            if successors or not still:
                places = was.section, now.section if now else None
                lost.append(LostFact(fact, *places, successors, len(topic & was.topic), rival))
        return max(lost, key=lambda each: (each.nearness, bool(each.successors)), default=None)

    def _holding(self, sections: Sequence[Section], fact: ExpectedFact) -> list[Line]:
        """A fact may need its whole section, as when a column's header gives the unit."""
        found = []
        for section in sources.holding(sections, fact):
            lines = [each for each in self._lines(section) if sources.holds(each.text, fact)]
            found += lines or [Line(section, section.text)]
        return found

    def _find_twin(self, was: Line) -> Line | None:
        if not (in_place := self.reverse._by_source.get(was.section.source)):
            return twin(was, self._displaced, self.reverse._displaced)
        old, new = self._lines(was.section), self._lines(in_place)
        if was not in old:
            return Line(in_place, in_place.text)
        return twin(was, old, new) or rewording(was, old, new)

    @cached_property
    def _by_source(self) -> dict[str, Section]:
        return {each.source: each for each in self.before.all_sections()}

    @cached_property
    def _displaced(self) -> list[Line]:
        """From the sections that are gone, or whose heading or page has another name now."""
        gone = (each for each in self.erased if each.source not in self.reverse._by_source)
        return [line for section in gone for line in self._lines(section)]


def _new_figures(was: Line, now: Line, fact: ExpectedFact) -> list[str]:
    """Those that read like the fact, or else any of its sort: "two weeks" for "5 days"."""
    wanted = sources.figure_values(fact)
    sorts = {sort_of(value) for value in wanted} - {""}

    def alike(text: str) -> list[tuple[str, set[Meaning]]]:
        return [(each, sources.figure_values([each])) for each in sources.like(text, fact)]

    def of_its_sort(text: str) -> list[tuple[str, set[Meaning]]]:
        figures = sources.telling_figures(text)
        return [(each.text, {each.value}) for each in figures if sort_of(each.value) in sorts]

    for read in (alike, of_its_sort):
        old, new = read(was.text), read(now.text)
        fresh = [text for text, value in new if all(value != known for _, known in old)]
        if len(old) == len(new) and (was.words == now.words or fresh[1:]):
            # Each figure has taken the place of the one that stood there.
            pairs = zip(old, new, strict=True)
            fresh = [text for (_, it), (text, value) in pairs if it & wanted and value - wanted]
        elif sources.holds(now.text, fact):
            fresh = []
        if fresh:
            return list(dict.fromkeys(fresh))
    return []


def _absent(knowledge: Knowledge, other: Knowledge) -> list[Section]:
    """Sections that the other version words otherwise. Moving or rewrapping one is no edit."""
    in_place: dict[tuple[str, ...], set[str]] = {}
    for section in other.all_sections():
        in_place.setdefault((section.path, *section.titles), set()).add(_content(section))
    anywhere = set().union(*in_place.values())
    return [
        section
        for section in knowledge.all_sections()
        if (content := _content(section))
        and content not in in_place.get((section.path, *section.titles), anywhere)
    ]


def _content(section: Section) -> str:
    """Its body, and any price or delay in its heading."""
    titles = (each for each in section.titles[-1:] if any(map(str.isdigit, each)))
    figures = (each for title in titles for each in sources.telling_figures(title))
    told = [each.text for each in figures if sort_of(each.value)]
    return " ".join([*told, *sources.body(section).split()])
