"""Whether a trial may have had consequences in the bot's tools, which forbids another."""

from collections.abc import Sequence

from evalbot.suite.case import Case
from evalbot.suite.config import Tools
from evalbot.trace import Trace


def has_acted(case: Case, trace: Trace, tools: Sequence[Tools]) -> bool:
    """A hand-over counts too: it opens a real ticket, or rings a real person."""
    if trace.error is not None and _expects_consequences(case):
        return True
    if trace.unread or any(turn.reply.escalated for turn in trace.turns):
        return True
    if trace.calls is None:
        changed = trace.state is not None and trace.state != (trace.state_before or case.state)
        return changed or _expects_consequences(case)
    return any(each.role(call.tool) != "read" for call in trace.calls for each in tools)


def _expects_consequences(case: Case) -> bool:
    return any(
        (expect.action and (expect.action.calls or expect.action.state))
        or (expect.escalation and expect.escalation.expected)
        for expect in case.expectations
    )
