"""The chunks of OpenAI's Chat Completions, which many servers copy."""

from evalbot.clients.data import load_or_keep, text_of
from evalbot.conversations.steps import listed
from evalbot.conversations.streams.framing import END
from evalbot.conversations.streams.leftovers import names_an_action
from evalbot.conversations.streams.turn import Call, Event, Turn, at
from evalbot.values import Json

_READ = ("content", "tool_calls", "function_call", "tool_call_id")


def recognises(event: Event) -> bool:
    choices = event.get("choices")
    return isinstance(choices, list) and any(at(it, "delta") is not None for it in choices)


def fold(events: list[Event], turn: Turn) -> None:
    writing: dict[Json, Call] = {}
    # A server that opens with events of its own may also end in its own way.
    must_end = "choices" in events[0]
    for event in events:
        if event.get("event") == END:
            turn.cut = False
        elif event.get("role") == "tool":
            _result(event, turn)
        elif not isinstance(event.get("choices"), list):
            turn.left.append(event)
        else:
            turn.count(event.get("usage"), event.get("id"))
            for choice in event["choices"]:
                if choice.get("index"):  # another candidate for the same reply
                    continue
                delta = choice.get("delta") or {}
                turn.cut |= must_end and any(delta.values())
                _delta(delta, writing, turn)
                if reason := choice.get("finish_reason"):
                    turn.stop(reason)
                    turn.next_round()
                    turn.cut, must_end, writing = False, True, {}


def _delta(delta: Event, writing: dict[Json, Call], turn: Turn) -> None:
    if delta.get("role") == "tool":
        _result(delta, turn)
        return

    for part in listed(delta.get("content")):
        if at(part, "type") == "thinking":  # Mistral's
            turn.think(text_of(part.get("thinking")))
        else:
            turn.say(part["text"] if at(part, "type") == "text" else part)
    turn.think(delta.get("reasoning_content") or delta.get("reasoning"))
    if delta.get("refusal"):
        turn.say(delta["refusal"])
        turn.refused = True
    for fragment in listed(delta.get("tool_calls")):
        _fragment(fragment, writing, turn)
    if delta.get("function_call"):
        _fragment({"function": delta["function_call"]}, writing, turn)
    if names_an_action({key: value for key, value in delta.items() if key not in _READ}):
        turn.unread.append(delta)


def _fragment(fragment: Event, writing: dict[Json, Call], turn: Turn) -> None:
    """Parallel calls may have no index, or the same one: a new id or name starts another call."""
    body = fragment.get("function") or fragment.get("custom") or {}
    call_id, name, index = fragment.get("id"), body.get("name"), fragment.get("index")
    call = writing.get(index)
    if call and call_id and call_id != call.id:
        call = next((it for it in writing.values() if it.id == call_id), None)
    if call and name and call.tool and (name != call.tool or _is_whole(call.args)):
        call = None
    if not call:
        turn.calls.append(call := Call(call_id, name, ""))
    writing[index] = writing[call.id or index] = call
    call.tool = call.tool or name
    call.extend(body.get("arguments") or body.get("input"))
    if not body and fragment.keys() - {"index", "id", "type", "function", "extra_content"}:
        turn.unread.append(fragment)


def _is_whole(args: Json) -> bool:
    return isinstance(load_or_keep(args), dict)


def _result(message: Event, turn: Turn) -> None:
    failed = message.get("status") == "error" or message.get("is_error")
    result = text_of(message.get("content"))
    turn.result(message.get("tool_call_id"), result, failed, message.get("name"))
