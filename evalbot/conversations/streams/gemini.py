"""Gemini's chunks, and the events of Google's Agent Development Kit (ADK)."""

import re

from evalbot.conversations.formats.gemini import is_hand_off
from evalbot.conversations.steps import listed
from evalbot.conversations.streams.turn import Event, Turn, at, failure
from evalbot.values import Json

_READ = {"text", "thought", "functionCall", "functionResponse"}
_INERT = {"thoughtSignature", "inlineData", "fileData", "videoMetadata", "partMetadata"}


def recognises(event: Event) -> bool:
    fields = _fields(event)
    chunk = any(at(it, "content", "parts") for it in listed(fields.get("candidates")))
    return chunk or "promptFeedback" in fields or _is_adk(fields)


def fold(events: list[Event], turn: Turn) -> None:
    partial: list[Event] = []
    for event in events:
        fields = _fields(event)
        if _is_adk(fields):
            partial = _adk_event(fields, partial, turn)
        elif fields.keys() & {"candidates", "promptFeedback", "usageMetadata"}:
            _chunk(fields, turn)
        elif "parts" in fields:  # the results that a tool loop sends back
            for part in _parts(fields):
                _part(part, turn)
        else:
            turn.left.append(event)
    turn.cut |= bool(partial)


def _is_adk(fields: Event) -> bool:
    return "author" in fields and ("invocationId" in fields or bool(at(fields, "content", "parts")))


def _chunk(chunk: Event, turn: Turn) -> None:
    turn.count(chunk.get("usageMetadata"), chunk.get("responseId"))
    turn.refused |= "blockReason" in _fields(chunk.get("promptFeedback"))
    for candidate in map(_fields, listed(chunk.get("candidates"))[:1]):
        for part in _parts(candidate.get("content")):
            turn.cut = True
            _part(part, turn)
        if reason := candidate.get("finishReason"):
            turn.stop(reason)
            turn.next_round()
            turn.cut = False


def _adk_event(event: Event, partial: list[Event], turn: Turn) -> list[Event]:
    """Gives the partial parts that no whole event has repeated yet."""
    turn.tells_calls = True
    turn.stop(event.get("finishReason") or event.get("errorCode"))
    if event.get("errorCode") and not (turn.refused or turn.truncated):
        raise failure(event.get("errorMessage") or event["errorCode"])
    parts = _parts(event.get("content"))
    if event.get("partial"):
        return partial + parts
    turn.next_round()
    turn.count(event.get("usageMetadata"))
    for part in parts:
        if event["author"] != "user" or "text" not in part:
            _part(part, turn)
    return [] if parts else partial


def _part(part: Event, turn: Turn) -> None:
    (turn.think if part.get("thought") else turn.say)(part.get("text"))
    if told := part.get("functionCall"):
        turn.call(told.get("id"), told.get("name"), told.get("args"))
        if is_hand_off(told):
            turn.not_actions.append(turn.calls.pop())
    if told := part.get("functionResponse"):
        turn.result(told.get("id"), told.get("response"), tool=told.get("name"))
    if rest := {key: part[key] for key in part if key not in _READ | _INERT}:
        turn.read(rest)


def _parts(content: Json) -> list[Event]:
    return [
        _fields(part) if isinstance(part, dict) else {"text": part}
        for part in listed(at(content, "parts"))
    ]


def _fields(value: Json) -> Event:
    """The Python SDK writes `function_call` for `functionCall`, and every absent field as null."""
    items = value.items() if isinstance(value, dict) else ()
    return {_camel(key): item for key, item in items if item is not None}


def _camel(key: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), key) if "_" in key else key
