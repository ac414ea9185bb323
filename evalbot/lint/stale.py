"""Annotations that have fallen behind their sources, their rules or the calendar."""

import datetime
import re
from collections.abc import Iterator

from evalbot.language.facts import mentions
from evalbot.lint.diagnostics import Diagnostic, advice, fault
from evalbot.lint.sources import (
    ExpectedFact,
    cited_sections,
    expected_facts,
    figure_values,
    forbidden_facts,
    holding,
    rivals,
)
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.text import excerpt


def against_sources(case: Case, knowledge: Knowledge) -> Iterator[Diagnostic]:
    sections = cited_sections(case, knowledge)
    if not sections:
        return
    facts = expected_facts(case)
    missing = [fact for fact in facts if not holding(sections, fact)]
    # What a tool answers is not written anywhere that lint can read.
    if not any(each.action and each.action.calls for each in case.expectations):
        for fact in missing:
            yield from _missing(case, fact, sections)
    # A page may well hold the right answer beside the one that must not be confused with it.
    excusable = (facts and not missing) or _declines(case)
    for phrase in forbidden_facts(case):
        if found := next((each for each in sections if mentions(each.text, phrase)), None):
            values = {"fact": excerpt(phrase), **_place(found)}
            if excusable:
                yield advice("forbidden_nearby", case, **values)
            else:
                yield fault("forbidden_in_source", case, **values)


def _missing(case: Case, fact: ExpectedFact, sections: list[Section]) -> Iterator[Diagnostic]:
    values = {"fact": excerpt(fact[0]), **_place(sections[0])}
    others = rivals(sections, fact)
    if len(others) == 1:
        [(now, section)] = others.items()
        yield fault("fact_changed", case, **values | _place(section), now=excerpt(now))
    elif not _declines(case):
        # Words may be a paraphrase, and the same figure may be there in another language.
        written = figure_values(section.text for section in sections)
        if others or all(figure_values([wording]) - written for wording in fact):
            yield fault("fact_gone", case, **values)
        else:
            yield advice("words_gone", case, **values)


def _declines(case: Case) -> bool:
    """A refusal or a hand-over is worded by the prompt, not by the page that calls for it."""
    checks = (check for each in case.expectations for check in (each.refusal, each.escalation))
    return any(check and check.expected for check in checks)


def _place(section: Section) -> dict[str, str]:
    return {"section": excerpt(section.label), "place": f"{section.path}:{section.line}"}


def against_rules(case: Case, config: Config) -> Iterator[Diagnostic]:
    name, _, version = (part.strip() for part in case.rule.partition("@"))
    current = config.rules.get(name)
    if current and version and _order(version) < _order(current):
        yield fault("old_rule", case, rule=name, version=version, current=current)
    elif current and not version:
        yield advice("rule_without_version", case, rule=name, current=current)
    elif version and config.rules and not current:
        yield advice("undeclared_rule", case, rule=name)


def _order(version: str) -> list[tuple[int, str]]:
    """Natural order, in which 1.10 follows 1.9 and v2 is 2."""
    parts = re.findall(r"\d+|[^\W\d_]+", version.casefold().removeprefix("v"))
    return [(len(part.lstrip("0")) if part.isdigit() else -1, part.lstrip("0")) for part in parts]


def against_calendar(case: Case, config: Config, today: datetime.date) -> Iterator[Diagnostic]:
    review = case.reviewed
    # Advice only: the passing of time should not turn a green pipeline red.
    if review and (today - review.date).days > config.lint.max_age_days:
        yield advice("old_review", case, date=str(review.date), n=config.lint.max_age_days)
    reviewers = len({name.casefold() for name in review.by}) if review else 0
    if case.critical and reviewers < config.lint.critical_reviewers:
        yield fault("few_reviewers", case, n=reviewers, wanted=config.lint.critical_reviewers)
