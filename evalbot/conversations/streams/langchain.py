"""LangChain's and LangGraph's streams: every `stream_mode`, `astream_events` and the server's.

They wrap the same messages in many ways, and repeat them. So messages are gathered from any depth
by their ids: chunks add up, and a whole message replaces its chunks.
"""

from collections.abc import Iterator

from evalbot.clients.data import as_text, text_of
from evalbot.conversations.steps import WAITS, listed
from evalbot.conversations.streams.leftovers import names_an_action
from evalbot.conversations.streams.turn import Call, Event, Turn, at
from evalbot.values import Json

_CHUNK = "AIMessageChunk"
_TYPES = ("ai", _CHUNK, "human", "tool", "system")
_ROLES = {"assistant": "ai", "user": "human", _CHUNK: "ai"}
_REPEATED_BLOCKS = ("tool_use", "tool_call", "tool_call_chunk", "function_call", "input_json_delta")


def recognises(event: Event) -> bool:
    if str(event.get("event")).startswith("on_") and "run_id" in event:
        return True
    # A team's own event may well be `{"type": "tool", "content": ...}`.
    found = (message for group in _groups(event) for message in group)
    return any(it.get("type") in ("ai", _CHUNK) or "additional_kwargs" in it for it in found)


def fold(events: list[Event], turn: Turn) -> None:
    turn.tells_calls = True
    messages: dict[str, list[Event]] = {}
    history = _History()
    for event in events:
        name = str(event.get("event"))
        groups = list(_groups(event))
        for group in groups:
            keys = [_key(message, messages) for message in group]
            history.note(keys, group)
            for key, message in zip(keys, group, strict=True):
                if message.get("type") != _CHUNK or name.endswith(("_end", "partial", "complete")):
                    messages[key] = [message]
                elif not name.startswith("on_chain"):  # a chain repeats its model's chunks
                    messages.setdefault(key, []).append(message)
        if not name.startswith("on_") and "run_id" not in event and _acts_beside(event):
            turn.unread.append(event)
        elif not groups and name == "on_custom_event":
            turn.left.append(event)
    for key, pieces in messages.items():
        awaited = (call.id for call in turn.calls if call.id and not call.outcome)
        if key in history.past and pieces[0].get("tool_call_id") not in awaited:
            _message(pieces, earlier := Turn())
            turn.not_actions += earlier.calls
        else:
            _message(pieces, turn)
    _tool_runs(events, turn)
    _interrupts(events, turn)
    runs = [event for event in events if str(event.get("event")).startswith("on_")]
    if runs and runs[0]["event"].endswith("_start"):
        ends = [it.get("run_id") for it in runs if it["event"].endswith("_end")]
        turn.cut = runs[0].get("run_id") not in ends


class _History:
    """Which messages belong to earlier turns. A graph may itself write in the user's name."""

    def __init__(self) -> None:
        self.past: set[str] = set()
        self._made: set[str] = set()
        self._question: str | None = None

    def note(self, keys: list[str], group: list[Event]) -> None:
        asked = [place for place, it in enumerate(group) if _role(it) == "human"]
        if not asked:  # a step's own output, and no whole conversation
            self._made.update(keys)
            return
        if asked[-1] == len(keys) - 1:
            self._question = self._question or keys[-1]
        start = max((place for place in asked if keys[place] == self._question), default=asked[-1])
        self.past.update(key for key in keys[:start] if key not in self._made)


def _interrupts(events: list[Event], turn: Turn) -> None:
    states = [it for event in events for it in (event, *listed(event.get("data")))]
    if any(at(state, "__interrupt__") for state in states):
        for call in turn.calls:
            call.outcome = call.outcome or {"error": WAITS}


def _is_message(value: Json) -> bool:
    return isinstance(value, dict) and "content" in value and _role(value) in _TYPES


def _role(message: Event) -> str:
    name = str(message.get("role") or message.get("type"))
    return _ROLES.get(name, name)


