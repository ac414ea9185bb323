"""Telling a transcript from a bot's own JSON, and reading it into steps."""

from itertools import groupby

from evalbot.clients.data import as_text, holds, load_or_keep
from evalbot.conversations.formats import (
    agents_sdk,
    anthropic,
    bedrock,
    chat,
    gemini,
    langchain,
    otel,
    pydantic_ai,
    rasa,
    responses,
    vercel,
)
from evalbot.conversations.leftovers import calls_in, left_in, objects_in
from evalbot.conversations.steps import (
    Asked,
    Concluded,
    Inside,
    Node,
    Paused,
    Returned,
    Said,
    Steps,
    Unread,
)
from evalbot.values import Json

# Those that recognise an object by less come later.
_FORMATS = (
    rasa,
    agents_sdk,
    pydantic_ai,
    responses,
    vercel,
    anthropic,
    otel,
    chat,
    langchain,
    bedrock,
    gemini,
)
_BODIES = {"content", "parts", "tool_calls", "function_call"}
_CALL_TYPES = ("tool_use", "tool-call", "tool_call", "function_call", "mcp_call")


def is_transcript(value: Json) -> bool:
    """Whether it holds, at any depth, something that only a format of conversations would."""
    return any(map(is_marked, objects_in(value)))


def is_marked(node: Node) -> bool:
    match node:
        case (
            {"part_kind": str()}
            | {"lc": 1, "kwargs": dict()}
            | {"object": "response", "output": _}
            | {"new_items": list(), "final_output": _}
            | {"choices": [{"message": dict()}, *_]}
            | {
                "candidates": [
                    {"content": {"parts": _}} | {"finishReason": _} | {"finish_reason": _},
                    *_,
                ]
            }
            | {"prompt_feedback": dict()}
            | {"function_call": {"name": _}}
            | {"function_response": {"name": _}}
            | {"tool_use": {"name": _}}
            | {"tool_call_id": _}
            | {"tool_use_id": _}
            | {"message": {"role": "assistant"}, "done": True}
            | {"messages": [{"role": _, "content": _} | {"recipient_id": _}, *_]}
        ):
            return True
        case {"call_id": _, "type": str(kind), "output": _} if kind.endswith(("output", "result")):
            return True
        case {"type": str(kind)} if kind in _CALL_TYPES:
            return not node.keys().isdisjoint(("id", "call_id"))
        case {"type": "human" | "ai" | "AIMessageChunk"}:
            data = node.get("data")
            return not _BODIES.isdisjoint(node | data if isinstance(data, dict) else node)
    is_message = chat.role_of(node) not in (None, "system") and not node.keys().isdisjoint(_BODIES)
    return is_message or vercel.is_result(node)


def is_rasa(value: Json) -> bool:
    shown = ("text", "image", "buttons", "custom", "attachment")
    return holds(value, "recipient_id") and holds(value, *shown)


def read_whole(value: Json) -> Steps | None:
    """A list of messages, or an object around them. `None` if no format knows it."""
    if isinstance(value, list):
        return read(value)
    node = Node(value)
    # Beside the messages there may be anything: a graph's state, a request's settings.
    messages = load_or_keep(node.get("messages"))
    if isinstance(messages, list) and (is_transcript(messages) or is_rasa(messages)):
        node.take("messages")
        output = node.take("final_output", "structured_response")
        ending = [] if output is None else [Concluded(as_text(output))]
        paused = [Paused()] if node.get("__interrupt__") else []
        return [*read(messages), *ending, *paused, *calls_in(node)]
    is_message = "role" in node or "type" in node
    if (steps := _by_format(node)) is None:
        return None
    return steps + (left_in(node) if is_message else calls_in(node))


def read(value: Json) -> Steps:
    if isinstance(value, list):
        return [step for item in value for step in read(item)]
    if not (value and isinstance(value, dict)):
        return [Unread(value)] if value else []
    node = Node(value)
    steps = _by_format(node)
    return [Unread(value)] if steps is None else steps + left_in(node)


def _by_format(node: Node) -> Steps | None:
    for each in _FORMATS:
        if (steps := each.read(node)) is not None:
            return [
                found
                for step in steps
                for found in (_inside(step) if isinstance(step, Inside) else [step])
            ]
    return None


def _inside(inside: Inside) -> Steps:
    return read(inside.value) if inside.role is None else read_message(inside)


def read_message(message: Inside) -> Steps:
    """The parts of one message, whose text means what its role says."""
    content = message.value
    if isinstance(content, list):
        steps = [
            s for part in content for s in ([Said(part)] if isinstance(part, str) else read(part))
        ]
    elif isinstance(content, dict):
        steps = read(content)
    else:
        steps = [Said(as_text(content))]
    # Parts that were stored as JSON in a string are nobody's words.
    steps = [
        Unread(step.text) if isinstance(step, Said) and is_transcript(step.text) else step
        for step in steps
    ]
    if message.role == "assistant":
        merged: Steps = []
        for is_text, run in groupby(steps, lambda step: isinstance(step, Said)):
            parts = list(run)
            merged += [Said("".join(_texts(parts)))] if is_text else parts
        return merged
    others: Steps = [step for step in steps if not isinstance(step, Said)]
    # Several formats send tools' results and pictures in the user's name, which starts no turn.
    is_result = any(isinstance(step, Returned) for step in steps)
    if message.role == "user" and any(_texts(steps)) and not is_result:
        return [Asked("\n".join(filter(None, _texts(steps))), message.name), *others]
    return others


def _texts(steps: Steps) -> list[str]:
    return [step.text for step in steps if isinstance(step, Said)]
