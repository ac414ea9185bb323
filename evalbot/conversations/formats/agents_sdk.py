"""The OpenAI Agents SDK: a run's result, whose items are those of the Responses API."""

import re

from evalbot.clients.data import as_text
from evalbot.conversations.steps import (
    Called,
    Concluded,
    Inside,
    Node,
    Steps,
)
from evalbot.values import Json


def read(node: Node) -> Steps | None:
    match node:
        case {"new_items": list()}:
            output = node.take("final_output")
            ending = [] if output is None else [Concluded(as_text(output))]
            return [Inside(node.take("new_items")), *ending, node.usage()]
        case {"type": "handoff_call_item", "raw_item": {"name": str(tool), "call_id": call_id}}:
            node.take("raw_item")
            return [Called(call_id, tool, None, hand_off=True)]
        case {"type": str(), "raw_item": dict()}:
            return [Inside(node.take("raw_item"))]
    return None


def is_hand_off(tool: str, result: Json) -> bool:
    """In a list of items only the SDK's own answer tells one from a team's `transfer_to_human`."""
    match result:
        case {"assistant": str(agent)} if len(result) == 1:
            return tool == "transfer_to_" + re.sub(r"[^a-zA-Z0-9]", "_", agent).lower()
    return str(result) == "Multiple handoffs detected, ignoring this one."
