"""What a stream holds that was not read, and might be an action."""

import re
from collections.abc import Iterator, Mapping

from evalbot.clients.data import load_or_keep, search
from evalbot.conversations.steps import start_of
from evalbot.conversations.streams import own
from evalbot.conversations.streams.turn import Event, Turn, is_named
from evalbot.values import Json

_MOST = 20
_ACTION = re.compile(
    r"tool|function|(?<![a-z])(call|action|command|exec|invoke|mcp|arg(s|uments)$)|Call|Action"
)
_HARMLESS = re.compile(
    r"ping|pong|heartbeat|keep.?alive|step|status|progress|meta|start|begin|open|connect|init"
    r"|(?<![a-z])end|done|finish|final|complete|close|stop|usage|token|text|delta|chunk|message"
    r"|answer|content|reason|think|thought|typing|source|citation|doc|retriev|context|suggest"
    r"|session|conversation|thread|title|timing|stats|metric|filter",
    re.IGNORECASE,
)
_NAMES = ("name", "tool", "tool_name", "toolName")
_IDS = ("call_id", "tool_call_id", "toolCallId", "toolUseId")
_ARGS = ("args", "arguments", "input")
# What a tool takes or gives, and what the model was sent, may look like anything.
_OPAQUE = (*_ARGS, "result", "artifact", "request", "tools", "agent", "new_agent")


def unread(events: list[Event], turn: Turn, paths: Mapping[str, str]) -> list[str]:
    parts = turn.unread + [vars(call) for call in turn.calls if not is_named(call)]
    parts += [event for event in turn.left if _might_act(event, paths)]
    # A known event may hold a call in a place where its format has none.
    left = set(map(id, turn.left))
    tools = [call.tool for call in turn.calls + turn.not_actions]
    for event in events:
        if id(event) not in left:
            rest = {key: value for key, value in event.items() if key != "calls"}
            parts += [call for tool, call in _calls_in(rest) if tool not in tools]
    return list(dict.fromkeys(map(start_of, parts)))[:_MOST]


def names_an_action(value: Json) -> bool:
    """Whether a key at any depth speaks of a call."""
    value = load_or_keep(value)
    if isinstance(value, list):
        return any(map(names_an_action, value))
    return isinstance(value, dict) and any(
        item and "token" not in key.lower() and (_ACTION.search(key) or names_an_action(item))
        for key, item in value.items()
    )


def _might_act(event: Event, paths: Mapping[str, str]) -> bool:
    found = {name for name, path in paths.items() if search(path, event)}
    if "messages" in found or event.get("calls") or own.usual("calls", event):
        return False
    is_text = "text" in found or isinstance(own.text_in(event), str)
    rest = {
        key: value
        for key, value in event.items()
        if value and key not in ("event", "type", *own.USUAL)
        if not (is_text and isinstance(value, str) and not _ACTION.search(key))
    }
    if names_an_action(rest) or any(_calls_in(rest)):
        return True
    if found:
        return False
    label = own.label(event)
    if _ACTION.search(label):
        return True
    if label:
        return bool(rest) and not _HARMLESS.search(label)
    nested = [key for key, value in rest.items() if isinstance(value, dict | list)]
    return not is_text and not all(map(_HARMLESS.search, nested))


def _calls_in(value: Json) -> Iterator[tuple[str, Event]]:
    """Each object with a name, and with arguments or a call's id."""
    if isinstance(value, list):
        for item in value:
            yield from _calls_in(item)
    elif isinstance(value, dict):
        tool = next((value[key] for key in _NAMES if value.get(key)), None)
        if isinstance(tool, str) and not value.keys().isdisjoint(_ARGS + _IDS):
            yield tool, value
        elif value.keys().isdisjoint(_IDS):
            yield from _calls_in([item for key, item in value.items() if key not in _OPAQUE])
