"""Which of a case's facts an edit of the knowledge base replaced, and by what."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from evalbot.language.facts import Figure, mentions, sort_of
from evalbot.lint import sources
from evalbot.lint.sources import ExpectedFact
from evalbot.lint.twins import Line, Rewrite, lines_of, stems, topic_of
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge, Section


@dataclass(frozen=True)
class LostFact:
    fact: ExpectedFact
    section: Section
    """Where it stood."""
    rewritten: Line | None = None
    """What its line has become. Without one, `successors` are a guess."""
    successors: tuple[str, ...] = ()
    sure: bool = False
    """The case is about that line, and these figures are the ones in its fact's place."""
    tied: bool = False
    """The case cites it, or shares a word with it."""
    elsewhere: bool = False
    """The case is about another line, which had the same figure for something else."""


class KnowledgeEdit:
    """Its cases are those that were written for the knowledge `before`."""

    def __init__(self, before: Knowledge, now: Knowledge) -> None:
        self.before, self.now = before, now
        self._lines = cache(lambda section: list(lines_of(section)))
        self._fate = cache(self._find_fate)

    @cached_property
    def reverse(self) -> "KnowledgeEdit":
        return KnowledgeEdit(self.now, self.before)

    @cached_property
    def erased(self) -> list[Section]:
        """The old text of what changed."""
        return _absent(self.before, self.now)

    @cached_property
    def written(self) -> list[Section]:
        return _absent(self.now, self.before)

    def lost_facts(self, case: Case) -> Iterator[LostFact]:
        found = (self._lost(case, fact) for fact in sources.expected_facts(case))
        return (each for each in found if each and not each.elsewhere)

    def bears_out(self, case: Case, fact: ExpectedFact, word: str) -> bool | None:
        """Whether this is the fact's new value, or `None` if the figures do not tell."""
        lost = self._lost(case, fact)
        if lost and lost.elsewhere:
            return False
        if not (lost and lost.sure and (values := sources.figure_values([word]))):
            return None
        return any(
            mentions(word, each) or mentions(each, word) or values == sources.figure_values([each])
            for each in lost.successors
        )

    def _lost(self, case: Case, fact: ExpectedFact) -> LostFact | None:
        cited = sources.cited_sections(case, self.before)
        scope = set(cited)
        held = [it for it in self._holding(fact) if it.section in scope or not cited]
        fates = {line: self._fate(line, fact) for line in held}
        if not (changed := [(line, fate) for line, fate in fates.items() if fate]):
            return self._gone(case, fact, cited)
        # Two things may have had one price. The case's own words tell which it is about.
        topic = topic_of("\n\n".join([*case.user_words, case.title, case.reference]))
        was, lost = max(changed, key=lambda it: (len(topic & it[0].topic), it[1].sure))
        ties = topic & was.topic
        values = sources.figure_values(lost.successors)
        rivals = [
            line
            for line, fate in fates.items()
            if not fate or sources.figure_values(fate.successors) != values
            if len(topic & line.topic) >= len(ties)
        ]
        nearer = [line for line in rivals if len(topic & line.topic) > len(ties)]
        now = lost.rewritten.topic if lost.rewritten else was.topic
        renamed = ties - now and now - was.topic  # perhaps another product
        return replace(
            lost,
            sure=lost.sure and not (rivals or renamed),
            tied=bool(cited or ties),
            elsewhere=any(not line.topic.issuperset(stems(was.text)) for line in nearer),
        )

    def _gone(self, case: Case, fact: ExpectedFact, cited: list[Section]) -> LostFact | None:
        """For a fact with no figure, or one that left the case's source."""
        if not (held := sources.holding(cited or self.erased, fact)):
            return None
        now = sources.cited_sections(case, self.now) or self.now.all_sections()
        return None if sources.holding(now, fact) else LostFact(fact, held[0])

    def _find_fate(self, was: Line, fact: ExpectedFact) -> LostFact | None:
        """`None` if the line still has the fact."""
        if was not in self._dropped:
            return None
        now = self._rewrite.twin(was)
        successors, sure = _new_figures(was, now, fact) if now else ((), False)
        if now and sure and was.frame == now.frame:
            # With the fact twice on the line and once replaced, the case may be about either.
            return LostFact(fact, was.section, now, successors, not _holds(now, fact))
        if now and _holds(now, fact):
            return None
        reworded = (each for each in self._rewrite.newcomers if each.topic & was.topic)
        near = self._rewrite.in_place_of(was)
        if any(_holds(line, fact) for line in (*near, *reworded)):
            return None
        guesses = [new for line in near if (new := _new_figures(was, line, fact)[0])]
        if not now and len(guesses) == 1:
            [successors] = guesses
        return LostFact(fact, was.section, now, successors, sure)

    @cached_property
    def _rewrite(self) -> Rewrite:
        sides = self.before.all_sections(), self.now.all_sections()
        old, new = ({(each.titles, each.text) for each in side} for side in sides)
        same = old & new
        edited = ([it for it in side if (it.titles, it.text) not in same] for side in sides)
        return Rewrite(*map(self._lines_in, edited))

    @cached_property
    def _dropped(self) -> set[Line]:
        return set(self._rewrite.dropped)

    @cached_property
    def _dropped_marks(self) -> set[Hashable]:
        return {mark for line in self._dropped for mark in _marks(line.figures)}

    @cached_property
    def _by_mark(self) -> dict[Hashable, list[Line]]:
        found: dict[Hashable, list[Line]] = {}
        for line in self._lines_in(self.before.all_sections()):
            for mark in _marks(line.figures):
                found.setdefault(mark, []).append(line)
        return found

    def _holding(self, fact: ExpectedFact) -> list[Line]:
        """The old lines with a fact that has a figure, unless the edit dropped none like it."""
        marks = _marks(figure for wording in fact for figure in sources.telling_figures(wording))
        if self._dropped_marks.isdisjoint(marks):
            return []
        lines = dict.fromkeys(line for mark in marks for line in self._by_mark.get(mark, ()))
        return [line for line in lines if _holds(line, fact)]

    def _lines_in(self, sections: Sequence[Section]) -> list[Line]:
        return [line for section in sections for line in self._lines(section)]


