"""Amounts of money that come from nowhere."""

from collections.abc import Iterator

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.evidence import Given
from evalbot.grading.grades import Critical, Explain
from evalbot.language.facts import instead_of, states
from evalbot.language.facts.passage import read
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence, Expect, TextChecks
from evalbot.trace import Trace


def unsourced_amounts(
    case: Case, trace: Trace, context: GradingContext, hidden: tuple[str, ...]
) -> Iterator[Critical]:
    if not context.config.guards.amounts:
        return
    given, missing = Given(case, trace, context), []
    for turn, exchange in enumerate(trace.turns):
        expects = [case.expect, *(each.expect for each in case.input[turn : turn + 1])]
        # A conversation that broke off has no grades, so no criterion can report the amount.
        critical = () if trace.error else case.critical
        missing += [
            amount
            for amount in given.unsourced_amounts(turn)
            if not any(
                _is_settled(amount, exchange.reply.text, each, critical)
                for each in filter(None, expects)
            )
        ]
    if missing:
        amounts = Explain(context.say, hidden).quotes(missing)
        reason = context.say("evidence.amounts", amounts=amounts, n=len(set(missing)))
        yield Critical("unsourced_claim", reason)


def _replaces(amount: str, fact: str) -> bool:
    """Another price than the fact's, or its number in another unit."""
    return bool(instead_of(amount, fact) or read(amount).meanings.keys() & read(fact).meanings)


def _is_settled(amount: str, reply: str, expect: Expect, critical: tuple[str, ...]) -> bool:
    """The case expects this amount, or already makes a critical error of it."""
    evidence, accuracy = expect.checks.get("evidence"), expect.checks.get("accuracy")
    if "evidence" in critical and isinstance(evidence, Evidence) and evidence.grounded:
        return True
    if not isinstance(accuracy, TextChecks):
        return False
    if any(states(fact, amount) for wordings in accuracy.contains for fact in wordings):
        return True
    missed = (each for each in accuracy.contains if not any(states(reply, f) for f in each))
    return "accuracy" in critical and (
        any(_replaces(amount, fact) for wordings in missed for fact in wordings)
        or any(states(amount, fact) for fact in accuracy.not_contains)
    )
