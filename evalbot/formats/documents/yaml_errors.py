"""The slips that people make in YAML: those that it refuses, and those that it misreads."""

import re

import yaml

from evalbot.errors import Problem
from evalbot.formats import limits
from evalbot.formats.documents.explain import described

QUOTE = "Put the text in quotes."
_ADVICE = {
    "nesting depth": f"Keep within the limit of {limits.NESTING} levels.",
    "mapping values are not allowed": "If the text holds `: `, put it in quotes.",
    "cannot start any token": "Indent with spaces, and quote text that starts with a sign.",
    "tab character": "Indent with spaces, not tabs.",
    "escape": "Put text that holds a backslash in single quotes.",
    "quoted scalar": "Close the quotes.",
    "flow": "Close the bracket, and quote any item that holds `?`, `:`, a bracket or `${…}`.",
    "": "Check the indentation and the quotes.",
}
_CULPRITS = {
    r"^```": "Remove the Markdown fence (```) around the file.",
    r"^(<{7}|={7}|>{7})": "Resolve the merge conflict.",
    r"^[ -]*(\w+:)?[\xa0\u202f]": "Replace the no-break space of line {} with a plain one.",
    r"^ *\t": "Indent with spaces, not tabs.",
}
_HASH = r" +#[A-Za-z]{0,3}-?\d"
_COMMA = r",(?<=\d,)\d[^,\]}\n]*"


def syntax_problem(error: yaml.YAMLError, text: str, file: str) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError):
        character = error.character  # type: ignore[attr-defined]
        line = text.count("\n", 0, max(text.find(chr(character)), 0)) + 1
        cause = f"The invisible character U+{character:04X} is not allowed in YAML."
        return Problem(cause, "Remove it.", file, line)
    said = f"{error.problem} {error.context or ''}".strip()
    # What was left open shows only later, so point at where it opened.
    unclosed = any(word in said for word in ("quoted scalar", "flow", "simple key"))
    mark = (unclosed and error.context_mark) or error.problem_mark
    line = mark.line + 1 if mark else 1
    near = list(enumerate(text.split("\n", line)[:line], 1))[-2:]
    culprits = (
        advice.format(number)
        for number, content in near
        for sign, advice in _CULPRITS.items()
        if re.search(sign, content)
    )
    fix = next(culprits, None) or next(advice for sign, advice in _ADVICE.items() if sign in said)
    return Problem(f"This is not valid YAML: {said}.", fix, file, line)


def cuts_in(text: str) -> dict[tuple[int, int], str]:
    """By line and column, what would be cut from an unquoted value that ended there."""
    if not re.search(r"#[A-Za-z]{0,3}-?\d|,\d", text):
        return {}
    return {
        (number, found.start()): found[1]
        for number, line in enumerate(text.split("\n"))
        if "#" in line or "," in line
        for found in re.finditer(rf"(?<=\S)(?=({_HASH}|{_COMMA}))", line)
    }


def cut_short(value: str, rest: str) -> tuple[str, str] | None:
    """`order #12` loses its number, and `[4,90 €]` makes two items. `[1,2]` is meant."""
    if not rest.startswith(","):
        cause = f"YAML reads what follows {described(value)} as a comment."
        return cause, f"{QUOTE} If it is a comment, put a space after the `#`."
    if re.fullmatch(r"-?[\d.]+,(0|[1-9]\d*|\d\.\d+)\s*", value + rest):
        return None
    cause = f"YAML cuts {described(value + rest)} in two at the comma."
    return cause, f"{QUOTE} If these are two items, put a space after the comma."
