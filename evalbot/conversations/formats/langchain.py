"""LangChain and LangGraph: messages as objects, `dumpd` or `messages_to_dict`, and their blocks."""

import re

from evalbot.conversations.calls import read_calls, take_call
from evalbot.conversations.steps import (
    Inside,
    Node,
    Returned,
    Steps,
    Thought,
)

_CLASS = re.compile(r"(human|ai|system|tool|function)(message(chunk)?)?", re.IGNORECASE)


def role_in(node: Node) -> str | None:
    found = _CLASS.fullmatch(str(node.get("type")))
    return found[1].lower() if found else None


def read(node: Node) -> Steps | None:
    match node:
        case {"lc": 1, "id": [*_, str(kind)], "kwargs": dict()}:
            return [Inside({"type": kind} | node.take("kwargs"))]
        case {"data": {"content": _}} if role_in(node):
            return [Inside({"type": node["type"]} | node.take("data"))]
        case {"content": _} | {"tool_calls": _} if role := role_in(node):
            return _message(node, role)
        case {"type": "tool_call" | "server_tool_call"}:
            return take_call(node)
        case {"type": "invalid_tool_call"}:
            return take_call(node, error="The call's arguments are not valid.")
        case {"type": "server_tool_result"}:
            failed = node.take("status") == "error"
            return [Returned(node.take("tool_call_id"), node.take("output"), failed)]
        case {"type": "reasoning", "reasoning": str()}:
            return [Thought(node.take("reasoning"))]
        case {"type": "non_standard", "value": dict()}:
            return [Inside(node.take("value"))]
    return None


def _message(node: Node, role: str) -> Steps:
    """A chat message, with more beside it."""
    extra = Node(node.take("additional_kwargs") or {})
    invalid = read_calls(node.take("invalid_tool_calls"), error="The call is not valid.")
    about = Node(node.get("response_metadata") or {})
    steps = [*invalid, node.usage("usage_metadata")]
    steps += about.ending("finish_reason") + about.ending("stop_reason")
    node.take("tool_call_chunks")
    if node.get("tool_calls") or invalid:  # the provider's own copy of them
        extra.take("tool_calls")
        extra.take("function_call")
    known = ("tool_calls", "function_call", "refusal", "reasoning_content")
    lifted = {key: extra.take(key) for key in known if key in extra}
    message = {**node, **lifted, "role": role, "type": None, "additional_kwargs": dict(extra)}
    node.clear()
    return [Inside(message), *steps]
