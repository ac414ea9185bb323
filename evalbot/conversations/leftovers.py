"""What no format read. It is harmless only if it is known to be, and holds nothing like a call."""

import re
from collections.abc import Iterator

from evalbot.clients.data import load_or_keep
from evalbot.conversations.steps import Node, Steps, Unread
from evalbot.values import Json

_DEEPEST = 200  # JSON in a string nests further than JSON may
_HARMLESS = re.compile(
    r"(\w+_)?(metadata|usage|details|options|annotations|citations?|logprobs|signature|filter_results)"
    r"|cache_control|cache_point|extras?|extra_content|artifact|audio|container|caller|diagnostics"
    r"|context_management|safety_ratings|logprobs_result|media_resolution|warnings|metrics|id"
    r"|experimental_(attachments|context)|approval|failed_attempts|workspace_ref|additional_kwargs"
    r"|parsed(_output)?|images|attachments|sources|context|thinking_blocks|provider_specific_fields"
)
_CALL_IDS = ("tool_call_id", "tool_use_id", "call_id")
_NAMES = ("tool", "tool_name", "name")
_ARGUMENTS = ("args", "arguments", "input", "tool_input")
_OF_A_TOOL = (*_NAMES, *_ARGUMENTS, *_CALL_IDS[:2], "output", "result", "content", "action", "id")
_CALL = re.compile(r"(\w+_)?((tool|function)[-_](calls?|use|invocations?|response))|\w+_call")


def left_in(node: Node) -> Steps:
    """Of a message or a part, where any unknown structure might be an action."""
    unknown = {
        key: value
        for key, value in node.items()
        if not _HARMLESS.fullmatch(key) and value and isinstance(load_or_keep(value), dict | list)
    }
    return [Unread(unknown)] if unknown else calls_in(node | {"type": None})


def calls_in(value: Json) -> Steps:
    """Whatever is shaped like a call, at any depth."""
    found: Steps = []
    for node in objects_in(value):
        call_id = next((node[key] for key in _CALL_IDS if node.get(key)), None)
        name = next((node[key] for key in _NAMES if isinstance(node.get(key), str)), None)
        has_arguments = any(key in node for key in _ARGUMENTS)
        kind = str(node.get("type") or node.get("part_kind"))
        # A telephone call has an id and a type too.
        is_by_phone = node.keys().isdisjoint(_OF_A_TOOL) and not re.search("tool|function", kind)
        if ((call_id or _CALL.fullmatch(kind)) and not is_by_phone) or (name and has_arguments):
            found.append(Unread(dict(node), call_id or node.get("id") or name))
        for key, held in node.items():
            if _CALL.fullmatch(key) and isinstance(held, dict) and "name" in held:
                found.append(Unread({key: held}, held.get("id") or held["name"]))
    return found


def objects_in(value: Json, depth: int = 0) -> Iterator[Node]:
    value = load_or_keep(value)
    if isinstance(value, dict):
        yield Node(value)
        value = list(value.values())
    if isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            yield from objects_in(item, depth + 1)
