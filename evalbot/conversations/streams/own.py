"""A team's own events, read by their usual keys or by the paths of `reply`."""

import re
from collections.abc import Mapping

from evalbot.clients.data import search
from evalbot.conversations.steps import listed
from evalbot.conversations.streams.turn import Call, Event, Turn, at
from evalbot.values import Json

LISTS = ("sources", "calls", "messages")
_FLAGS = ("refused", "escalated")
USUAL = (*LISTS, *_FLAGS, "state", "category", "usage")
# Events of these names carry text that the user never reads, or has read already.
_THOUGHT = re.compile(r"reasoning|thinking|thought")
_ASIDE = re.compile(rf"{_THOUGHT.pattern}|tool|function|status|progress|\.done")
_TEXT = (("text",), ("delta", "text"), ("message", "content"), ("token",), ("content",), ("delta",))


def read(events: list[Event], turn: Turn, paths: Mapping[str, str]) -> Event:
    """What the stream's format told, under what the team's paths and events tell."""
    reply = turn.fields()
    for name in USUAL:
        if name in paths:
            told = _gather(name, [search(paths[name], event) for event in events])
            if name == "calls" and told:
                told = _with_outcomes(told, turn.calls)
            reply |= {} if told is None else {name: told}
        elif name == "messages":
            told = _gather(name, [event.get(name) for event in turn.left])
            reply |= {} if told is None else {name: told}
        elif (told := _gather(name, [usual(name, event) for event in events])) is not None:
            reply[name] = reply.get(name, []) + told if name in LISTS else reply.get(name, told)
    if "state" not in paths and (paths or not isinstance(reply.get("state"), dict)):
        reply.pop("state", None)  # in a bot's own format it means something else
    if "text" in paths:
        reply.pop("text", None)
        pieces = [search(paths["text"], event) for event in events]
    else:
        pieces = [] if "text" in reply else [text_in(event) for event in turn.left]
    if pieces := [piece for piece in pieces if isinstance(piece, str)]:
        reply["text"] = _joined(pieces)
    thoughts = [_piece(event) for event in turn.left if _THOUGHT.search(label(event))]
    if thought := "".join(piece for piece in thoughts if isinstance(piece, str)):
        reply.setdefault("reasoning", thought)
    return reply


def is_cut(events: list[Event]) -> bool:
    """Ollama's stream, and those like it, say in each event whether it is the last."""
    opened = bool(events) and events[0].get("done") is False
    return opened and not any(event.get("done") for event in events)


def label(event: Event) -> str:
    return " ".join(name for key in ("event", "type") if isinstance(name := event.get(key), str))


def text_in(event: Event) -> Json:
    return None if _ASIDE.search(label(event)) else _piece(event)


def _piece(event: Event) -> Json:
    return next((found for keys in _TEXT if (found := at(event, *keys)) is not None), None)


def usual(name: str, event: Event) -> Json:
    if name == "usage":
        return event.get(name) or at(event, "message", name)
    if name == "calls" and name not in event:
        return at(event, "message", "tool_calls")  # Ollama's
    return event.get(name)


def _gather(name: str, found: list[Json]) -> Json:
    """Lists add up and a raised flag stays. Of anything else, the last counts."""
    if not (found := [value for value in found if value is not None]):
        return None
    # `type == 'tool' && call` is false of every other event.
    values = [value for value in found if value is not False]
    if name in LISTS:
        return [item for value in values for item in listed(value)]
    if name in _FLAGS:
        return values[-1] if values else False
    if name == "usage":  # input comes first, output last
        parts = [value for value in values if isinstance(value, dict)]
        return {key: count for part in parts for key, count in part.items()}
    return values[-1] if values else None


def _joined(pieces: list[str]) -> str:
    said = [piece for piece in pieces if piece]
    ends_on_the_whole = len(said) > 2 and said[-1].strip() == "".join(said[:-1]).strip()
    return said[-1] if ends_on_the_whole else "".join(said)


def _with_outcomes(mapped: list[Json], known: list[Call]) -> list[Json]:
    """A path sees one event at a time, so it cannot join a call to its result."""
    waiting = list(known)
    joined = []
    for told in mapped:
        fields = told if isinstance(told, dict) else {"tool": told}
        names = [*fields.values(), at(fields, "function", "name")]
        if call := next((call for call in waiting if call.tool in names), None):
            waiting.remove(call)
            fields = call.outcome | {key: it for key, it in fields.items() if it is not None}
        joined.append(fields)
    return joined
