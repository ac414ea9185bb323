"""Amazon Bedrock's Converse API: the response and its content blocks."""

from evalbot.clients.data import as_text
from evalbot.conversations.calls import read_call
from evalbot.conversations.steps import Inside, Node, Returned, Said, Steps, Thought

_MEDIA = ("image", "document", "video", "audio", "cache_point", "guard_content", "search_result")


def read(node: Node) -> Steps | None:
    match node:
        case {"output": {"message": dict()}}:
            message = node.take("output")["message"]
            return [Inside(message), *node.ending("stop_reason"), node.usage()]
        case {"tool_use": dict()}:
            return read_call(node.take("tool_use"), "tool_use_id")
        case {"tool_result": dict()}:
            answer = Node(node.take("tool_result"))
            match result := answer.get("content"):
                case [{"json": value}]:
                    result = value
            return [Returned(answer.get("tool_use_id"), result, answer.get("status") == "error")]
        case {"reasoning_content": dict()} if "role" not in node:
            thought = Node(node.take("reasoning_content")).get("reasoning_text", {})
            return [Thought(as_text(thought.get("text", "")))]
        case {"citations_content": {"content": list()}}:
            return [Inside(node.take("citations_content")["content"])]
    if len(node) == 1 and (media := node.take(*_MEDIA)):
        node["metadata"] = media
        return [Said("")]
    return None
