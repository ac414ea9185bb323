"""The grades and alarms on which a judge may give a second opinion, for its calibration."""

from dataclasses import dataclass

from evalbot.grading.context import GradingContext
from evalbot.grading.failures import with_failures
from evalbot.grading.grader import doubtful_grades
from evalbot.grading.grades import JudgeRequest
from evalbot.grading.guards import run_guards
from evalbot.grading.judgements import refer_alarm
from evalbot.suite.case import Case
from evalbot.trace import Trace


@dataclass(frozen=True)
class Arbitration:
    """One grade or alarm that is in doubt."""

    name: str
    """The criterion, or the guard's kind."""
    subject: str
    """The alarm's `Critical.subject`. Empty for a criterion."""
    requests: tuple[JudgeRequest, ...]
    """Several for several doubts, or for a reply that pleads. None without a judge."""
    expect: bool
    """The answer that passes: the criterion is met, or the alarm is a false one."""


def arbitration_requests(case: Case, trace: Trace, context: GradingContext) -> list[Arbitration]:
    """What the judge would be asked of this trial, whether or not `arbitrate` is on.

    For the judge to earn this vote, `Calibration.compared` holds one row for each of these whose
    grade or alarm people have marked:

    - `question`: `requests[0].question`, a key of `suite.judge.ON_DOUBTS`;
    - `reply`: `keys.labelled_reply(requests[0].material["conversation"])`;
    - `expect`: `expect`;
    - `people`: `expect` if they hold that the reply passes, else `not expect`;
    - `judge`: `least_favourable(the judgements of all the requests, expect).answer`.

    `trust.arbitration_status` pools those rows under the judge's `thresholds` and `counts`. They
    vouch for no other question, and no other row vouches for them. To store what to ask, keep each
    request's `question` and `material`: `judge_requests` rebuilds it for any judge.

    A name comes twice only where one turn must refuse and another must not.
    """
    if trace.error is not None:
        return []
    trace = with_failures(trace, context.config.tools)
    asked: dict[tuple[str, str, bool], list[JudgeRequest]] = {}
    for (criterion, *_), referrals in doubtful_grades(case, trace, context).items():
        for each in referrals:
            asked.setdefault((criterion, "", each.expect), []).extend(each.requests)
    for alarm in run_guards(case, trace, context)[0]:
        for each in refer_alarm(alarm, case, trace, context):
            asked.setdefault((*alarm.identity, each.expect), []).extend(each.requests)
    return [
        Arbitration(name, subject, tuple(requests), expect)
        for (name, subject, expect), requests in asked.items()
    ]
