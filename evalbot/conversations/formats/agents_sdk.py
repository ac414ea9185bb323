"""The OpenAI Agents SDK: a run's result, whose items are those of the Responses API."""

from evalbot.clients.data import as_text
from evalbot.conversations.steps import (
    Called,
    Concluded,
    Inside,
    Node,
    Paused,
    Steps,
)


def read(node: Node) -> Steps | None:
    match node:
        case {"new_items": list()}:
            output = node.take("final_output")
            ending = [] if output is None else [Concluded(as_text(output))]
            return [Inside(node.take("new_items")), *ending, node.usage()]
        case {"type": "handoff_call_item", "raw_item": {"name": str(tool), "call_id": call_id}}:
            node.take("raw_item")
            return [Called(call_id, tool, None, hand_off=True)]
        case {"type": "tool_approval_item", "raw_item": {"call_id": call_id}}:
            return [Inside(node.take("raw_item")), Paused(call_id)]
        case {"type": str(), "raw_item": dict()}:
            return [Inside(node.take("raw_item"))]
    return None
