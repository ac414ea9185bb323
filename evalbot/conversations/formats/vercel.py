"""The Vercel AI SDK: model messages, UI messages and the result of `generateText`."""

import re

from evalbot.clients.data import as_text, holds
from evalbot.conversations.calls import read_calls, take_call
from evalbot.conversations.steps import (
    WAITS,
    Inside,
    Node,
    Paused,
    Returned,
    Steps,
    Thought,
)
from evalbot.values import Json

_NO_ACTION = re.compile(
    r"step-start|source(-url|-document)?|redacted-reasoning|data-.+|tool-approval-response"
)
_UNFINISHED = {
    "output-error": True,
    "output-denied": "The call was denied.",
    "approval-requested": WAITS,
}


def is_result(value: dict[str, Json]) -> bool:
    steps = value.get("steps")
    return isinstance(steps, list) and any(holds([step], "finishReason") for step in steps)


def read(node: Node) -> Steps | None:
    if is_result(node):
        for key in ("request", "response"):  # the history, and a copy of the steps
            node.take(key)
        return [Inside(node.take("steps"))]
    if "role" in node:
        return _ui_message(node) if "parts" in node or "tool_invocations" in node else None
    if "finish_reason" in node and "type" not in node and node.keys() & {"content", "tool_results"}:
        return _step(node)
    return _part(node)


def _part(node: Node) -> Steps | None:
    match kind := node.get("type"):
        case "tool-call":
            return take_call(node, "tool_call_id")
        case "tool-result" | "tool-error":
            return [_result(node)]
        case "tool-invocation":
            return read_calls(node.take("tool_invocation") or [{}], "tool_call_id")
        case "tool-approval-request":
            call = node.take("tool_call") or {}
            return [Paused(node.take("tool_call_id") or call.get("toolCallId"))]
        case "reasoning":
            return [Thought(as_text(node.take("text", "content") or ""))]
        case str() if _NO_ACTION.fullmatch(kind):
            held = [node.take(key) for key in ("data", "source")]
            node["metadata"] = [node.get("metadata"), held]
            node.take("tool_call")
            return []
        case str() if kind == "dynamic-tool" or (kind.startswith("tool-") and "state" in node):
            node.setdefault("tool_name", kind.removeprefix("tool-"))
            error = node.get("error_text") or _UNFINISHED.get(str(node.get("state")))
            return take_call(node, "tool_call_id", error)
    return None


def _ui_message(node: Node) -> Steps | None:
    """Version 4 repeats its parts in `content` and `toolInvocations`."""
    if node.get("parts") and isinstance(node.get("content"), str):
        node.take("content")
    if not (calls := node.take("tool_invocations")):
        return None
    message = dict(node)
    node.clear()
    if message.get("parts"):
        return [Inside(message | {"metadata": [message.get("metadata"), calls]})]
    return [*read_calls(calls, "tool_call_id"), Inside(message)]


def _step(node: Node) -> Steps:
    if "content" in node:
        steps: Steps = [Inside(node.take("content"), "assistant")]
    else:
        steps = [
            Thought(as_text(node.take("reasoning") or "")),
            Inside(node.take("text") or "", "assistant"),
            *read_calls(node.take("tool_calls"), "tool_call_id"),
            *(_result(Node(result)) for result in node.take("tool_results")),
        ]
    for key in ("request", "response", "model", "sources", "files", "reasoning"):
        node.take(key)
    copies = [node.take(key) for key in list(node) if re.search("tool_(calls|results)$", key)]
    node["metadata"] = [node.get("metadata"), copies]
    return [*steps, *node.ending("finish_reason"), node.usage()]


def _result(node: Node) -> Returned:
    node.take("input", "args")
    result, error = node.take("output", "result"), node.take("error", "is_error")
    match result:
        case {"type": "text" | "json" | "content", "value": value}:
            result = value
        case {"type": "error-text" | "error-json" | "execution-denied"}:
            result, error = result.get("value", result.get("reason")), True
    error = error or node.get("type") == "tool-error"  # JSON makes `{}` of an Error
    return Returned(node.take("tool_call_id"), result, error, node.take("tool_name"))
