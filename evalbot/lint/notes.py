"""What a report adds about the suite: edits of the knowledge base, and unknown tools."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from evalbot.grading.guards.action_types import deed_of
from evalbot.language.facts import mentions
from evalbot.lint import sources
from evalbot.lint.coverage import uncovered
from evalbot.lint.diagnostics import Values
from evalbot.lint.replacements import KnowledgeEdit, LostFact
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.text import excerpt
from evalbot.trace import Trace

Message = tuple[str, Values]
"""A message's key and its values."""
MOST = 3


def edit_notes(head: Suite, base: Suite) -> list[Message]:
    """For a comment that anybody may read."""
    if not base.knowledge or head.knowledge == base.knowledge:
        return []
    edit = KnowledgeEdit(Knowledge(base.knowledge), Knowledge(head.knowledge))
    private = [value.casefold() for case in head.cases for value in case.private]
    lost = {case.id: list(edit.lost_facts(case)) for case in base.cases}
    found = ((case, _made_stale(case, lost.get(case.id, ()), edit)) for case in head.cases)
    stale = [(case, note) for case, notes in found if (note := next(notes, None))]
    rewritten = (each.rewritten for case in head.cases for each in lost.get(case.id, ()))
    followed = {line.section.source for line in rewritten if line}
    return [*_stale_notes(stale, private), *_coverage_notes(head.cases, edit, followed, private)]


def _stale_notes(stale: Sequence[tuple[Case, Message]], private: list[str]) -> list[Message]:
    shown = [
        (key, values)
        for case, (key, values) in stale
        if not case.holdout and not _reveals(" ".join(map(str, values.values())), private)
    ][:MOST]
    unshown = len(stale) - len(shown)
    return [*shown, ("lint.edit_stale_unshown", {"n": unshown})] if unshown else shown


def _made_stale(case: Case, facts: Iterable[LostFact], edit: KnowledgeEdit) -> Iterator[Message]:
    for lost in (each for each in facts if each.fact in sources.expected_facts(case)):
        values: Values = {"case": case.id, "fact": excerpt(lost.fact[0])}
        place = {"section": excerpt(lost.section.label)}
        if not (lost.rewritten and lost.successors):
            yield "lint.edit_gone", values | place
        else:
            key = "lint.edit_changed" if lost.sure and lost.tied else "lint.edit_maybe"
            yield key, values | place | {"now": excerpt(", ".join(lost.successors))}
    cited = sources.cited_sections(case, edit.now)
    old = sources.cited_sections(case, edit.before)
    for phrase in sources.forbidden_facts(case) if cited and old else ():
        saying = [section for section in cited if mentions(sources.passage(section), phrase)]
        if saying and not any(mentions(sources.passage(section), phrase) for section in old):
            values = {"case": case.id, "fact": excerpt(phrase)}
            yield "lint.edit_forbidden", values | {"section": excerpt(saying[0].label)}


def _coverage_notes(
    cases: Sequence[Case], edit: KnowledgeEdit, followed: set[str], private: list[str]
) -> list[Message]:
    # A case whose fact was just edited away still covers that section: it is stale, and says so.
    untested = uncovered(edit.erased, cases, edit.before)
    tested = {each.source for each in edit.erased} - {each.source for each in untested}
    tested |= followed
    edited = [each for each in edit.written if each.source not in tested]
    labels = dict.fromkeys(section.label for section in uncovered(edited, cases, edit.now))
    names = [excerpt(label) for label in labels if not _reveals(label, private)]
    if not names:
        return []
    key = "lint.edit_uncovered" if len(names) <= MOST else "lint.edit_uncovered_more"
    return [(key, {"sections": ", ".join(names[:MOST]), "n": len(names[MOST:])})]


def _reveals(text: str, private: list[str]) -> bool:
    return any(value in text.casefold() for value in private)


def unnamed_tools(suite: Suite, traces: Iterable[Trace]) -> list[str]:
    """They count as writes, which is a false alarm for each one that only reads."""
    tools = suite.config.tools
    named = {*tools.read, *tools.escalate, *tools.write}
    for action in (action for case in suite.cases for action in case.actions):
        named |= {*action.forbidden, *action.tools}
    called = {call.tool for trace in traces for call in trace.calls or ()}
    return sorted(tool for tool in called if not any(fnmatchcase(tool, each) for each in named))


def tool_notes(suite: Suite, traces: Iterable[Trace]) -> list[Message]:
    """The message that gives the line to add, if there is one."""
    # Nobody should be offered to call `cancel_order` harmless.
    unnamed = [tool for tool in unnamed_tools(suite, traces) if not deed_of(tool)]
    if not unnamed:
        return []
    line = f"read: [{', '.join(map(_yaml, (*suite.config.tools.read, *unnamed)))}]"
    names = ", ".join(f"`{tool}`" for tool in unnamed)
    return [("lint.unnamed_tools", {"n": len(unnamed), "tools": names, "line": line})]


def _yaml(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.*-]*", name) else json.dumps(name, ensure_ascii=False)
