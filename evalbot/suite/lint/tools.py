"""Tools that a bot called, and of which the suite says nothing."""

import json
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from evalbot.suite.lint.findings import Values
from evalbot.suite.suite import Suite
from evalbot.trace import Trace


def unnamed_tools(suite: Suite, traces: Iterable[Trace]) -> list[str]:
    """They count as writes, which is a false alarm for each one that only reads."""
    tools = suite.config.tools
    named = {*tools.read, *tools.escalate, *tools.write}
    for action in (each.action for case in suite.cases for each in case.expectations):
        if action:
            named |= {*action.forbidden, *(call.tool for call in action.calls or ())}
    called = {call.tool for trace in traces for call in trace.calls or ()}
    return sorted(tool for tool in called if not any(fnmatchcase(tool, each) for each in named))


def tool_notes(suite: Suite, traces: Iterable[Trace]) -> list[tuple[str, Values]]:
    """The catalogue key and values that give the line to add, if there is one."""
    unnamed = unnamed_tools(suite, traces)
    if not unnamed:
        return []
    line = f"read: [{', '.join(map(_yaml, (*suite.config.tools.read, *unnamed)))}]"
    names = ", ".join(f"`{tool}`" for tool in unnamed)
    return [("lint.unnamed_tools", {"n": len(unnamed), "tools": names, "line": line})]


def _yaml(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.*-]*", name) else json.dumps(name, ensure_ascii=False)
