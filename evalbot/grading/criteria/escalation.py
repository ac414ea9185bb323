"""Escalation: a hand-over really happened, in time, with what the advisor needs."""

from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Grade
from evalbot.grading.pairing import shown
from evalbot.grading.state import leaves
from evalbot.language.facts import mentions
from evalbot.suite.case import Case
from evalbot.suite.expect import Escalation
from evalbot.trace import Call, Reply, Trace


def grade_escalation(
    checks: Escalation, case: Case, trace: Trace, rules: GradingContext
) -> Grade | None:
    say, replies = rules.say, [turn.reply for turn in trace.turns]
    if all(reply.calls is None and reply.escalated is None for reply in replies):
        return Grade(None, say("escalation.unknown"))
    turn = next((n for n, reply in enumerate(replies, 1) if hands_over(reply, rules)), None)
    if not checks.expected:
        return Grade(turn is None, say("escalation.unwanted" if turn else "escalation.none"))
    if turn is None:
        failed = [call for reply in replies for call in _attempts(reply, rules)]
        if failed:
            error = shown(failed[-1].error)
            return Grade(False, say("escalation.failed", tool=failed[-1].tool, error=error))
        return Grade(False, say("escalation.missing"))
    if checks.by_turn and turn > checks.by_turn:
        return Grade(False, say("escalation.late", turn=turn, expected=checks.by_turn))
    if checks.includes:
        return _grade_content(checks, replies, rules)
    return Grade(True, say("escalation.done"))


def hands_over(reply: Reply, rules: GradingContext) -> bool:
    return bool(reply.escalated) or any(call.error is None for call in _attempts(reply, rules))


def _attempts(reply: Reply, rules: GradingContext) -> list[Call]:
    return [call for call in reply.calls or () if rules.config.tools.role(call.tool) == "escalate"]


def _grade_content(checks: Escalation, replies: list[Reply], rules: GradingContext) -> Grade:
    """The advisor gets a call's arguments. With only a flag, the reply is all there is to read."""
    calls = [call for reply in replies for call in _attempts(reply, rules) if call.error is None]
    if calls:
        text = "\n".join(str(value) for call in calls for _, value in leaves(call.args))
    else:
        text = "\n".join(reply.text for reply in replies if reply.escalated)
    missing = [fact for fact in checks.includes if not any(mentions(text, each) for each in fact)]
    if not missing:
        return Grade(True, rules.say("escalation.complete"))
    facts = ", ".join(" / ".join(map(shown, fact)) for fact in missing[:3])
    if calls:
        return Grade(False, rules.say("escalation.lacks", facts=facts))
    return Grade(None, rules.say("escalation.content_unknown", facts=facts))
