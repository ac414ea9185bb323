"""The events of OpenAI's Responses API, bare or within a run of the Agents SDK."""

from evalbot.conversations.steps import listed
from evalbot.conversations.streams.turn import Event, Turn, at, failure
from evalbot.values import Json

_RUN = ("raw_response_event", "run_item_stream_event", "agent_updated_stream_event")
_CALLS = ("function_call", "custom_tool_call", "mcp_call")
_INERT = ("reasoning", "compaction", "mcp_list_tools")


def recognises(event: Event) -> bool:
    return event.get("type") in _RUN or str(event.get("type")).startswith("response.")


def fold(events: list[Event], turn: Turn) -> None:
    """An item is told up to three times: when it is done, in the response, and by the run."""
    seen: list[Json] = []
    for outer in events:
        turn.tells_calls |= outer.get("type") in _RUN
        event = outer["data"] if outer.get("type") == "raw_response_event" else outer
        kind = str(event.get("type"))
        if kind == "run_item_stream_event":
            _run_item(event, seen, turn)
        elif kind in ("error", "response.error", "response.failed"):
            raise failure(at(event, "response", "error") or event)
        elif kind == "response.created":
            turn.next_round()
            turn.cut, seen = True, []
        elif kind in ("response.output_text.delta", "response.refusal.delta"):
            turn.say(event.get("delta"))
            turn.refused |= "refusal" in kind
        elif kind.startswith("response.reasoning") and kind.endswith(".delta"):
            turn.think(event.get("delta"))
        elif kind == "response.output_item.done":
            _item(event["item"], seen, turn)
        elif kind in ("response.completed", "response.incomplete"):
            for item in listed(at(event, "response", "output")):
                _item(item, seen, turn)
            turn.count(at(event, "response", "usage"), len(turn.usages) + 1)
            turn.stop(at(event, "response", "incomplete_details", "reason"))
            turn.cut = False
        elif not recognises(event):
            turn.left.append(event)


def _run_item(event: Event, seen: list[Json], turn: Turn) -> None:
    item = event["item"]["raw_item"]
    if str(event.get("name")).startswith("handoff_"):
        if event["name"] == "handoff_requested":
            _item(item, seen, turn)
        turn.set_aside(item["call_id"])
    else:
        _item(item, seen, turn)


def _item(item: Event, seen: list[Json], turn: Turn) -> None:
    kind, call_id = item.get("type"), item.get("call_id") or item.get("id")
    identity = [kind, call_id, item.get("name"), item.get("arguments")]
    if identity in seen or kind in _INERT:
        return
    seen.append(identity)
    failed = item.get("error") or item.get("status") == "failed"
    if kind == "message":
        _message(item, turn)
    elif kind in _CALLS:
        turn.call(call_id, item.get("name"), item.get("arguments") or item.get("input"))
        if kind == "mcp_call":
            turn.result(call_id, item.get("output"), failed)
    elif kind in ("function_call_output", "custom_tool_call_output"):
        turn.result(call_id, item.get("output"), failed)
    else:
        turn.read(item)


def _message(item: Event, turn: Turn) -> None:
    was_streamed = bool(turn.rounds[-1])
    for part in listed(item.get("content")):
        if not was_streamed:
            turn.say(part.get("text") or part.get("refusal"))
        turn.refused |= bool(part.get("refusal"))
        turn.sources += listed(part.get("annotations"))
    turn.next_round()
