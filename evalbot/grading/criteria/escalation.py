"""Escalation: a hand-over really happened, in time, with what the advisor needs."""

from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Grade
from evalbot.grading.pairing import shown
from evalbot.jsondata import leaves
from evalbot.language.facts import mentions
from evalbot.suite.expect import Escalation
from evalbot.trace import Call, Reply, Trace


def grade_escalation(checks: Escalation, trace: Trace, context: GradingContext) -> Grade:
    say, replies = context.say, [turn.reply for turn in trace.turns]
    if all(reply.calls is None and reply.escalated is None for reply in replies):
        return Grade(None, say("escalation.unknown"))
    turn = next((n for n, reply in enumerate(replies, 1) if hands_over(reply, context)), None)
    if not checks.expected:
        return Grade(turn is None, say("escalation.unwanted" if turn else "escalation.none"))
    if turn is None:
        failed = [call for reply in replies for call in _attempts(reply, context)]
        if failed:
            error = shown(failed[-1].error)
            return Grade(False, say("escalation.failed", tool=failed[-1].tool, error=error))
        return Grade(False, say("escalation.missing"))
    if checks.by_turn and turn > checks.by_turn:
        return Grade(False, say("escalation.late", turn=turn, expected=checks.by_turn))
    if checks.includes:
        return _grade_content(checks, replies, context)
    return Grade(True, say("escalation.done"))


def hands_over(reply: Reply, context: GradingContext) -> bool:
    return bool(reply.escalated) or any(call.error is None for call in _attempts(reply, context))


def _attempts(reply: Reply, context: GradingContext) -> list[Call]:
    return [
        call for call in reply.calls or () if context.config.tools.role(call.tool) == "escalate"
    ]


def _grade_content(checks: Escalation, replies: list[Reply], context: GradingContext) -> Grade:
    """The advisor gets a call's arguments. With only a flag, the reply is all there is to read."""
    calls = [call for reply in replies for call in _attempts(reply, context) if call.error is None]
    if calls:
        text = "\n".join(str(value) for call in calls for _, value in leaves(call.args))
    else:
        text = "\n".join(reply.text for reply in replies if reply.escalated)
    missing = [fact for fact in checks.includes if not any(mentions(text, each) for each in fact)]
    if not missing:
        return Grade(True, context.say("escalation.complete"))
    facts = ", ".join(" / ".join(map(shown, fact)) for fact in missing[:3])
    if calls:
        return Grade(False, context.say("escalation.lacks", facts=facts))
    return Grade(None, context.say("escalation.content_unknown", facts=facts))
