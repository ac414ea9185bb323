"""How stored judgements, a judge's or a function's, join the grade that code gave."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from evalbot import keys
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Advice, Critical, Doubt, Grade, Judgement, JudgeRequest, worst
from evalbot.grading.guards import run_guards
from evalbot.grading.questions import (
    doubt_input,
    judge_input,
    judge_requests,
    least_favourable,
    questions_of,
)
from evalbot.grading.trust import COUNTING, JudgeStatus, arbitration_status, judge_statuses
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.expect import Checks, Question
from evalbot.trace import Trace

_MOST_CLAIMS = 5
"""An alarm that rests on more sentences is not in doubt."""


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
    context: GradingContext,
    *,
    last_turn: bool,
) -> JudgedGrade:
    """`by_code` is `None` where the checks hold nothing for code to test.

    With `last_turn`, the checks are about the trace's last reply, and the rest is its context.
    """
    if by_code and by_code.passed is False:
        return JudgedGrade(by_code)  # no question overrules code, so nobody is paid to try
    grades = [by_code] if by_code else []
    advice: list[Advice] = []
    needed: list[JudgeRequest] = []
    declared = context.config.criteria.get(criterion)
    if declared and declared.call:
        needed.append(_for_function(criterion, declared.call, case, trace, context))
        grades.append(_by_function(needed[0], declared.call, context))
    if judge := context.config.judge:
        for question in questions_of(criterion, checks, context.config):
            material = judge_input(question.ask, case, trace, context, last_turn=last_turn)
            asked = judge_requests(criterion, question.ask, material, judge)
            needed += asked
            grade = _by_judge(question, asked, context)
            if _statuses(context).get(question.ask) in COUNTING:
                grades.append(grade)
            else:
                advice.append(Advice(criterion, worded(question.ask, context.say), grade))
    pending = tuple(each for each in needed if each.key not in context.opinions)
    if not grades:
        return JudgedGrade(None, tuple(advice), pending)
    passed, reasons = worst(grades)
    grade = Grade(passed, " ".join(reasons) if passed else reasons[0])
    return JudgedGrade(grade, tuple(advice), pending)


@dataclass(frozen=True)
class Referral:
    """A rule's doubt, as it is put to the judge."""

    requests: tuple[JudgeRequest, ...]
    expect: bool
    """The answer that passes."""


def refer(
    doubt: Doubt,
    criterion: str,
    expect: bool,
    case: Case,
    trace: Trace,
    context: GradingContext,
    *,
    last_turn: bool = False,
) -> Referral:
    material = doubt_input(doubt, case, trace, context, last_turn=last_turn)
    judge = context.config.judge
    asked = judge_requests(criterion, f"doubt_{doubt.kind}", material, judge) if judge else ()
    return Referral(tuple(asked), expect)


def refer_alarm(
    alarm: Critical, case: Case, trace: Trace, context: GradingContext
) -> list[Referral]:
    """One for each sentence that raises the alarm, or none if any does so beyond doubt.

    A guard names only the first, so each is taken out in turn to see what stands behind it.
    """
    referrals: list[Referral] = []
    rest: Trace | None = trace
    while alarm.doubt and rest and len(referrals) < _MOST_CLAIMS:
        referrals.append(refer(alarm.doubt, alarm.kind, False, case, trace, context))
        if rest := _without(alarm.doubt.subject, rest):
            left = {each.identity: each for each in run_guards(case, rest, context)[0]}
            if alarm.identity not in left:
                return referrals
            alarm = left[alarm.identity]
    return []


def _without(sentence: str, trace: Trace) -> Trace | None:
    turns = list(trace.turns)
    for index, turn in enumerate(turns):
        if sentence in turn.reply.text:
            reply = turn.reply.model_copy(update={"text": turn.reply.text.replace(sentence, "", 1)})
            turns[index] = turn.model_copy(update={"reply": reply})
            return trace.model_copy(update={"turns": tuple(turns)})
    return None


@lru_cache(maxsize=4)
def arbitrates(context: GradingContext) -> bool:
    return arbitration_status(context.suite) in COUNTING


def second_opinion(by_rule: Grade, referrals: Sequence[Referral], context: GradingContext) -> Grade:
    """The judge's grade, with both reasons. Without a verdict, the rule's."""
    if not referrals:
        return by_rule
    passed, reasons = worst([_opinion(each, context) for each in referrals])
    if passed is None:
        return Grade(by_rule.passed, context.say("judge.no_second_opinion", rule=by_rule.reason))
    key = "upheld" if passed == by_rule.passed else "overruled_pass" if passed else "overruled_fail"
    return Grade(passed, context.say(f"judge.{key}", rule=by_rule.reason, reason=reasons[0]))


def unanswered(referrals: Iterable[Referral], context: GradingContext) -> tuple[JudgeRequest, ...]:
    asked = (request for each in referrals for request in each.requests)
    return tuple(each for each in asked if each.key not in context.opinions)


def _opinion(referral: Referral, context: GradingContext) -> Grade:
    given = [context.opinions.get(each.key, Judgement(None, "")) for each in referral.requests]
    least = least_favourable(given, referral.expect)
    return Grade(None if least.answer is None else least.answer == referral.expect, least.reason)


def worded(ask: str, say: Translator) -> str:
    """A question as people read it."""
    return say.name("judge", f"ask_{ask}", ask)


@lru_cache(maxsize=4)
def _statuses(context: GradingContext) -> dict[str, JudgeStatus]:
    return judge_statuses(context.suite)


def _by_judge(question: Question, asked: Sequence[JudgeRequest], context: GradingContext) -> Grade:
    say = context.say
    if any(each.key not in context.opinions for each in asked):
        return Grade(None, say("judge.not_asked"))
    judgements = [context.opinions[each.key] for each in asked]
    judgement = least_favourable(judgements, question.expect)
    if judgement.failed:
        return Grade(None, say("judge.failed", cause=judgement.reason))
    key = "judge.verdict" if judgement is judgements[0] else "judge.verdict_without_plea"
    answer = say({True: "judge.yes", False: "judge.no", None: "judge.unsure"}[judgement.answer])
    reason = say(key, question=worded(question.ask, say), answer=answer, reason=judgement.reason)
    return Grade(None if judgement.answer is None else judgement.answer == question.expect, reason)


def _for_function(
    criterion: str, call: str, case: Case, trace: Trace, context: GradingContext
) -> JudgeRequest:
    calls = None if trace.calls is None else [each.model_dump() for each in trace.calls]
    material = {
        "case": case.model_dump(mode="json", exclude=keys.INCIDENTAL),
        "trace": trace.model_dump(exclude=keys.INCIDENTAL) | {"text": trace.text, "calls": calls},
    }
    key = keys.function_judgement(call, context.suite.functions.get(criterion), case, trace)
    return JudgeRequest(key, criterion, None, material)


def _by_function(request: JudgeRequest, call: str, context: GradingContext) -> Grade:
    judgement = context.opinions.get(request.key)
    if judgement is None:
        return Grade(None, context.say("judge.function_not_run", call=call))
    if judgement.answer is None:
        return Grade(None, context.say("judge.function_broke", call=call, cause=judgement.reason))
    default = "judge.function_passed" if judgement.answer else "judge.function_failed"
    return Grade(judgement.answer, judgement.reason or context.say(default, call=call))
