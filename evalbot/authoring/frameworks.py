"""The bot that a repository's code defines, read from its text. Nothing is imported or run."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts")


@dataclass(frozen=True)
class Framework:
    name: str
    packages: tuple[str, ...]
    """As a list of dependencies names it."""
    modules: tuple[str, ...]
    """As code imports it."""
    makers: Mapping[str, str]
    """Each call that makes a bot, and the glue that then reaches it."""


FRAMEWORKS = (
    Framework("OpenAI Agents SDK", ("openai-agents",), ("agents",), {"Agent": "agents"}),
    Framework(
        "LangGraph",
        ("langgraph", "langchain"),
        ("langgraph", "langchain"),
        dict.fromkeys(("create_agent", "create_react_agent", "compile"), "graph"),
    ),
    Framework(
        "pydantic-ai", ("pydantic-ai", "pydantic-ai-slim"), ("pydantic_ai",), {"Agent": "pydantic"}
    ),
    Framework("Anthropic SDK", ("anthropic",), ("anthropic",), {"tool_runner": "function"}),
    Framework("Vercel AI SDK", ("ai",), (), {}),
)
_IMPORT = r"(?m)^\s*(?:from|import) (\w+)"
_SCRIPT_IMPORT = r"""(?:from |require\()["']([\w-]+)["']"""
# What a script that imports the AI SDK may export, and the glue for it.
_EXPORTS = {
    "agent": r"export const (\w+)[^=\n]*= *new \w*Agent\b",
    "settings": r"export const (\w+)[^=\n]*= *\{(?=[^;]*\bmodel\b)[^;]*\b(?:system|instructions)\b",
    "route": r"export (?:async function|const) (POST)\b",
}
_TOOL = re.compile(
    r"@[\w.]*tool\w*(?:\(.*\))?\s+(?:async )?def (\w+)|(\w+) *[:=] *tool\(|_tool\((?:\w+\.)?(\w+)"
)
_READS = re.compile(r"(?!.*(?:_or_|_and_|Or[A-Z]|And[A-Z]))(?:get|list|search|find|look_?up)[_A-Z]")


@dataclass(frozen=True)
class Entry:
    """Where a conversation enters the bot."""

    file: str
    name: str
    glue: str
    """Empty for a function that takes evalbot's request as it is."""
    framework: str = ""
    root: str = "."
    """The folder that its module is imported from."""
    takes: str = ""
    """For a function or a route: `text`, `messages` or `ui`, which are those of `useChat`."""

    @property
    def module(self) -> str:
        path = PurePosixPath(self.file).relative_to(self.root).with_suffix("")
        return ".".join(path.parts).removesuffix(".__init__")

    @property
    def importable(self) -> bool:
        return self.file.endswith(SCRIPTS) or all(map(str.isidentifier, self.module.split(".")))

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"


def entries(code: Mapping[str, str]) -> list[Entry]:
    """An agent that another one uses is no way in, unless the code also runs it first."""
    found: dict[Entry, set[str]] = {}
    for file, text in code.items():
        if file.endswith(".py"):
            root = _root(file, text, code)
            found |= {replace(each, root=root): uses for each, uses in _in_python(file, text)}
        elif file.endswith(SCRIPTS) and "ai" in re.findall(_SCRIPT_IMPORT, text):
            takes = "ui" if re.search("UIMessage\\b|convertTo", text) else "messages"
            for glue, pattern in _EXPORTS.items():
                for name in re.findall(pattern, text):
                    uses = set(re.findall(r"\w+", text)) if glue == "route" else set()
                    found[Entry(file, name, glue, FRAMEWORKS[-1].name, takes=takes)] = uses
    if ready := [entry for entry in found if not entry.glue]:
        return ready
    used = {name for entry, uses in found.items() for name in uses - {entry.name}}
    tops = [entry for entry in found if entry.name not in used] or list(found)
    started = set(re.findall(r"Runner\.run\w*\(\s*(?:\w+=)?(\w+)", "\n".join(code.values())))
    return [entry for entry in tops if entry.name in started] or tops


def frameworks_in(code: Mapping[str, str], dependencies: str) -> list[str]:
    text = "\n".join(code.values())
    imported = set(re.findall(_IMPORT, text))
    listed = set(re.findall(r"""(?m)(?:^|["'])([\w-]+)""", dependencies.lower().replace("_", "-")))
    listed |= set(re.findall(_SCRIPT_IMPORT, text))
    return [
        each.name for each in FRAMEWORKS if imported & {*each.modules} or listed & {*each.packages}
    ]


def reading_tools(code: Mapping[str, str]) -> list[str]:
    """The tools whose name says that they only read."""
    text = "\n".join(code.values())
    listed = re.findall(r"(?:tools\s*=|_agent\([^\[\]()]*,)\s*\[([^\]]*)\]", text)
    names = {*map("".join, _TOOL.findall(text)), *re.findall(r"(\w+)\s*(?:,|$)", ",".join(listed))}
    return sorted(filter(_READS.match, names))


def _in_python(file: str, text: str) -> Iterator[tuple[Entry, set[str]]]:
    """With the names that each one is made from."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    imported = set(re.findall(_IMPORT, text))
    makers = {
        call: (glue, framework.name)
        for framework in FRAMEWORKS
        if imported & {*framework.modules}
        for call, glue in framework.makers.items()
    }
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            needed = [each.arg for each in node.args.args][: -len(node.args.defaults) or None]
            if (node.name, needed) == ("reply", ["request"]):
                yield Entry(file, node.name, ""), set()
            for inner in ast.walk(node):
                if isinstance(inner, ast.Return) and (made := makers.get(_called(inner.value))):
                    makers[node.name] = made
                made = makers.get(_called(inner))
                if made and made[0] == "function" and len(needed) == 1:
                    whole = re.search(rf"messages=(list\()?{needed[0]}\b", ast.unparse(inner))
                    yield (
                        Entry(file, node.name, *made, takes="messages" if whole else "text"),
                        set(),
                    )
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            made = makers.get(_called(node.value))
            if made and made[0] != "function" and isinstance(target, ast.Name):
                uses = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
                yield Entry(file, target.id, *made), uses


def _called(node: ast.AST | None) -> str:
    """The last name of a call such as `agents.Agent[Shop](...)`."""
    if not isinstance(node, ast.Call):
        return ""
    function = node.func.value if isinstance(node.func, ast.Subscript) else node.func
    if isinstance(function, ast.Attribute):
        return "" if getattr(function.value, "id", "") in ("re", "regex") else function.attr
    return getattr(function, "id", "")


def _root(file: str, text: str, code: Mapping[str, str]) -> str:
    """Above its package. A folder is one if it has `__init__.py`, or is imported as one."""
    path = PurePosixPath(file)
    root = path.parent
    for folder in path.parents[:-1]:
        named = rf"{re.escape(folder.name)}\b" + (r"|\." if folder == path.parent else "")
        if f"{folder}/__init__.py" in code or re.search(rf"(?m)^(from|import) ({named})", text):
            root = folder.parent
    return str(root)
