"""One call, under the names that bots give its fields, and whether it failed."""

import re

from evalbot.clients.data import as_text, holds, load_or_keep
from evalbot.conversations.steps import Called, Node, Returned, Steps, Unread, listed
from evalbot.language.failures import failure_in
from evalbot.trace import Call
from evalbot.values import Json


def read_call(value: Json, id_key: str = "id", error: Json = None) -> Steps:
    """With its outcome, if the same object tells it."""
    fields = Node(value if isinstance(value, dict) else {"tool": value})
    for key in ("function", "custom"):
        if isinstance(fields.get(key), dict):
            fields |= Node(fields.pop(key))
    tool = fields.take("tool", "name", "tool_name", "function")
    if not isinstance(tool, str) or not tool:
        return [Unread(value)]
    is_bare = not isinstance(value, dict)
    if tool.lstrip().startswith(("{", "[")) and (is_bare or load_or_keep(tool) != tool):
        return [Unread(value)]  # JSON, whole or cut short, is no name
    call_id = fields.take(id_key)
    args = fields.take("args", "arguments", "input", "tool_input", "parameters")
    result, flag = fields.take("result", "output"), fields.take("error", "is_error")
    flag = (flag or error) if error else flag
    if result is None and flag is None:
        return [Called(call_id, tool, args)]
    return [Called(call_id, tool, args), Returned(call_id, result, flag, tool)]


def read_calls(values: Json, id_key: str = "id", error: Json = None) -> Steps:
    calls = listed(load_or_keep(values) or [])
    return [step for call in calls for step in read_call(call, id_key, error)]


def take_call(node: Node, id_key: str = "id", error: Json = None) -> Steps:
    """For a part that is a call and nothing else."""
    steps = read_call(dict(node), id_key, error)
    node.clear()
    return steps


def joined(called: Called, returned: Returned | None) -> Call:
    result = _plain(returned.result) if returned else None
    error = returned.error if returned else None
    if error is True:
        error = failure_in(result) or result or "failed"
    elif isinstance(error, dict):
        error = error.get("message") or error
    error = error or failure_in(result)
    args = load_or_keep(called.args) or {}
    return Call(tool=called.tool, args=args, result=result, error=as_text(error) if error else None)


def is_hand_off(tool: str, result: Json) -> bool:
    """Only a framework's own answer tells one from a team's `transfer_to_human`."""
    match result:
        case {"assistant": str(agent)} if len(result) == 1:  # the Agents SDK
            return tool == "transfer_to_" + re.sub(r"[^a-zA-Z0-9]", "_", agent).lower()
        case str() if found := re.fullmatch(r"Successfully transferred ((back )?to .+)", result):
            # LangGraph's supervisor and swarm, in words that a team might also choose.
            is_named_so = tool == "transfer_" + re.sub(r"\s+", "_", found[1]).lower()
            return is_named_so and not re.search("huma[in]|operat(o|eu)r|live_|conseiller", tool)
    return str(result) == "Multiple handoffs detected, ignoring this one."


def _plain(result: Json) -> Json:
    """Text that came as content blocks, and JSON that came as text."""
    if holds(result, "text") and all(
        part.get("type") in ("text", "input_text", "output_text") or len(part) == 1
        for part in result
    ):
        texts = [as_text(part["text"]) for part in result]
        return load_or_keep(texts[0]) if len(texts) == 1 else result
    return load_or_keep(result)
