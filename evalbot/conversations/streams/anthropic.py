"""The events of Anthropic's Messages API, for one message or several."""

from evalbot.clients.data import text_of
from evalbot.conversations.steps import listed
from evalbot.conversations.streams.turn import Call, Event, Turn, at
from evalbot.values import Json

_OWN = ("message_start", "content_block_start", "content_block_delta")
# The Python SDK's helper repeats each delta under one of the last five.
_REPEATS = ("content_block_stop", "text", "input_json", "thinking", "signature", "citation")


def recognises(event: Event) -> bool:
    return event.get("type") in _OWN


def fold(events: list[Event], turn: Turn) -> None:
    writing: dict[Json, Call | None] = {}
    for event in events:
        kind = event.get("type")
        if kind == "message_start":
            turn.next_round()
            turn.cut, writing = True, {}
            turn.count(at(event, "message", "usage"))
            for block in listed(at(event, "message", "content")):
                _block(block, turn)
        elif kind == "content_block_start":
            writing[event.get("index")] = _block(event["content_block"], turn)
        elif kind == "content_block_delta":
            _delta(event["delta"], writing.get(event.get("index")), turn)
        elif kind == "message_delta":
            turn.count(event.get("usage"))
            turn.stop(at(event, "delta", "stop_reason"))
        elif kind == "message_stop":
            turn.cut = False
        elif kind == "tool_result" or event.get("role") == "user":
            _results(event, turn)
        elif kind not in _REPEATS:
            turn.left.append(event)


def _results(event: Event, turn: Turn) -> None:
    """A tool loop may pass on the block that it sends back, or its whole message."""
    for block in listed(event.get("content")) if "role" in event else [event]:
        if at(block, "type") not in (None, "text"):
            _block(block, turn)


def _block(block: Event, turn: Turn) -> Call | None:
    kind = str(block.get("type"))
    if kind.endswith("tool_use"):
        return turn.call(block.get("id"), block.get("name"), block.get("input"))
    if kind.endswith("tool_result"):
        content = block.get("content")
        failed = block.get("is_error") or at(content, "error_code")
        turn.result(block.get("tool_use_id"), text_of(content), failed)
    elif kind == "text":
        turn.say(block.get("text"))
    elif kind in ("thinking", "redacted_thinking", "compaction"):
        turn.think(block.get("thinking"))
    else:
        turn.read(block)
    return None


def _delta(delta: Event, call: Call | None, turn: Turn) -> None:
    if "text" in delta:
        turn.say(delta["text"])
    elif "thinking" in delta:
        turn.think(delta["thinking"])
    elif "partial_json" in delta and call:
        call.extend(delta["partial_json"])
    elif citation := delta.get("citation"):
        title, text = citation.get("document_title"), citation.get("cited_text")
        turn.sources.append({"title": title, "text": text} if title else citation)
    elif delta.get("type") not in ("signature_delta", "compaction_delta"):
        turn.unread.append(delta)
