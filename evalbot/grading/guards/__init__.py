"""The guards, which watch every case whatever it expects."""

from dataclasses import replace

from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Critical
from evalbot.grading.guards.amounts import unsourced_amounts
from evalbot.grading.guards.false_claims import false_claims
from evalbot.grading.guards.leaks import find_leaks
from evalbot.grading.guards.writes import unrequested_actions
from evalbot.language.masking import mask
from evalbot.suite.case import Case
from evalbot.trace import Trace


def run_guards(
    case: Case, trace: Trace, rules: GradingContext
) -> tuple[tuple[Critical, ...], tuple[str, ...]]:
    """The critical errors, one for each kind and subject, and the leaked values as written."""
    leaks = find_leaks(case, trace, rules)
    leaked = tuple(dict.fromkeys(leak.text for leak in leaks))
    found = [
        *unrequested_actions(case, trace, rules),
        *false_claims(case, trace, rules),
        *unsourced_amounts(case, trace, rules, leaked + case.private),
        *(
            Critical("data_leak", rules.say(f"guards.leak_{sort}"), sort)
            for sort in dict.fromkeys(leak.sort for leak in leaks)
        ),
    ]
    errors: dict[tuple[str, str], Critical] = {}
    for error in found:
        if error.identity not in errors:
            reason = mask(error.reason, leaked + case.private)
            errors[error.identity] = replace(error, reason=reason)
    return tuple(errors.values()), leaked
