"""What a pull request's edit of the knowledge base means for the suite."""

from collections.abc import Iterator, Sequence

from evalbot.grading.facts import mentions
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.lint.coverage import uncovered
from evalbot.suite.lint.findings import Values, excerpt
from evalbot.suite.lint.sourcing import (
    body,
    cited_sections,
    expected_facts,
    forbidden_facts,
    holding,
    rivals,
)
from evalbot.suite.suite import Suite

Note = tuple[str, Values]
MOST = 3


def edit_notes(head: Suite, base: Suite) -> list[Note]:
    """Catalogue keys and their values, for a comment that anybody may read."""
    if not base.knowledge or head.knowledge == base.knowledge:
        return []
    now, before = Knowledge(head.knowledge), Knowledge(base.knowledge)
    private = [value.casefold() for case in head.cases for value in case.private]
    return [
        *_stale_notes(head.cases, now, before, private),
        *_coverage_notes(head.cases, now, before, private),
    ]


def _stale_notes(
    cases: Sequence[Case], now: Knowledge, before: Knowledge, private: list[str]
) -> list[Note]:
    stale = [(case, note) for case in cases if (note := next(_made_stale(case, now, before), None))]
    shown = [
        (key, values)
        for case, (key, values) in stale
        if not case.holdout and not _reveals(" ".join(map(str, values.values())), private)
    ][:MOST]
    unshown = len(stale) - len(shown)
    return [*shown, ("lint.edit_stale_unshown", {"n": unshown})] if unshown else shown


def _made_stale(case: Case, now: Knowledge, before: Knowledge) -> Iterator[Note]:
    cited = cited_sections(case, now)
    new = cited or now.all_sections()
    old = cited_sections(case, before) if cited else before.all_sections()
    for fact in expected_facts(case):
        # Whatever the old text held is no paraphrase and no tool's result: there is no doubt here.
        if (held := holding(old, fact)) and not holding(new, fact):
            values: Values = {"case": case.id, "fact": excerpt(fact[0])}
            places = {section.source for section in held}
            nearby = [section for section in new if section.source in places] or new
            added = rivals(nearby, fact).keys() - rivals(held, fact).keys()
            if len(added) == 1:
                yield "lint.edit_changed", values | {"now": excerpt(added.pop())}
            else:
                yield "lint.edit_gone", values | {"section": excerpt(held[0].label)}
    for phrase in forbidden_facts(case) if cited and old else ():
        saying = [section for section in new if mentions(section.text, phrase)]
        if saying and not any(mentions(section.text, phrase) for section in old):
            section = excerpt(saying[0].label)
            yield (
                "lint.edit_forbidden",
                {"case": case.id, "fact": excerpt(phrase), "section": section},
            )


def _coverage_notes(
    cases: Sequence[Case], now: Knowledge, before: Knowledge, private: list[str]
) -> list[Note]:
    written, erased = _absent(now, before), _absent(before, now)
    untested = uncovered(erased, cases, before)
    # A case whose fact was just edited away still covers that section: it is stale, and says so.
    tested = {each.source for each in erased} - {each.source for each in untested}
    edited = [each for each in uncovered(written, cases, now) if each.source not in tested]
    labels = dict.fromkeys(section.label for section in edited)
    names = [excerpt(label) for label in labels if not _reveals(label, private)]
    if not names:
        return []
    key = "lint.edit_uncovered" if len(names) <= MOST else "lint.edit_uncovered_more"
    return [(key, {"sections": ", ".join(names[:MOST]), "n": len(names[MOST:])})]


def _absent(knowledge: Knowledge, other: Knowledge) -> list[Section]:
    """Sections whose words the other version has nowhere, so moving or rewrapping is no edit."""
    known = {"", *(_words(section) for section in other.all_sections())}
    return [section for section in knowledge.all_sections() if _words(section) not in known]


def _words(section: Section) -> str:
    return " ".join(body(section).split())


def _reveals(text: str, private: list[str]) -> bool:
    return any(value in text.casefold() for value in private)
