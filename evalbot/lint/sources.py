"""What a case takes from the knowledge base, and from which sections."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, partial
from weakref import WeakKeyDictionary

from evalbot.jsondata import leaves
from evalbot.language.facts import Figure, figures, states
from evalbot.language.facts.passage import Passage
from evalbot.language.facts.values import Meaning, Quantity
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge, Section

ExpectedFact = tuple[str, ...]
"""Wordings of one fact, any of which will do."""

_NUMBER = r"\d+(?:[.,]\d+)*"


class _Read:
    """Case after case asks the same of the same sections, so the answers are kept."""

    def __init__(self, section: Section) -> None:
        self.passage = Passage(section.text)
        self.like = cache(partial(_like, body(section)))
        self.holds = cache(partial(holds, self.passage))

    @cached_property
    def values(self) -> set[Meaning]:
        return figure_values([self.passage])


_kept: WeakKeyDictionary[Section, _Read] = WeakKeyDictionary()
"""For as long as their knowledge base lasts."""


def _read(section: Section) -> _Read:
    return _kept.get(section) or _kept.setdefault(section, _Read(section))


def passage(section: Section) -> Passage:
    return _read(section).passage


def values_in(sections: Iterable[Section]) -> set[Meaning]:
    return set().union(*(_read(section).values for section in sections))


def cited(case: Case) -> list[str]:
    lists = [each.evidence.sources for each in case.expectations if each.evidence]
    return [source for items in lists if items is not True for item in items for source in item]


def cited_sections(case: Case, knowledge: Knowledge) -> list[Section]:
    found = (section for source in cited(case) for section in knowledge.under(source))
    return list(dict.fromkeys(found))


def all_facts(case: Case) -> list[ExpectedFact]:
    return [fact for each in case.expectations if each.accuracy for fact in each.accuracy.contains]


def expected_facts(case: Case) -> list[ExpectedFact]:
    """Less those that the case itself supplies: by its question, context, state or calls."""
    calls = [call for action in case.actions for call in action.calls or ()]
    own = [case.user_words, case.context, case.state, [c.args for c in calls]]
    supplied = "\n\n".join(str(value) for _, value in leaves(own, keys=True))
    return [fact for fact in dict.fromkeys(all_facts(case)) if not holds(supplied, fact)]


def forbidden_facts(case: Case) -> list[str]:
    lists = [each.accuracy.not_contains for each in case.expectations if each.accuracy]
    return list(dict.fromkeys(fact for facts in lists for fact in facts))


def holds(text: str | Passage, fact: ExpectedFact) -> bool:
    return any(states(text, wording) for wording in fact)


def holding(sections: Iterable[Section], fact: ExpectedFact) -> list[Section]:
    return [section for section in sections if _read(section).holds(fact)]


def telling_figures(text: str | Passage) -> list[Figure]:
    """Less numbers that are mere words, as in "one of our advisors" or "the first time"."""
    return [
        figure
        for figure in figures(text)
        if re.search(r"\d", figure.text)
        or (isinstance(figure.value, Quantity) and figure.value.unit not in ("", "rank"))
    ]


def figure_values(texts: Iterable[str | Passage]) -> set[Meaning]:
    return {figure.value for text in texts for figure in telling_figures(text)}


def rivals(sections: Iterable[Section], fact: ExpectedFact) -> dict[str, Section]:
    """Phrases that read like the fact with another figure: "14 days" for "30 days"."""
    shapes = tuple(
        _NUMBER.join(r"\s*".join(map(re.escape, re.split(r"\s", part))) for part in parts)
        for wording in fact
        if len(parts := re.split(_NUMBER, wording)) > 1
    )
    return {found: section for section in sections for found in _read(section).like(shapes)}


def _like(text: str, shapes: tuple[str, ...]) -> list[str]:
    patterns = (rf"(?i)(?<![\w.,]){shape}(?!\w)" for shape in shapes)
    return [" ".join(found.split()) for each in patterns for found in re.findall(each, text)]


def body(section: Section) -> str:
    """The text under the heading, whether that is marked by `#` or underlined."""
    if not section.titles:
        return section.text.strip()
    return re.sub(r"\A.*(\n {0,3}(=+|-+) *$)?", "", section.text, flags=re.MULTILINE).strip()
