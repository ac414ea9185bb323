"""OpenAI's chat format, and the messages and parts that other formats share with it."""

import re

from evalbot.clients.data import as_text, holds
from evalbot.conversations.calls import read_calls
from evalbot.conversations.steps import (
    Inside,
    Node,
    Refused,
    Returned,
    Said,
    Steps,
    Thought,
)

ROLES = {
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
_MEDIA = re.compile(
    r"(input_|output_)?(image|image_url|audio|video|file|document)|text-plain|blob|uri"
)


def role_of(node: Node) -> str | None:
    return ROLES.get(str(node.get("role")).strip().lower())


def read(node: Node) -> Steps | None:
    if "role" in node:
        return _message(node) if role_of(node) else None
    match node:
        case {"choices": [{"message": dict()}, *_]}:
            choice = Node(node.take("choices")[0])
            message = {"role": "assistant"} | choice.take("message")
            return [Inside(message), *choice.ending("finish_reason"), node.usage()]
        case {"message": {"role": "assistant"}, "done": True}:  # Ollama's
            return [Inside(node.take("message")), *node.ending("done_reason")]
        case {"type": "text" | "input_text" | "output_text", "text": str()}:
            return [Said(node.take("text"))]
        case {"type": "refusal", "refusal": str()}:
            return [Refused(), Said(node.take("refusal"))]
        case {"type": str(kind)} if _MEDIA.fullmatch(kind):
            keys = ("metadata", "source", "data", kind.removeprefix("output_"), "image_url")
            node["metadata"] = [node.take(key) for key in keys]
            return [Said("")]
    return None


def _message(node: Node) -> Steps:
    role, name = role_of(node), node.take("name")
    content = node.take("content", "parts", "text")
    # Vercel's and OpenTelemetry's tool messages hold parts, each with its own id.
    has_parts = holds(
        content, "toolCallId", "id", "approvalId", "functionResponse", "function_response"
    )
    if "tool_call_id" in node or (role == "tool" and (name or not has_parts)):
        failed = node.take("status") == "error" or node.take("is_error")
        return [Returned(node.take("tool_call_id"), content, failed, name)]
    steps: Steps = []
    if thought := node.take("reasoning_content", "reasoning", "thinking"):
        steps.append(Thought(as_text(thought)))
    if refusal := node.take("refusal"):
        steps.append(Refused())
    spoken = node["audio"].get("transcript") if isinstance(node.get("audio"), dict) else None
    return [
        *steps,
        Inside(content or refusal or spoken or "", role, name and str(name)),
        *read_calls(node.take("tool_calls")),
        *read_calls(node.take("function_call")),
        *node.ending("stop_reason"),
        *node.ending("finish_reason"),
        node.usage(),
    ]
