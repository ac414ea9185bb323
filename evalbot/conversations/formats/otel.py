"""The parts of OpenTelemetry's GenAI messages. Their calls read as LangChain's blocks do."""

from evalbot.conversations.steps import Node, Returned, Said, Steps


def read(node: Node) -> Steps | None:
    match node:
        case {"type": "text", "content": str()}:
            return [Said(node.take("content"))]
        case {"type": "tool_call_response" | "server_tool_call_response"}:
            result = node.take("response", "result", "server_tool_call_response")
            return [Returned(node.take("id"), result, tool=node.take("name"))]
    return None