def _groups(value: Json) -> Iterator[list[Event]]:
    """Each list of messages at any depth, but for what a step was given."""
    items = listed(value)
    if group := [item for item in items if _is_message(item)]:
        yield group
    for item in items:
        if isinstance(item, list):
            yield from _groups(item)
        elif isinstance(item, dict) and not _is_message(item):
            for key, inner in item.items():
                if key != "input" and isinstance(inner, dict | list):
                    yield from _groups(inner)


def _acts_beside(value: Json) -> bool:
    """Whether a graph's state tells of calls outside its messages."""
    if isinstance(value, list):
        return any(map(_acts_beside, value))
    if not isinstance(value, dict) or _is_message(value):
        return False
    # A node is often named `tools`: only what it holds counts.
    return any(
        _acts_beside(item) if any(_groups(item)) else names_an_action({key: item})
        for key, item in value.items()
        if not key.startswith(("langgraph_", "ls_", "__interrupt__"))
    )


def _key(message: Event, messages: dict[str, list[Event]]) -> str:
    """A message may be seen before it is given an id, and again after."""
    if message.get("type") == _CHUNK:
        return str(message.get("id"))
    unnamed = as_text([message.get(key) for key in ("content", "tool_calls", "tool_call_id")])
    return unnamed if unnamed in messages else str(message.get("id") or unnamed)


def _message(pieces: list[Event], turn: Turn) -> None:
    first = pieces[0]
    if _role(first) == "tool":
        failed = first.get("status") == "error"
        turn.result(first.get("tool_call_id"), text_of(first["content"]), failed, first.get("name"))
    if _role(first) != "ai":
        return
    turn.next_round()
    writing: dict[Json, Call] = {}
    for piece in pieces:
        for block in listed(piece["content"]):
            _block(block, turn)
        turn.think(at(piece, "additional_kwargs", "reasoning_content"))
        if refusal := at(piece, "additional_kwargs", "refusal"):
            turn.say(refusal)
            turn.refused = True
        turn.count(piece.get("usage_metadata"), len(turn.usages) + 1)
        for key in ("finish_reason", "stop_reason"):
            turn.stop(at(piece, "response_metadata", key))
        fragments = piece.get("tool_call_chunks")
        for told in listed(fragments or piece.get("tool_calls")):
            fields = told | told.get("function", {})
            if fields.get("name") or told.get("index") not in writing:
                turn.calls.append(Call(told.get("id"), fields.get("name"), ""))
                writing[told.get("index")] = turn.calls[-1]
            writing[told.get("index")].extend(fields.get("args") or fields.get("arguments"))
        for told in () if fragments else listed(piece.get("invalid_tool_calls")):
            turn.not_actions.append(Call(told.get("id"), told.get("name"), None))


def _block(block: Json, turn: Turn) -> None:
    kind = at(block, "type")
    if kind in ("thinking", "reasoning", "reasoning_content", "redacted_thinking"):
        turn.think(block.get(kind))
    elif kind in ("text", "output_text") or isinstance(block, str):
        turn.say(block.get("text") if kind else block)
    elif kind not in _REPEATED_BLOCKS:
        turn.read(block)


def _tool_runs(events: list[Event], turn: Turn) -> None:
    """`astream_events` also shows the tools that the code ran with no message from a model."""
    asked = list(turn.calls)
    runs: dict[Json, Call] = {}
    for event in events:
        name, run, data = event.get("event"), event.get("run_id"), event.get("data")
        if name == "on_tool_start":
            if call := next((it for it in asked if it.tool == event.get("name")), None):
                asked.remove(call)
            runs[run] = call or turn.call(run, event.get("name"), at(data, "input"))
        elif name in ("on_tool_end", "on_tool_error"):
            if run not in runs and not any(it.tool == event.get("name") for it in turn.calls):
                runs[run] = turn.call(run, event.get("name"), at(data, "input"))
            if run in runs and not runs[run].outcome:
                failed = {"error": at(data, "error") or True} if name == "on_tool_error" else {}
                runs[run].outcome = {"result": at(data, "output")} | failed
