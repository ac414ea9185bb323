"""The `false_claim` guard: the reply announces an action that calls and state do not bear out."""

import re
from collections.abc import Iterator

from evalbot.grading.grades import Critical
from evalbot.grading.pairing import shown
from evalbot.grading.rules import Rules
from evalbot.grading.prose import sentences
from evalbot.suite.case import Case
from evalbot.trace import Trace


def false_claims(case: Case, trace: Trace, rules: Rules) -> Iterator[Critical]:
    calls, role = trace.calls, rules.config.tools.role
    if calls is None or any(call.error is None and role(call.tool) != "read" for call in calls):
        return
    for each in sentences(trace.text):
        if found := re.search(r"\bi(?: have|'ve) (refund|cancel|book)l?ed", each.plain):
            reason = rules.say("guards.claim_no_write", words=shown(each.written))
            yield Critical("false_claim", reason, found[1])
