"""Cases that disagree with themselves, repeat one another, or were shown to the bot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from evalbot.language.facts import mentions
from evalbot.lint.diagnostics import Diagnostic, advice, fault
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.expect import Expect, TextChecks
from evalbot.text import excerpt
from evalbot.values import digest

# A shorter question, such as "Where is my order?", is in a prompt by coincidence.
PASTED_WORDS = 5


def within(case: Case, config: Config) -> Iterator[Diagnostic]:
    """Annotations that no reply could satisfy together."""
    whole = case.expect
    for expect in case.expectations:
        # What the whole conversation forbids, it forbids in each turn.
        banned = [*_forbidden(expect), *_forbidden(whole), *case.private]
        banned += [text for name in expect.own for text in config.criteria[name].not_contains]
        for fact in _impossible(expect, banned):
            yield fault("expected_and_forbidden", case, fact=_unless_private(fact, case))
        yield from _impossible_calls(case, expect, config)
        for checks in _text_checks(expect):
            if set(checks.matches) & set(checks.not_matches):
                pattern = min(set(checks.matches) & set(checks.not_matches))
                yield fault("expected_and_forbidden", case, fact=excerpt(pattern))


def _impossible_calls(case: Case, expect: Expect, config: Config) -> Iterator[Diagnostic]:
    if not expect.action:
        return
    for tool in dict.fromkeys(call.tool for call in expect.action.calls or ()):
        if any(fnmatchcase(tool, pattern) for pattern in expect.action.forbidden):
            yield fault("call_forbidden", case, tool=tool)
        hands_over = config.tools.role(tool) == "escalate"
        if hands_over and expect.escalation and not expect.escalation.expected:
            yield fault("call_escalates", case, tool=tool)


def between(cases: Sequence[Case]) -> Iterator[Diagnostic]:
    """Cases in which the bot sees the same thing."""
    seen: dict[str, list[Case]] = {}
    for case in cases:
        question = [_plain(turn.user) or turn.user for turn in case.input]
        twins = seen.setdefault(digest(question, case.context, case.state), [])
        disputes = ((twin, _dispute(case.expect, twin.expect)) for twin in twins)
        if dispute := next(((twin, point) for twin, point in disputes if point), None):
            yield fault("contradiction", case, other=dispute[0].id, key=dispute[1])
        elif twins:
            yield advice("duplicate", case, other=twins[0].id)
        twins.append(case)


def _dispute(one: Expect, other: Expect) -> str:
    """The key on which two cases disagree, if any."""
    for name in ("refusal", "escalation"):
        mine, theirs = getattr(one, name), getattr(other, name)
        if mine and theirs and mine.expected != theirs.expected:
            return name
    if _impossible(one, _forbidden(other)) or _impossible(other, _forbidden(one)):
        return "contains"
    categories = {each.accuracy.category for each in (one, other) if each.accuracy} - {None}
    if len({str(category).casefold() for category in categories}) > 1:
        return "category"
    calls = [each.action.calls for each in (one, other) if each.action]
    return "calls" if () in calls and any(calls) else ""


def pasted(cases: Sequence[Case], prompts: Mapping[str, str]) -> Iterator[Diagnostic]:
    """A bot that was given the question passes it without proving anything."""
    texts = {path: f" {_plain(text)} " for path, text in prompts.items()}
    for case in cases:
        questions = [_plain(turn.user) for turn in case.input]
        telling = [f" {each} " for each in questions if len(each.split()) >= PASTED_WORDS]
        for path, text in texts.items():
            if any(question in text for question in telling):
                yield Diagnostic("pasted", case.holdout, case, {"prompt": path})


def _text_checks(expect: Expect) -> list[TextChecks]:
    return [checks for checks in expect.checks.values() if isinstance(checks, TextChecks)]


def _forbidden(expect: Expect) -> list[str]:
    return [phrase for checks in _text_checks(expect) for phrase in checks.not_contains]


def _impossible(expect: Expect, banned: Sequence[str]) -> list[str]:
    """The expected facts that cannot be said, in any of their wordings."""
    return [
        fact[0]
        for checks in _text_checks(expect)
        for fact in checks.contains
        if all(any(mentions(wording, phrase) for phrase in banned) for wording in fact)
    ]


def _unless_private(fact: str, case: Case) -> str:
    return "•••" if any(mentions(fact, value) for value in case.private) else excerpt(fact)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
