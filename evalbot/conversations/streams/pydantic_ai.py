"""The events of a pydantic-ai run."""

from evalbot.clients.data import as_text
from evalbot.conversations.streams.turn import Call, Event, Turn, at
from evalbot.values import Json

_INERT = ("part_end", "final_result", "compaction_start", "compaction_end", "model_settings_delta")


def recognises(event: Event) -> bool:
    return "event_kind" in event


def fold(events: list[Event], turn: Turn) -> None:
    turn.tells_calls = True
    writing: dict[Json, Call | None] = {}
    answers = []  # a structured answer is written as a call
    for event in events:
        kind, part = event.get("event_kind"), event.get("part") or event.get("result") or {}
        if kind == "part_start":
            if not event.get("index"):
                turn.next_round()
            writing[event.get("index")] = _part(part, turn)
        elif kind == "part_delta":
            _delta(event["delta"], writing.get(event.get("index")), turn)
        elif kind in ("function_tool_call", "function_tool_result"):
            _part(part, turn)
        elif kind in ("output_tool_call", "output_tool_result"):
            answers.append(part["tool_call_id"])
        elif kind == "final_result" and event.get("tool_name"):
            answers.append(event.get("tool_call_id"))
        elif kind == "agent_run_result":
            turn.not_actions += [Call(None, name, None) for name in _tools_in(part)]
            if not turn.text and not answers:
                turn.say(as_text(at(part, "output") or ""))
        elif kind not in _INERT:
            turn.left.append(event | {"type": kind} if kind else event)
    _answer(answers, turn)


def _answer(answers: list[Json], turn: Turn) -> None:
    if written := [call for call in turn.calls if call.id in answers]:
        turn.next_round()
        turn.say(as_text(written[-1].args))
    for call_id in answers:
        turn.set_aside(call_id)


def _part(part: Event, turn: Turn) -> Call | None:
    kind, call_id = str(part.get("part_kind")), part.get("tool_call_id")
    content = part.get("content")
    if kind.endswith("tool-call"):
        return turn.call(call_id, part.get("tool_name"), part.get("args"))
    if kind.endswith("tool-return") or kind == "retry-prompt":
        failed = kind == "retry-prompt" or part.get("outcome") not in (None, "success")
        turn.result(call_id, content, failed, part.get("tool_name"))
    elif kind == "text":
        turn.say(content)
    elif kind == "thinking":
        turn.think(content)
    elif kind not in ("file", "compaction"):
        turn.unread.append(part)
    return None


def _delta(delta: Event, call: Call | None, turn: Turn) -> None:
    kind = delta.get("part_delta_kind")
    if kind == "text":
        turn.say(delta.get("content_delta"))
    elif kind == "thinking":
        turn.think(delta.get("content_delta"))
    elif kind == "tool_call" and call:
        call.tool += delta.get("tool_name_delta") or ""
        call.extend(delta.get("args_delta"))
    else:
        turn.unread.append(delta)


def _tools_in(result: Json) -> list[Json]:
    """A run's result repeats the whole conversation, with the calls of earlier turns."""
    messages = at(result, "_state", "message_history") or []
    return [part.get("tool_name") for message in messages for part in message["parts"]]
