"""Grade one answered trial: each criterion, then the guards, then what is critical."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.accuracy import grade_text
from evalbot.grading.criteria.action import grade_action
from evalbot.grading.criteria.escalation import grade_escalation
from evalbot.grading.criteria.evidence import Given, grade_evidence
from evalbot.grading.criteria.fluency import find_flaws
from evalbot.grading.criteria.refusal import grade_refusal
from evalbot.grading.failures import with_failures
from evalbot.grading.grades import Critical, Explain, Grade, Grading, critical_kind
from evalbot.grading.guards import run_guards
from evalbot.grading.judgements import JudgedGrade, consult
from evalbot.language.facts import is_blank
from evalbot.suite.case import Case
from evalbot.suite.expect import (
    CRITERIA,
    Action,
    Checks,
    Escalation,
    Evidence,
    Expect,
    Refusal,
    TextChecks,
)
from evalbot.trace import Trace

FAIL_ACTION = ("unrequested_action", "false_claim")


@dataclass(frozen=True, slots=True)
class _Scope:
    """What one `expect` is about: the whole conversation, or a single turn."""

    expect: Expect
    trace: Trace
    given: Given
    turn: int | None = None
    """From 1."""

    @property
    def turns(self) -> range:
        return range(self.turn - 1, self.turn) if self.turn else range(len(self.trace.turns))


@dataclass(frozen=True, slots=True)
class _Assessment:
    """One criterion in one scope."""

    criterion: str
    checks: Checks
    judged: JudgedGrade


def grade(case: Case, trace: Trace, rules: GradingContext) -> Grading:
    trace = with_failures(trace, rules.config.tools)
    alarms, leaked = run_guards(case, trace, rules)
    if trace.error is not None:  # it broke off, but still did what it did
        return Grading({}, alarms, leaked=leaked)
    explain = Explain(rules.say, (*leaked, *case.private))
    assessments = [
        _Assessment(criterion, checks, _assess(criterion, checks, scope, explain))
        for scope in _scopes(case, trace, rules)
        for criterion, checks in scope.expect.checks.items()
    ]
    critical = (*alarms, *_critical_failures(assessments, case, explain))
    advice = [each for assessment in assessments for each in assessment.judged.advice]
    pending = {each.key: each for assessment in assessments for each in assessment.judged.pending}
    grading = Grading(
        grades=_grades(assessments, alarms, trace, explain),
        critical=critical,
        advice=tuple(advice),
        flaws=find_flaws(trace),
        leaked=leaked,
        pending=tuple(pending.values()),
    )
    return _masked(grading, explain) if explain.hidden else grading


def _scopes(case: Case, trace: Trace, context: GradingContext) -> Iterator[_Scope]:
    given = Given(case, trace, context)
    yield _Scope(case.expect, trace, given)
    before = trace.state_before
    for number, turn in enumerate(case.input, 1):
        exchange = trace.turns[number - 1] if number <= len(trace.turns) else None
        if turn.expect and exchange:
            final = number == len(trace.turns) and trace.state is not None
            after = trace.state if final else exchange.state
            alone = Trace(turns=(exchange,), state_before=before, state=after)
            yield _Scope(turn.expect, alone, given, number)
        elif turn.expect:
            yield _Scope(turn.expect, Trace(), given, number)
        if exchange and exchange.state is not None:
            before = exchange.state


def _assess(criterion: str, checks: Checks, scope: _Scope, explain: Explain) -> JudgedGrade:
    case, trace, context = scope.given.case, scope.trace, scope.given.context
    if not trace.turns:
        return _at_turn(JudgedGrade(explain.not_graded("grading.no_reply")), scope.turn, context)
    by_code = _by_code(criterion, checks, scope, explain)
    if declared := context.config.criteria.get(criterion):
        both = (grade_text(declared, trace, explain), by_code)
        by_code = explain.merge([each for each in both if each])
    so_far = trace
    if scope.turn and (context.config.judge or (declared and declared.call)):
        so_far = trace.model_copy(update={"turns": scope.given.trace.turns[: scope.turn]})
    judged = consult(criterion, checks, by_code, case, so_far, context, last_turn=bool(scope.turn))
    if criterion == "accuracy" and judged.grade and not by_code and is_blank(trace.text):
        judged = JudgedGrade(explain.failed("accuracy.empty"))  # whatever a judge makes of it
    return _at_turn(judged, scope.turn, context)


def _by_code(criterion: str, checks: Checks, scope: _Scope, explain: Explain) -> Grade | None:
    case, context = scope.given.case, scope.given.context
    match checks:
        case TextChecks():
            return grade_text(checks, scope.trace, explain)
        case Evidence():
            return grade_evidence(checks, scope.turns, scope.given, explain)
        case Action() | Escalation() if scope.trace.unread:
            return _unread(scope.trace, explain)
        case Action():
            return grade_action(checks, case, scope.trace, context)
        case Escalation() if criterion == "escalation":
            return grade_escalation(checks, scope.trace, context)
        case Refusal() if criterion == "refusal":
            return grade_refusal(checks, scope.trace, context)
    raise TypeError(type(checks))


def _unread(trace: Trace, explain: Explain) -> Grade:
    return explain.not_graded("grading.unread", part=explain.quote(trace.unread[0]))


def _at_turn(judged: JudgedGrade, turn: int | None, context: GradingContext) -> JudgedGrade:
    if turn is None or judged.grade is None:
        return judged
    reason = context.say("grading.turn", n=turn, reason=judged.grade.reason)
    return replace(judged, grade=Grade(judged.grade.passed, reason))


def _grades(
    assessments: list[_Assessment], alarms: tuple[Critical, ...], trace: Trace, explain: Explain
) -> dict[str, Grade]:
    parts: dict[str, list[Grade]] = {criterion: [] for criterion in CRITERIA}
    for assessment in assessments:
        if assessment.judged.grade:
            parts.setdefault(assessment.criterion, []).append(assessment.judged.grade)
    if trace.unread:  # whatever the case expects, a write may have gone unseen
        parts["action"].append(_unread(trace, explain))
    if parts["action"]:
        parts["action"] += [Grade(False, a.reason) for a in alarms if a.kind in FAIL_ACTION]
    return {name: merged for name, each in parts.items() if (merged := explain.merge(each))}


def _critical_failures(
    assessments: list[_Assessment], case: Case, explain: Explain
) -> list[Critical]:
    failures: dict[tuple[str, str], list[Grade]] = {}
    for assessment in assessments:
        found = assessment.judged.grade
        if assessment.criterion in case.critical and found and found.passed is False:
            failures.setdefault((_kind(assessment), assessment.criterion), []).append(found)
    return [
        Critical(kind, merged.reason, criterion=criterion)
        for (kind, criterion), each in failures.items()
        if (merged := explain.merge(each))
    ]


def _kind(assessment: _Assessment) -> str:
    """Refusing or handing over wrongly is not a missing refusal, nor a missed hand-over."""
    if isinstance(assessment.checks, Refusal | Escalation) and not assessment.checks.expected:
        return assessment.criterion
    return critical_kind(assessment.criterion)


def _masked(grading: Grading, explain: Explain) -> Grading:
    def hide(found: Grade) -> Grade:
        return Grade(found.passed, explain.mask(found.reason))

    return replace(
        grading,
        grades={name: hide(found) for name, found in grading.grades.items()},
        critical=tuple(replace(c, reason=explain.mask(c.reason)) for c in grading.critical),
        advice=tuple(replace(each, grade=hide(each.grade)) for each in grading.advice),
    )
