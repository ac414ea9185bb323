"""The Vercel AI SDK's UI message stream, its `fullStream`, and the data stream before version 5."""

import re

from evalbot.conversations.steps import WAITS
from evalbot.conversations.streams import framing
from evalbot.conversations.streams.turn import Event, Turn, failure
from evalbot.values import Json

_FIRST_LINE = re.compile(r'[03g]:"|[28]:\[[{"\]]|[9a-fh-k]:\{"')
_LINE = re.compile(r"(\w):(.*)")
_CODES = {
    "0": "text-delta",
    "2": "data",
    "3": "error",
    "8": "message-metadata",
    "9": "tool-call",
    "a": "tool-result",
    "b": "tool-input-start",
    "c": "tool-input-delta",
    "d": "finish",
    "e": "finish-step",
    "f": "start-step",
    "g": "reasoning-delta",
    "h": "source",
    "i": "reasoning-end",
    "j": "reasoning-end",
    "k": "file",
}
_OPENS = ("start-step", "step-start", "text-start")
_CALLS = ("tool-input-start", "tool-call-streaming-start", "tool-input-available", "tool-call")
_RESULTS = ("tool-output-available", "tool-result")
_FAILURES = ("tool-input-error", "tool-output-error", "tool-error", "tool-output-denied")
_INERT = (
    *("text-end", "reasoning-start", "reasoning-end", "reasoning-signature", "redacted-reasoning"),
    *("tool-input-delta", "tool-input-end", "tool-call-delta", "message-metadata", "file", "raw"),
)


def is_data_stream(text: str) -> bool:
    return bool(_FIRST_LINE.match(text))


def data_stream(text: str) -> list[Event]:
    """Each line, as the event that later versions send for it."""
    events = []
    for line in framing.lines(text):
        if not (found := _LINE.fullmatch(line)):
            events.append(framing.broken(line))
            continue
        value, kind = framing.json_in(found[2]), _CODES.get(found[1], found[1])
        key = "delta" if kind.endswith("delta") else "data"
        events.append((value if isinstance(value, dict) else {key: value}) | {"type": kind})
    return events


def is_about_a_tool(event: Event) -> bool:
    return "toolCallId" in event and event.get("type") in (*_CALLS, *_RESULTS, *_FAILURES)


def recognises(event: Event) -> bool:
    return event.get("type") in (*_OPENS, "text-delta") or is_about_a_tool(event)


def fold(events: list[Event], turn: Turn) -> None:
    for event in events:
        kind = event.get("type")
        if kind in _OPENS:
            turn.next_round()
            turn.cut = turn.tells_calls = True
        elif kind in ("text-delta", "text"):
            turn.say(_first(event, "delta", "text", "textDelta", "content"))
        elif kind in ("reasoning-delta", "reasoning"):
            turn.think(_first(event, "delta", "text", "textDelta"))
        elif kind in (*_CALLS, *_RESULTS, *_FAILURES, "tool-approval-request"):
            _tool(event, turn)
        elif kind in ("source", "source-url", "source-document"):
            turn.sources.append(event.get("source") or event)
        elif kind in ("finish-step", "step-finish"):
            turn.count(event.get("usage"))
        elif kind == "finish":
            turn.stop(event.get("finishReason"))
            turn.cut = False
        elif kind == "abort":
            raise failure(event)
        elif kind not in (*_INERT, "start"):
            turn.left.append(event)


def _tool(event: Event, turn: Turn) -> None:
    kind, call_id, tool = event["type"], _first(event, "toolCallId", "id"), event.get("toolName")
    if kind in (*_CALLS, "tool-input-error"):
        turn.call(call_id, tool, _first(event, "input", "args"))
    if kind in _RESULTS:
        turn.result(call_id, _first(event, "output", "result"), tool=tool)
    elif kind in _FAILURES:
        turn.result(call_id, None, _first(event, "errorText", "error") or kind, tool)
    elif kind == "tool-approval-request":
        call_id = call_id or event["toolCall"]["toolCallId"]
        turn.result(call_id, None, WAITS)


def _first(event: Event, *keys: str) -> Json:
    return next((event[key] for key in keys if event.get(key) is not None), None)
