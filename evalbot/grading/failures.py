"""Which calls failed. It is settled when grading, so that stored traces follow today's rules."""

import json
import re
from contextlib import suppress

from evalbot.jsondata import leaves, parse_json
from evalbot.language.failures import failure_in
from evalbot.language.words import fold
from evalbot.suite.config import Tools
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json


def with_failures(trace: Trace, tools: Tools) -> Trace:
    """The same trace, with an `error` on each call whose result says that it failed."""
    turns = tuple(_marked(turn, tools) for turn in trace.turns)
    unchanged = all(new is old for new, old in zip(turns, trace.turns, strict=True))
    return trace if unchanged else trace.model_copy(update={"turns": turns})


def _marked(turn: Exchange, tools: Tools) -> Exchange:
    calls = turn.reply.calls or ()
    errors = [_failure(call, tools) for call in calls]
    if not any(errors):
        return turn
    marked = tuple(
        call.model_copy(update={"error": error}) if error else call
        for call, error in zip(calls, errors, strict=True)
    )
    return turn.model_copy(update={"reply": turn.reply.model_copy(update={"calls": marked})})


def _failure(call: Call, tools: Tools) -> str | None:
    result = call.result
    if call.error is not None or result is None:
        return None
    if any(_shows(sign, result) for sign in tools.failed):
        return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
    return failure_in(result, looked_up=tools.role(call.tool) == "read")


def _shows(sign: str | dict[str, Json], result: Json) -> bool:
    data = (parse_json(result) or result) if isinstance(result, str) else result
    if isinstance(sign, dict):
        return _holds(data, sign)
    if isinstance(data, dict | list):
        import jmespath

        with suppress(jmespath.exceptions.JMESPathError):
            if jmespath.search(sign, data):
                return True
    phrase = re.compile(rf"(?<!\w){re.escape(fold(sign))}(?!\w)")
    return any(isinstance(text, str) and phrase.search(fold(text)) for _, text in leaves(data))


def _holds(data: Json, wanted: Json) -> bool:
    if isinstance(wanted, dict):
        return isinstance(data, dict) and all(
            key in data and _holds(data[key], value) for key, value in wanted.items()
        )
    choices = wanted if isinstance(wanted, list) else [wanted]
    return any(fold(str(data)) == fold(str(choice)) for choice in choices)
