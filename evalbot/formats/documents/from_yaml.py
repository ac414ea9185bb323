"""YAML, built from the parser's events: what was typed stays as typed, and slips are explained."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import yaml

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents.document import TOO_DEEP, Document, KeyPath, described
from evalbot.values import Json

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS: dict[str, Json] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_MERGE = "<< (merge)"  # a quoted "<<" is a key like any other
_NUMBER = re.compile(r"-?\d{1,30}(\.\d{1,30})?")
PADDED_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,14})\.\d+0")
"""Stays text, though it is more often a price than a version."""
_TAGS = {"!": str, **{f"tag:yaml.org,2002:{cast.__name__}": cast for cast in (str, int, float)}}

_QUOTE = "Put the text in quotes."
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


def parse_yaml(text: str, file: str) -> Document:
    """Several documents in one file read as one list."""
    builder = _Builder(file, _cuts_in(text))
    try:
        data = builder.build(text)
    except yaml.YAMLError as error:
        raise BadInput(*builder.problems, _syntax_problem(error, text, file)) from None
    if builder.problems:
        raise BadInput(*builder.problems[: limits.PROBLEMS])
    return Document(data, file, partial(builder.line, data), decimals=builder.decimals)


def scalar(text: str) -> Json:
    """An unquoted value. It is a number only if it prints back the same, unlike 007 or 1.10."""
    if text in _WORDS:
        return _WORDS[text]
    if found := _NUMBER.fullmatch(text):
        number = float(text) if found[1] else int(text)
        return number if str(number) == text else text
    return text


@dataclass(slots=True)
class _Open:
    """A list or a mapping whose end has not come yet."""

    value: Any
    lines: Any
    anchor: str | None = None
    values_before: int = 0
    key: str | None = None
    height: int = 1


@dataclass
class _Builder:
    """Not `yaml.compose`: it is slower, refuses a reused anchor, and builds before any limit."""

    file: str
    cuts: dict[tuple[int, int], str]
    problems: list[Problem] = field(default_factory=list)
    lines: dict[int, Any] = field(default_factory=dict)
    """For each list or mapping, by `id`, the lines of its items or keys."""
    anchors: dict[str, tuple[Json, int, int]] = field(default_factory=dict)
    """Each with the number of values and of levels that it holds."""
    open: list[_Open] = field(default_factory=lambda: [_Open([], [])])
    decimals: dict[int, int] = field(default_factory=dict)
    values: int = 0
    start: int = 1

    def build(self, text: str) -> Json:
        handlers = {
            yaml.ScalarEvent: self._scalar,
            yaml.AliasEvent: self._alias,
            yaml.MappingStartEvent: self._begin,
            yaml.SequenceStartEvent: self._begin,
            yaml.MappingEndEvent: self._end,
            yaml.SequenceEndEvent: self._end,
        }
        for event in iter(_Parser(text).get_event, None):
            if handler := handlers.get(type(event)):
                handler(event)
        return self._joined()

    def line(self, value: Json, place: KeyPath) -> int:
        found = self.start
        with suppress(LookupError, TypeError):
            for step in place:
                found, value = self.lines[id(value)][step], value[step]
        return found

    def _joined(self) -> Json:
        root = self.open[0]
        documents = [pair for pair in zip(root.value, root.lines, strict=True) if pair[0]]
        if len(documents) <= 1:
            data, self.start = documents[0] if documents else (None, 1)
            return data
        items: list[Json] = []
        lines = self.lines[id(items)] = []
        for data, line in documents:
            items += data if isinstance(data, list) else [data]
            lines += self.lines[id(data)] if isinstance(data, list) else [line]
        return items

    def _scalar(self, event: Any) -> None:
        top, value, line = self.open[-1], event.value, event.start_mark.line + 1
        if top.key is None and type(top.value) is dict:
            # Stripped of the no-break space that French typing puts before a colon.
            self._key(value if event.style else _MERGE if value == "<<" else value.strip(), line)
        else:
            if event.tag:
                value = self._tagged(event, line)
            elif not event.style:
                value = scalar(value)
                if value is event.value and PADDED_DECIMAL.fullmatch(value):
                    self.decimals[id(value)] = line
                if self.cuts:
                    self._check_end(event)
            self._add(value, line)
        if event.anchor:
            self.anchors[event.anchor] = (value, 1, 0)

    def _check_end(self, event: Any) -> None:
        end = event.end_mark
        rest = event.value and self.cuts.get((end.line, end.column))
        if rest and (slip := _cut_short(event.value, rest)):
            self.problems.append(Problem(*slip, self.file, end.line + 1))

    def _tagged(self, event: Any, line: int) -> Json:
        try:
            return _TAGS[event.tag](event.value)
        except (KeyError, ValueError):
            cause = f"YAML reads {described(event.tag)} as a tag."
            raise self._refusal(cause, _QUOTE, line) from None

    def _key(self, key: str, line: int) -> None:
        top = self.open[-1]
        if key in top.lines:
            cause = f"The key {described(key)} is already on line {top.lines[key]}."
            self.problems.append(Problem(cause, "Keep only one.", self.file, line))
        top.key = key
        top.lines[key] = line

    def _add(self, value: Json, line: int) -> None:
        top = self.open[-1]
        self.values += 1
        if self.values > limits.YAML_VALUES:
            cause = f"With its aliases, the file passes the limit of {limits.YAML_VALUES:,} values."
            raise self._refusal(cause, "Split it, or use fewer aliases.", line)
        if top.key is not None:
            top.value[top.key] = value
            top.key = None
        elif type(top.value) is list:
            top.value.append(value)
            top.lines.append(line)
        else:
            fix = 'Put the text in quotes, as in "{{message}}".'
            raise self._refusal("YAML reads these brackets or braces as a key.", fix, line)

    def _begin(self, event: Any) -> None:
        line = event.start_mark.line + 1
        self._check_depth(1, line)
        sort = dict if type(event) is yaml.MappingStartEvent else list
        opened = _Open(sort(), sort(), event.anchor, self.values)
        self.lines[id(opened.value)] = opened.lines
        self._add(opened.value, line)
        self.open.append(opened)

    def _end(self, _: Any) -> None:
        closed = self.open.pop()
        self.open[-1].height = max(self.open[-1].height, closed.height + 1)
        if type(closed.value) is dict and _MERGE in closed.value:
            self._merge(closed)
        if closed.anchor:
            size = self.values - closed.values_before
            self.anchors[closed.anchor] = (closed.value, size, closed.height)

    def _merge(self, mapping: _Open) -> None:
        others, line = mapping.value.pop(_MERGE), mapping.lines[_MERGE]
        for other in others if isinstance(others, list) else [others]:
            if not isinstance(other, dict):
                raise self._refusal("`<<` can only merge `key: value` pairs.", "", line)
            for key, value in other.items():
                mapping.value.setdefault(key, value)
                mapping.lines.setdefault(key, line)

    def _alias(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if event.anchor not in self.anchors:
            cause = f"YAML reads `*{event.anchor}` as an alias, but nothing above has that name."
            raise self._refusal(cause, _QUOTE, line)
        value, size, height = self.anchors[event.anchor]
        self._check_depth(height, line)
        self.open[-1].height = max(self.open[-1].height, height + 1)
        self.values += size
        self._add(value, line)

    def _check_depth(self, more: int, line: int) -> None:
        if len(self.open) - 1 + more > limits.NESTING:
            raise self._refusal(TOO_DEEP, "Flatten it.", line)

    def _refusal(self, cause: str, fix: str, line: int) -> BadInput:
        return BadInput(*self.problems, Problem(cause, fix, self.file, line))


def _syntax_problem(error: yaml.YAMLError, text: str, file: str) -> Problem:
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


def _cuts_in(text: str) -> dict[tuple[int, int], str]:
    """By line and column, what would be cut from an unquoted value that ended there."""
    if not re.search(r"#[A-Za-z]{0,3}-?\d|,\d", text):
        return {}
    return {
        (number, found.start()): found[1]
        for number, line in enumerate(text.split("\n"))
        if "#" in line or "," in line
        for found in re.finditer(rf"(?<=\S)(?=({_HASH}|{_COMMA}))", line)
    }


def _cut_short(value: str, rest: str) -> tuple[str, str] | None:
    """`order #12` loses its number, and `[4,90 €]` makes two items. `[1,2]` is meant."""
    if not rest.startswith(","):
        cause = f"YAML reads what follows {described(value)} as a comment."
        return cause, f"{_QUOTE} If it is a comment, put a space after the `#`."
    if re.fullmatch(r"-?[\d.]+,(0|[1-9]\d*|\d\.\d+)\s*", value + rest):
        return None
    cause = f"YAML cuts {described(value + rest)} in two at the comma."
    return cause, f"{_QUOTE} If these are two items, put a space after the comma."
