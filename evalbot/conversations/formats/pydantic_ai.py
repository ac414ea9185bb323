"""pydantic-ai's requests, responses and parts."""

import re

from evalbot.clients.data import as_text
from evalbot.conversations.calls import take_call
from evalbot.conversations.steps import (
    Inside,
    Node,
    Returned,
    Said,
    Steps,
    Thought,
    listed,
)
from evalbot.values import Json

_ACCEPTED = "Final result processed."
_NO_ACTION = re.compile(
    r"system-prompt|instruction(-\w+)?|[\w-]+-delta|compaction|file|capability|retry-feedback"
)


def read(node: Node) -> Steps | None:
    match node:
        case {"kind": "response", "parts": list()}:
            parts = Inside(node.take("parts"), "assistant")
            return [parts, *node.ending("finish_reason"), node.usage()]
        case {"kind": "request", "parts": list()}:
            node.take("instructions")
            return _request(node.take("parts"))
        case {"part_kind": str(kind)}:
            return _part(node, kind)
    return None


def _request(parts: list[Json]) -> Steps:
    """A prompt beside a tool's result comes from the tool, unless that result ended a run."""
    kinds = [part.get("part_kind") if isinstance(part, dict) else None for part in parts]
    if "user-prompt" not in kinds:
        return [Inside(parts)]
    at = kinds.index("user-prompt")
    if any(isinstance(part, dict) and part.get("content") == _ACCEPTED for part in parts[:at]):
        return [Inside(parts[:at]), Inside(parts[at:], "user")]
    return [Inside(parts, "user")]


def _part(node: Node, kind: str) -> Steps | None:
    match kind:
        case "text" | "user-prompt" if "content" in node:
            content = listed(node.take("content"))  # texts and files
            return [Said("\n".join(each for each in content if isinstance(each, str)))]
        case "thinking":
            return [Thought(as_text(node.take("content") or ""))]
        case "tool-call" | "builtin-tool-call":
            return take_call(node, "tool_call_id")
        case "tool-return" | "builtin-tool-return" | "retry-prompt" if "tool_name" in node:
            failed = kind == "retry-prompt" or node.get("outcome", "success") != "success"
            call_id, tool = node.take("tool_call_id"), node.take("tool_name")
            node.take("retry")
            node.take("answered_by")
            return [Returned(call_id, node.take("content"), failed, tool)]
        case _ if (
            kind == "retry-prompt" or _NO_ACTION.fullmatch(kind)
        ) and "tool_name" not in node:
            node.clear()
            return []
    return None


def is_output(tool: str, result: Json) -> bool:
    """Whether the call only gave the run's answer."""
    return result == _ACCEPTED or (tool == "final_result" and result is None)


def is_rejected_output(tool: str, result: Json, failed: bool) -> bool:
    unused = isinstance(result, str) and result.startswith("Output tool not used")
    return unused or (failed and tool.startswith("final_result"))
