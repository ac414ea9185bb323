"""Anthropic's content blocks. Its messages are read as chat messages."""

from evalbot.clients.data import as_text, holds
from evalbot.conversations.calls import take_call
from evalbot.conversations.steps import Node, Returned, Steps, Thought


def read(node: Node) -> Steps | None:
    match kind := node.get("type"):
        case "tool_use" | "server_tool_use" | "mcp_tool_use":
            return take_call(node)
        case str() if kind.endswith("tool_result") and "tool_use_id" in node:
            result = node.take("content")
            broke = isinstance(result, dict) and str(result.get("type")).endswith("_error")
            return [Returned(node.take("tool_use_id"), result, node.take("is_error") or broke)]
        case "thinking" if isinstance(node.get("thinking"), str):
            return [Thought(node.take("thinking"))]
        case "thinking" if holds(node.get("thinking"), "text"):  # Mistral's
            return [Thought(as_text(part["text"])) for part in node.take("thinking")]
        case "search_result":
            node["metadata"] = node.take("content")
            return []
        case "redacted_thinking" | "container_upload":
            return []
    return None