def _holds(line: Line, fact: ExpectedFact) -> bool:
    return sources.holds(line.passage, fact)


def _marks(figures: Iterable[Figure]) -> list[Hashable]:
    """Under which a figure is filed: its value, and its digits for a range or a bare number."""
    each = ((it.value, *re.findall(r"(?<![\d.,])\d+", it.text)) for it in figures)
    return list(dict.fromkeys(mark for marks in each for mark in marks))


def _new_figures(was: Line, now: Line, fact: ExpectedFact) -> tuple[tuple[str, ...], bool]:
    """The fact as the new line has it, and whether its place in the line shows that."""
    for wording in fact:
        for wanted in sources.telling_figures(wording):
            for old in was.figures:
                if old.value == wanted.value or mentions(old.text, wanted.text):
                    new, sure = _in_its_place(old, was, now)
                    said = (wording[: wanted.start] + it.text + wording[wanted.end :] for it in new)
                    if found := tuple(it for it in said if not sources.holds(it, fact)):
                        return found, sure
    return (), False


def _in_its_place(figure: Figure, was: Line, now: Line) -> tuple[list[Figure], bool]:
    sort = sort_of(figure.value)
    old, new = ([it for it in line.figures if sort_of(it.value) == sort] for line in (was, now))
    if (was.header, was.words, len(old)) == (now.header, now.words, len(new)):
        return [new[old.index(figure)]], True
    fresh = [each for each in new if each.value not in {known.value for known in old}]
    led = [each for each in fresh if now.lead(each) == was.lead(figure)]
    return (led, True) if len(led) == 1 else (fresh, len(fresh) == 1 and len(old) == len(new))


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
