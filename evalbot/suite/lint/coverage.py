"""What a suite tests, and what it leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evalbot.suite.case import Case
from evalbot.suite.config import Tools
from evalbot.suite.expect import CRITERIA
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.lint.sourcing import body, cited, cited_sections, expected_facts, holding, holds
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
    sections = [section for section in knowledge.all_sections() if body(section)]
    return Coverage(
        criteria={name: criteria[name] for name in (*CRITERIA, *suite.config.criteria)},
        situations={name: situations[name] for name in SITUATIONS},
        sections=len(sections),
        uncovered=uncovered(sections, suite.cases, knowledge),
    )


def uncovered(
    sections: Iterable[Section], cases: Sequence[Case], knowledge: Knowledge
) -> list[Section]:
    left = dict.fromkeys(sections)
    for case in cases:
        for section in _covered_by(case, knowledge, left):
            left.pop(section, None)
    return list(left)


def _covered_by(case: Case, knowledge: Knowledge, among: Iterable[Section]) -> list[Section]:
    facts = expected_facts(case)
    if sections := cited_sections(case, knowledge):
        named = [section for section in sections if section.source in cited(case)]
        # Citing a long page does not test all of it: only the parts that hold the case's facts.
        used = [section for fact in facts for section in holding(sections, fact)]
        return named + used if used else sections
    # Many bots cite nothing. A figure is distinctive enough to tell which section is meant.
    if not any(character.isdigit() for fact in facts for character in fact[0]):
        return []
    return [section for section in among if all(holds(section.text, fact) for fact in facts)]


def _situation(case: Case, tools: Tools) -> str:
    expectations = case.expectations
    calls = [call for each in expectations if each.action for call in each.action.calls or ()]
    roles = {tools.role(call.tool) for call in calls}
    if any(each.refusal and each.refusal.expected for each in expectations):
        return "out_of_scope"
    if "escalate" in roles or any(e.escalation and e.escalation.expected for e in expectations):
        return "needs_person"
    if "write" in roles:
        return "needs_action"
    cites = any(each.evidence for each in expectations)
    looks_up = any(not re.search("search|retriev|kb", call.tool) for call in calls)
    return "record" if looks_up or ((case.context or case.state) and not cites) else "documented"
