"""What a suite tests, and what it leaves out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.lint import sources
from evalbot.lint.sources import ExpectedFact
from evalbot.suite.case import Case
from evalbot.suite.config import Tools
from evalbot.suite.expect import CRITERIA
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.suite import Suite

SITUATIONS = ("documented", "record", "out_of_scope", "needs_person", "needs_action")


@dataclass(frozen=True)
class Coverage:
    criteria: dict[str, int]
    situations: dict[str, int]
    sections: int
    uncovered: list[Section]


def measure(suite: Suite, knowledge: Knowledge) -> Coverage:
    criteria = Counter(name for case in suite.cases for name in case.criteria)
    situations = Counter(_situation(case, suite.config.tools) for case in suite.cases)
    sections = [section for section in knowledge.all_sections() if sources.body(section)]
    return Coverage(
        criteria={name: criteria[name] for name in (*CRITERIA, *suite.config.criteria)},
        situations={name: situations[name] for name in SITUATIONS},
        sections=len(sections),
        uncovered=uncovered(sections, suite.cases, knowledge),
    )


def uncovered(
    sections: Sequence[Section], cases: Sequence[Case], knowledge: Knowledge
) -> list[Section]:
    covered: set[Section] = set()
    uncited = []
    for case in cases:
        facts = sources.expected_facts(case)
        if among := sources.cited_sections(case, knowledge):
            # Citing a long page does not test all of it: only the parts that hold the facts.
            used = [section for fact in facts for section in sources.holding(among, fact)]
            named = set(sources.cited(case))
            covered.update(used or among, (each for each in among if each.source in named))
        else:
            uncited.append(facts)
    left = [section for section in sections if section not in covered]
    covered.update(_recognised(left, uncited))
    return [section for section in left if section not in covered]


def _recognised(sections: list[Section], expected: list[list[ExpectedFact]]) -> Iterator[Section]:
    """Many bots cite nothing. A figure is distinctive enough to tell which section is meant."""
    by_figure: dict[object, list[list[ExpectedFact]]] = {}
    for facts in {tuple(each): each for each in expected}.values():
        for value in sources.figure_values(wording for fact in facts for wording in fact):
            by_figure.setdefault(value, []).append(facts)
    for section in sections if by_figure else ():
        near = (facts for each in sources.values_in([section]) for facts in by_figure.get(each, ()))
        if any(all(sources.holding([section], fact) for fact in facts) for facts in near):
            yield section


def _situation(case: Case, tools: Tools) -> str:
    expectations = case.expectations
    calls = [call for each in expectations if each.action for call in each.action.required]
    names = [tool for call in calls for tool in call.tools]
    roles = set(map(tools.role, names))
    if any(each.refusal and each.refusal.expected for each in expectations):
        return "out_of_scope"
    if "escalate" in roles or any(e.escalation and e.escalation.expected for e in expectations):
        return "needs_person"
    if "write" in roles:
        return "needs_action"
    cites = any(each.evidence for each in expectations)
    looks_up = any(not re.search("search|retriev|kb", tool) for tool in names)
    return "record" if looks_up or ((case.context or case.state) and not cites) else "documented"
