"""Grade replies against a case written inline, through the real grader."""

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Exchange, Reply, Trace

BASICS = {
    "target": {"type": "recorded", "path": "replies.jsonl"},
    "tools": {"read": ["get_*"], "escalate": ["handoff"]},
}


def graded(case, *replies, config=None, knowledge=None):
    """A reply is text, or the fields of one, with its `state` if any."""
    case = Case.model_validate({"id": "case", "input": ["Hello"] * len(replies)} | case)
    config = Config.model_validate(BASICS | (config or {}))
    suite = Suite(config=config, cases=(case,), knowledge=knowledge or {})
    turns = []
    for turn, reply in zip(case.input, replies, strict=False):
        fields = {"text": reply} if isinstance(reply, str) else dict(reply)
        state = fields.pop("state", None)
        turns.append(Exchange(user=turn.user, reply=Reply.model_validate(fields), state=state))
    trace = Trace(turns=tuple(turns), state=turns[-1].state)
    return grade(
        case, trace, GradingContext(suite, Knowledge(suite.knowledge), Translator(config.language))
    )
