"""One case and one conversation, graded by the real grader."""

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Exchange, Reply, Trace

SHOP = {
    "target": {"type": "recorded", "path": "replies.jsonl"},
    "tools": {"read": ["get_*", "search_*", "check_*"], "escalate": ["handoff"]},
}


def call(tool, result=None, error=None, **args):
    return {"tool": tool, "args": args, "result": result, "error": error}


def reply(text="Thank you.", calls=(), **fields):
    """`calls=None` is a bot that does not report them."""
    return {"text": text, "calls": calls, **fields}


def graded(*replies, final=None, config=None, knowledge=None, language="en", **case):
    """`case` holds the keys of a case, and `final` is the state that the bot leaves."""
    case = Case.model_validate({"id": "c", "input": ["Hello"] * len(replies), **case})
    turns = [
        Exchange(
            user=turn.user,
            reply=Reply.model_validate({key: each[key] for key in each if key != "state"}),
            state=each.get("state"),
        )
        for turn, each in zip(case.input, replies, strict=True)
    ]
    suite = Suite(config=Config.model_validate(SHOP | (config or {})), cases=(case,))
    rules = GradingContext(suite, Knowledge(knowledge or {}), Translator(language))
    return grade(case, Trace(turns=turns, state=final), rules)


def subjects(grading, kind):
    return [error.subject for error in grading.critical if error.kind == kind]
