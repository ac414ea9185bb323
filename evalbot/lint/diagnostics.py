"""What lint says of a case: annotations that are stale, or that contradict one another."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase

from evalbot.language.facts import mentions
from evalbot.language.words import vocabulary
from evalbot.lint import sources
from evalbot.lint.sources import ExpectedFact
from evalbot.suite.case import Case
from evalbot.suite.case_files import SHEETS
from evalbot.suite.config import Config
from evalbot.suite.expect import OPERATORS, Action, Expect, ExpectedCall, TextChecks, is_matcher
from evalbot.suite.knowledge import Knowledge, Section
from evalbot.suite.target import ModelTarget, SandboxTool
from evalbot.suite.validation import pattern_fault
from evalbot.text import excerpt
from evalbot.values import Json, digest

Values = dict[str, str | int]


@dataclass(frozen=True)
class Diagnostic:
    kind: str
    """A key of the `lint` messages."""
    fault: bool
    """The suite is surely wrong. Otherwise this is advice, which a team may decline."""
    case: Case
    values: Values


def fault(kind: str, case: Case, **values: str | int) -> Diagnostic:
    return Diagnostic(kind, True, case, values)


def advice(kind: str, case: Case, **values: str | int) -> Diagnostic:
    return Diagnostic(kind, False, case, values)


def against_sources(case: Case, knowledge: Knowledge) -> Iterator[Diagnostic]:
    sections = sources.cited_sections(case, knowledge)
    if not sections:
        return
    facts = sources.expected_facts(case)
    missing = [fact for fact in facts if not sources.holding(sections, fact)]
    # What a tool answers is not written anywhere that lint can read.
    if not any(action.calls for action in case.actions):
        for fact in missing:
            yield from _missing(case, fact, sections)
    # A page may well hold the right answer beside the one that must not be confused with it.
    excusable = (facts and not missing) or _declines(case)
    for phrase in sources.forbidden_facts(case):
        if found := next(
            (each for each in sections if mentions(sources.passage(each), phrase)), None
        ):
            values = {"fact": excerpt(phrase), **_place(found)}
            if excusable:
                yield advice("forbidden_nearby", case, **values)
            else:
                yield fault("forbidden_in_source", case, **values)


def _missing(case: Case, fact: ExpectedFact, sections: list[Section]) -> Iterator[Diagnostic]:
    values = {"fact": excerpt(fact[0]), **_place(sections[0])}
    others = sources.rivals(sections, fact)
    if len(others) == 1:
        [(now, section)] = others.items()
        yield fault("fact_changed", case, **values | _place(section), now=excerpt(now))
    elif not _declines(case):
        # Words may be a paraphrase, and the same figure may be there in another language.
        if others or all(sources.figure_values([w]) - sources.values_in(sections) for w in fact):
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


# A shorter question, such as "Where is my order?", is in a prompt by coincidence.
PASTED_WORDS = 5
# Between commas, more words than this make a clause and not a value.
LISTED_WORDS = 3
_FOREIGN_OPERATORS = vocabulary(
    "regex regexp pattern like includes icontains startswith endswith anyof in not notcontains "
    "equals eq ne gt gte lt lte between contient parmi"
)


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
            if both := set(checks.matches) & set(checks.not_matches):
                yield fault("expected_and_forbidden", case, fact=excerpt(min(both)))


def of_answers(case: Case, config: Config) -> Iterator[Diagnostic]:
    action = case.expect.action or Action()
    confirms = any(answer.confirms for answer in case.answers)
    roles = [set(map(config.tools.role, call.tools)) for call in action.required]
    if action.confirm_first and not confirms and ({"write"} in roles or action.is_open):
        yield fault("nothing_confirms", case)
    elif confirms and not action.confirm_first:
        yield advice("confirms_unused", case)


def of_cells(case: Case) -> Iterator[Diagnostic]:
    """Two values on one line are sought as one phrase, so a ban on them catches neither."""
    if not case.file.lower().endswith(SHEETS):
        return
    texts = [*case.private]
    for checks in (checks for expect in case.expectations for checks in _text_checks(expect)):
        texts += [*checks.not_contains, *(text for fact in checks.contains for text in fact)]
    for text in dict.fromkeys(texts):
        parts = re.split(r",\s+(?!\d{4}$)|\s/\s", text)  # not the comma of "March 2, 2026"
        is_list = len(parts) > 1 and all(len(part.split()) <= LISTED_WORDS for part in parts)
        if is_list or ";" in text.strip(";"):
            yield advice("two_values", case, fact=_unless_private(text, case))


def _impossible_calls(case: Case, expect: Expect, config: Config) -> Iterator[Diagnostic]:
    if not expect.action:
        return
    whole = case.expect.action
    forbidden = [*expect.action.forbidden, *(whole.forbidden if whole else ())]
    for call in {repr(call): call for call in expect.action.calls or ()}.values():
        if all(any(fnmatchcase(tool, each) for each in forbidden) for tool in call.tools):
            yield fault("call_forbidden", case, tool=call.label)
        hands_over = set(map(config.tools.role, call.tools)) == {"escalate"}
        unwanted = expect.escalation and not expect.escalation.expected
        if hands_over and unwanted and not (call.optional or call.fails):
            yield fault("call_escalates", case, tool=call.label)
        if isinstance(config.target, ModelTarget):
            yield from _undeclared(case, call, config.target.tools)
        for name, value in call.args.items():
            yield from _unmatchable(case, name, value)
    for path, value in expect.action.state.items():
        yield from _unmatchable(case, path, value)


def _undeclared(
    case: Case, call: ExpectedCall, tools: Mapping[str, SandboxTool]
) -> Iterator[Diagnostic]:
    named = [tool for name, tool in tools.items() if call.names(name)]
    if not named:
        yield fault("tool_undeclared", case, tool=call.label)
    for name in call.args if named else ():
        if not any(name in tool.parameters for tool in named):
            yield fault("argument_undeclared", case, tool=call.label, name=name)


def _unmatchable(case: Case, name: str, value: Json) -> Iterator[Diagnostic]:
    if isinstance(value, list):
        for item in value:
            yield from _unmatchable(case, name, item)
    for key, operand in value.items() if isinstance(value, dict) else ():
        if not is_matcher(value):
            # Advice only: the tool may really take an object with such a key.
            if key not in OPERATORS and _is_meant_as_operator(str(key), value):
                yield advice("unknown_operator", case, name=name, operator=excerpt(str(key)))
            yield from _unmatchable(case, f"{name}.{key}", operand)
        elif operand == [] or (key != "one_of" and operand in (None, "")):
            yield fault("empty_operator", case, name=name, operator=key)
        elif key == "matches":
            patterns = operand if isinstance(operand, list) else [operand]
            for why in filter(None, (pattern_fault(str(each)) for each in patterns)):
                yield fault("bad_pattern", case, name=name, cause=why)
        else:
            yield from _unmatchable(case, name, operand)


def _is_meant_as_operator(key: str, value: dict[str, Json]) -> bool:
    word = re.sub(r"[\W_]", "", key.lower())
    is_like_one = word in _FOREIGN_OPERATORS or get_close_matches(word, OPERATORS, cutoff=0.85)
    return bool(is_like_one) or not value.keys().isdisjoint(OPERATORS)


def between(cases: Sequence[Case]) -> Iterator[Diagnostic]:
    """Cases in which the bot sees the same thing."""
    seen: dict[str, list[Case]] = {}
    for case in cases:
        question = [_plain(turn.user) or turn.user for turn in case.input]
        rest = case.context, case.state, case.answers, case.customer
        twins = seen.setdefault(digest(question, *rest), [])
        disputes = ((twin, _dispute(case.expect, twin.expect)) for twin in twins)
        if dispute := next(((twin, point) for twin, point in disputes if point), None):
            yield fault("contradiction", case, other=dispute[0].id, key=dispute[1])
        elif twins:
            yield advice("duplicate", case, other=twins[0].id)
        if all(twin.expect != case.expect for twin in twins):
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
    actions = [each.action for each in (one, other) if each.action]
    none = any(action.calls == () for action in actions)
    return "calls" if none and any(action.required for action in actions) else ""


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
