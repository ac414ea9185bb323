"""The decoded events of Amazon Bedrock's ConverseStream."""

from evalbot.conversations.steps import listed
from evalbot.conversations.streams.turn import Call, Event, Turn, at, failure
from evalbot.values import Json

_OWN = ("messageStart", "contentBlockStart", "contentBlockDelta", "messageStop")


def recognises(event: Event) -> bool:
    return any(key in event for key in _OWN)


def fold(events: list[Event], turn: Turn) -> None:
    writing: dict[Json, Call | None] = {}
    for event in events:
        if any(key.endswith("Exception") for key in event):
            raise failure(event)
        if "messageStart" in event:
            turn.next_round()
            turn.cut, writing = True, {}
        elif block := event.get("contentBlockStart"):
            writing[block.get("contentBlockIndex")] = _start(block, turn)
        elif block := event.get("contentBlockDelta"):
            _delta(block["delta"], writing.get(block.get("contentBlockIndex")), turn)
        elif "messageStop" in event:
            turn.stop(at(event, "messageStop", "stopReason"))
            turn.cut = False
        elif "metadata" in event:
            turn.count(at(event, "metadata", "usage"))
        elif results := _results(event):
            for result in results:
                parts = [it.get("json", it.get("text")) for it in listed(result.get("content"))]
                failed = result.get("status") == "error"
                turn.result(result.get("toolUseId"), parts[0] if len(parts) == 1 else parts, failed)
        elif "contentBlockStop" not in event:
            turn.left.append(event)


def _start(block: Event, turn: Turn) -> Call | None:
    if use := at(block, "start", "toolUse"):
        return turn.call(use.get("toolUseId"), use.get("name"))
    if result := at(block, "start", "toolResult"):  # of a tool that Bedrock ran
        turn.result(result.get("toolUseId"), None, result.get("status") == "error")
        return next((it for it in turn.calls if it.id == result.get("toolUseId")), None)
    if block.get("start") and "image" not in block["start"]:
        turn.unread.append(block)
    return None


def _delta(delta: Event, call: Call | None, turn: Turn) -> None:
    if "text" in delta:
        turn.say(delta["text"])
    elif "reasoningContent" in delta:
        turn.think(at(delta, "reasoningContent", "text"))
    elif "toolUse" in delta and call:
        call.extend(at(delta, "toolUse", "input"))
    elif "toolResult" in delta and call:
        parts = [it.get("json", it.get("text")) for it in listed(delta["toolResult"])]
        call.outcome["result"] = [*listed(call.outcome.get("result")), *parts]
    elif "citation" in delta:
        turn.sources.append(delta["citation"])
    elif "image" not in delta:
        turn.unread.append(delta)


def _results(event: Event) -> list[Event]:
    """A tool loop may pass on the block that it sends back, or its whole message."""
    blocks = listed(event.get("content")) if event.get("role") == "user" else [event]
    return [result for block in blocks if (result := at(block, "toolResult"))]
