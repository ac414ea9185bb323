"""The sources that a reply cites."""

from evalbot.grading.rules import Rules
from evalbot.trace import Trace


def cited(trace: Trace, rules: Rules) -> list[str]:
    return [s for t in trace.turns for s in t.reply.sources or () if rules.knowledge.has(s)]
