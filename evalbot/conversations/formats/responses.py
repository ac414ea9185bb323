"""OpenAI's Responses API: the object and its items."""

from evalbot.clients.data import as_text, holds
from evalbot.conversations.calls import take_call
from evalbot.conversations.steps import (
    WAITS,
    Called,
    Failed,
    Inside,
    Node,
    Returned,
    Steps,
    Thought,
    Unread,
    listed,
)
from evalbot.messages import say
from evalbot.values import Json

_NO_ACTION = ("mcp_list_tools", "mcp_approval_response", "compaction", "compaction_trigger")
_OUTCOMES = ("output", "outputs", "result", "results", "tools")


def is_response(value: dict[str, Json]) -> bool:
    return value.get("object") == "response" or (
        isinstance(value.get("output"), list)
        and any(isinstance(item, dict) and "role" in item for item in value["output"])
    )


def read(node: Node) -> Steps | None:
    if is_response(node):
        return _response(node)
    match kind := node.get("type"):
        case "function_call" | "custom_tool_call":
            return take_call(node, "call_id")
        case "mcp_call":
            return take_call(node, error=node.get("status") == "failed")
        case "mcp_approval_request":
            return take_call(node, error=WAITS)
        case "reasoning" if "summary" in node:
            parts = [*listed(node.take("summary")), *listed(node.take("content") or [])]
            return [
                Thought(part["text"]) if holds([part], "text") else Unread(part) for part in parts
            ]
        case str() if kind in _NO_ACTION:
            node.take("tools")
            return []
        case str() if kind.endswith("_call_output") or kind == "tool_search_output":
            node.take("acknowledged_safety_checks")
            failed = node.take("status") == "failed"
            return [Returned(node.take("call_id", "id"), node.take(*_OUTCOMES), failed)]
        case str() if kind.endswith("_call") and "name" not in node and "status" in node:
            return _hosted(node)
    return None


def _response(node: Node) -> Steps:
    failed: Steps = []
    if node.get("status") in ("failed", "cancelled", "queued", "in_progress"):
        why = as_text(node.take("error"))
        failed = [Failed(say("reply.failed_status", status=node["status"], why=why))]
    for key in ("tools", "tool_choice", "instructions"):  # the request, sent back
        node.take(key)
    ending = Node(node.take("incomplete_details") or {}).ending("reason")
    return [Inside(node.take("output") or []), *ending, node.usage(), *failed]


def _hosted(node: Node) -> Steps:
    """A tool of the provider's own, such as `web_search` or `shell`, named by its type."""
    tool, call_id = node.take("type").removesuffix("_call"), node.take("call_id", "id")
    result, failed = node.take(*_OUTCOMES), node.take("status") == "failed"
    node.take("id")
    steps: Steps = [Called(call_id, tool, dict(node))]
    node.clear()
    if tool == "image_generation":
        result = None
    return [*steps, Returned(call_id, result, failed)] if result or failed else steps
