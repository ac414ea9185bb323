"""How stored opinions, a judge's or a function's, join the grade that code gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Advice, Grade, JudgeRequest
from evalbot.grading.questions import judge_input, judge_requests, least_favourable, questions_of
from evalbot.grading.trust import COUNTING, JudgeStatus, judge_statuses
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.expect import Checks, Question
from evalbot.suite.judge import BUILT_IN
from evalbot.trace import Trace
from evalbot.values import digest

# What differs between two runs of one reply, or two copies of one case.
_INCIDENTAL = {"log", "seconds", "extra", "reused", "error", "file", "line"}


@dataclass(frozen=True)
class JudgedGrade:
    grade: Grade | None
    """`None` if nothing that counts has a say: the criterion then does not apply."""
    advice: tuple[Advice, ...] = ()
    pending: tuple[JudgeRequest, ...] = ()


def consult(
    criterion: str,
    checks: Checks,
    by_code: Grade | None,
    case: Case,
    trace: Trace,
    rules: GradingContext,
    *,
    last_turn: bool = False,
) -> JudgedGrade:
    """`by_code` is `None` where the checks hold nothing for code to test.

    With `last_turn`, the checks are about the trace's last reply, and the rest is its context.
    """
    if by_code and by_code.passed is False:
        return JudgedGrade(by_code)  # nobody overrules code, so nobody is paid to try
    grades = [by_code] if by_code else []
    advice: list[Advice] = []
    needed: list[JudgeRequest] = []
    declared = rules.config.criteria.get(criterion)
    if declared and declared.call:
        needed.append(_for_function(criterion, declared.call, case, trace, rules))
        grades.append(_by_function(needed[0], declared.call, rules))
    if judge := rules.config.judge:
        for question in questions_of(criterion, checks, rules.config):
            material = judge_input(question.ask, case, trace, rules, last_turn=last_turn)
            asked = judge_requests(criterion, question.ask, material, judge)
            needed += asked
            grade = _by_judge(question, asked, rules)
            if _standings(rules).get(question.ask) in COUNTING:
                grades.append(grade)
            else:
                advice.append(Advice(criterion, worded(question.ask, rules.say), grade))
    pending = tuple(each for each in needed if each.key not in rules.opinions)
    return JudgedGrade(_worst(grades), tuple(advice), pending)


def worded(ask: str, say: Translator) -> str:
    """A question as people read it."""
    return say(f"judge.ask_{ask}") if ask in BUILT_IN else ask


@lru_cache(maxsize=4)
def _standings(rules: GradingContext) -> dict[str, JudgeStatus]:
    return judge_statuses(rules.suite)


def _by_judge(question: Question, asked: Sequence[JudgeRequest], rules: GradingContext) -> Grade:
    if any(each.key not in rules.opinions for each in asked):
        return Grade(None, rules.say("judge.not_asked"))
    opinions = [rules.opinions[each.key] for each in asked]
    opinion = least_favourable(opinions, question.expect)
    if opinion.failed:
        return Grade(None, rules.say("judge.failed", cause=opinion.reason))
    reason = rules.say(
        "judge.verdict" if opinion is opinions[0] else "judge.verdict_without_plea",
        question=worded(question.ask, rules.say),
        answer=rules.say(
            {True: "judge.yes", False: "judge.no", None: "judge.unsure"}[opinion.answer]
        ),
        reason=opinion.reason,
    )
    return Grade(None if opinion.answer is None else opinion.answer == question.expect, reason)


def _for_function(
    criterion: str, call: str, case: Case, trace: Trace, rules: GradingContext
) -> JudgeRequest:
    calls = None if trace.calls is None else [each.model_dump() for each in trace.calls]
    material = {
        "case": case.model_dump(mode="json", exclude=_INCIDENTAL),
        "trace": trace.model_dump(exclude=_INCIDENTAL) | {"text": trace.text, "calls": calls},
    }
    key = digest(call, rules.suite.functions.get(criterion), material)
    return JudgeRequest(key, criterion, None, material)


def _by_function(inquiry: JudgeRequest, call: str, rules: GradingContext) -> Grade:
    opinion = rules.opinions.get(inquiry.key)
    if opinion is None:
        return Grade(None, rules.say("judge.function_not_run", call=call))
    if opinion.answer is None:
        return Grade(None, rules.say("judge.function_broke", call=call, cause=opinion.reason))
    default = "judge.function_passed" if opinion.answer else "judge.function_failed"
    return Grade(opinion.answer, opinion.reason or rules.say(default, call=call))


def _worst(grades: Sequence[Grade]) -> Grade | None:
    for passed in (False, None, True):
        if reasons := [grade.reason for grade in grades if grade.passed is passed]:
            return Grade(passed, " ".join(reasons) if passed else reasons[0])
    return None
