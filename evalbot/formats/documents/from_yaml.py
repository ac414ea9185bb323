"""YAML, built from the parser's events: what was typed stays as typed, and slips are explained."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import yaml

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents.document import Document, KeyPath, described, too_deep
from evalbot.messages import say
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

# Words of the parser's message, with our own cause and fix. The first that fits is taken.
_SLIPS = {
    "nesting depth": ("syntax.nested", "syntax.nested_fix"),
    "mapping values are not allowed": ("syntax.yaml_colon", "syntax.yaml_colon_fix"),
    "cannot start any token": ("syntax.yaml_sign", "syntax.yaml_sign_fix"),
    "tab character": ("syntax.yaml_tab", "syntax.yaml_tab_fix"),
    "escape|hexdecimal": ("syntax.backslash", "syntax.yaml_backslash_fix"),
    "quoted scalar": ("syntax.open_quotes", "syntax.open_quotes_fix"),
    "flow": ("syntax.yaml_bracket", "syntax.yaml_bracket_fix"),
    "simple key": ("syntax.json_colon", "syntax.yaml_key_fix"),
    "block (mapping|collection)|document start": ("syntax.yaml_indent", "syntax.yaml_indent_fix"),
    "alias|anchor|tag|directive|block|mapping keys": ("syntax.yaml_sign", "syntax.quote"),
}
_CULPRITS = {
    r"^```": "syntax.fence_fix",
    r"^(<{7}|={7}|>{7})": "syntax.conflict_fix",
    r"^[ -]*(\w+:)?[\xa0\u202f]": "syntax.no_break_space_fix",
    r"^ *\t": "syntax.yaml_tab_fix",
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
            cause = say("syntax.tag", text=described(event.tag))
            raise self._refusal(cause, say("syntax.quote"), line) from None

    def _key(self, key: str, line: int) -> None:
        top = self.open[-1]
        if key in top.lines:
            cause = say("syntax.key_twice", key=described(key), line=top.lines[key])
            self.problems.append(Problem(cause, say("syntax.keep_one"), self.file, line))
        top.key = key
        top.lines[key] = line

    def _add(self, value: Json, line: int) -> None:
        top = self.open[-1]
        self.values += 1
        if self.values > limits.YAML_VALUES:
            cause = say("syntax.too_many_values", most=limits.YAML_VALUES)
            raise self._refusal(cause, say("syntax.too_many_values_fix"), line)
        if top.key is not None:
            top.value[top.key] = value
            top.key = None
        elif type(top.value) is list:
            top.value.append(value)
            top.lines.append(line)
        else:
            fix = say("syntax.braces_fix")
            raise self._refusal(say("syntax.braces"), fix, line)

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
                raise self._refusal(say("syntax.merge"), "", line)
            for key, value in other.items():
                mapping.value.setdefault(key, value)
                mapping.lines.setdefault(key, line)

    def _alias(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if event.anchor not in self.anchors:
            cause = say("syntax.alias", name=event.anchor)
            raise self._refusal(cause, say("syntax.quote"), line)
        value, size, height = self.anchors[event.anchor]
        self._check_depth(height, line)
        self.open[-1].height = max(self.open[-1].height, height + 1)
        self.values += size
        self._add(value, line)

    def _check_depth(self, more: int, line: int) -> None:
        if len(self.open) - 1 + more > limits.NESTING:
            raise self._refusal(too_deep(), say("syntax.flatten"), line)

    def _refusal(self, cause: str, fix: str, line: int) -> BadInput:
        return BadInput(*self.problems, Problem(cause, fix, self.file, line))


def _syntax_problem(error: yaml.YAMLError, text: str, file: str) -> Problem:
    if not isinstance(error, yaml.MarkedYAMLError):
        character = error.character  # type: ignore[attr-defined]
        line = text.count("\n", 0, max(text.find(chr(character)), 0)) + 1
        cause = say("syntax.invisible", code=f"U+{character:04X}")
        return Problem(cause, say("syntax.remove"), file, line)
    said = f"{error.problem} {error.context or ''}".strip()
    # What was left open shows only later, so point at where it opened.
    unclosed = any(word in said for word in ("quoted scalar", "flow", "simple key"))
    mark = (unclosed and error.context_mark) or error.problem_mark
    line = min(mark.line if mark else 0, text.rstrip().count("\n")) + 1
    near = list(enumerate(text.split("\n", line)[:line], 1))[-2:]
    culprits = (
        say(advice, line=number)
        for number, content in near
        for sign, advice in _CULPRITS.items()
        if re.search(sign, content)
    )
    known = ((say(why), fix) for sign, (why, fix) in _SLIPS.items() if re.search(sign, said))
    why, fix = next(known, (said, "syntax.yaml_indent_fix"))
    fix = next(culprits, say(fix, most=limits.NESTING))
    return Problem(say("syntax.yaml", why=why), fix, file, line)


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
        cause = say("syntax.comment", text=described(value))
        return cause, say("syntax.comment_fix")
    if re.fullmatch(r"-?[\d.]+,(0|[1-9]\d*|\d\.\d+)\s*", value + rest):
        return None
    cause = say("syntax.comma", text=described(value + rest))
    return cause, say("syntax.comma_fix")
