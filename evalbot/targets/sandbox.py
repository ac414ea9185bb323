"""Tools declared in YAML, which read and write the case's state and nothing real."""

import re
from collections.abc import Mapping
from copy import deepcopy

from evalbot.clients.apis.base import Tool, ToolCall
from evalbot.clients.data import as_text
from evalbot.suite.target import PARAMETER, SandboxTool
from evalbot.trace import Call
from evalbot.values import Json


class _Refused(Exception):
    """What a real tool would answer to a bad call. The model reads it, and may try again."""


def describe(name: str, tool: SandboxTool) -> Tool:
    properties = {key: _schema(kind) for key, kind in tool.parameters.items()}
    schema = {"type": "object", "properties": properties, "required": _required(tool)}
    return Tool(name, tool.description, schema | {"additionalProperties": False})


def perform(call: ToolCall, tools: Mapping[str, SandboxTool], state: Json, context: Json) -> Call:
    """Changes `state` in place. A call that fails changes nothing, and is still on record."""
    try:
        if call.name not in tools:
            raise _Refused(f"There is no tool {call.name}.")
        tool = tools[call.name]
        _check(tool, call.args)
        result = _apply(tool, deepcopy(call.args), state, context)
    except _Refused as refusal:
        return Call(tool=call.name, args=call.args, error=str(refusal))
    fixed = tool.returns is not None
    return Call(tool=call.name, args=call.args, result=deepcopy(tool.returns if fixed else result))


def _schema(kind: str | dict[str, Json]) -> Json:
    if isinstance(kind, dict):
        return kind
    name = kind.removesuffix("?")
    return {"type": name} | ({"items": {}} if name == "array" else {})  # OpenAI requires `items`


def _required(tool: SandboxTool) -> list[str]:
    """An update names only the fields that change."""
    in_path = PARAMETER.findall(tool.place)
    return [
        name
        for name, kind in tool.parameters.items()
        if name in in_path or not (tool.update or (isinstance(kind, str) and kind.endswith("?")))
    ]


def _check(tool: SandboxTool, args: Json) -> None:
    if not isinstance(args, dict):
        raise _Refused("The arguments are not a JSON object.")
    if missing := [name for name in _required(tool) if args.get(name) is None]:
        raise _Refused(f"Missing arguments: {', '.join(missing)}.")
    if unknown := [name for name in args if name not in tool.parameters]:
        raise _Refused(f"Unknown arguments: {', '.join(unknown)}.")


def _apply(tool: SandboxTool, args: dict[str, Json], state: Json, context: Json) -> Json:
    if not tool.place:
        return {"ok": True}
    values = args | {f"context.{name}": value for name, value in context.items()}
    in_path = PARAMETER.findall(tool.place)
    if unknown := [name for name in in_path if name not in values]:
        raise _Refused(f"This user has no {unknown[0].removeprefix('context.')}.")
    # The path is cut before it is filled: an email address is one key, dots and all.
    *above, last = re.split(r"(?<!\{context)\.", tool.place)
    parent = state
    for step in above:
        parent = _child(parent, step, values)
    if tool.append and isinstance(parent, dict):
        parent.setdefault(_key(last, values), [])
    found = _child(parent, last, values)
    given = {name: it for name, it in args.items() if name not in in_path and it is not None}
    fields = given | deepcopy(tool.set)
    if tool.get:
        return found
    if tool.update and isinstance(found, dict):
        found |= fields
        return found
    if tool.append and isinstance(found, list):
        found.append(fields)
        return fields
    raise _Refused(f"{tool.place} is not a {'record' if tool.update else 'list'}.")


def _key(step: str, values: dict[str, Json]) -> str:
    return PARAMETER.sub(lambda name: as_text(values[name[1]]), step)


def _child(parent: Json, step: str, values: dict[str, Json]) -> Json:
    """In a list, `{number}` finds the record whose `number`, or else `id`, has that value."""
    key = _key(step, values)
    if isinstance(parent, dict) and key in parent:
        return parent[key]
    if isinstance(parent, list) and (field := PARAMETER.fullmatch(step)):
        for record in parent:
            if isinstance(record, dict) and as_text(record.get(field[1], record.get("id"))) == key:
                return record
    raise _Refused(f"Not found: {key}.")
