"""JSON and JSON Lines. The standard parser reads them; lines are looked up only when asked for."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents.document import Document, KeyPath, described, reworded, too_deep
from evalbot.messages import say
from evalbot.values import Json

_GAP = re.compile(r"[\s,:]*")
_BLANK = re.compile(r"\s*")
_STRING = r'"(?:[^"\\]|\\.)*+"'
_HALF_PAIR = re.compile(r"\\u[dD][89a-fA-F]")
_SLIPS = {
    "Expecting value": "syntax.json_value",
    "Expecting ','": "syntax.json_comma",
    "Expecting ':'": "syntax.json_colon",
    "Expecting property": "syntax.json_key",
    "Unterminated string": "syntax.open_quotes",
    "escape": "syntax.backslash",
}


def parse_json(text: str, file: str) -> Document:
    """Values that follow each other read as a list: JSON Lines is often saved as `.json`."""
    source = _Source(text, file)
    values = source.values()
    if len(values) > 1:
        return Document(values, file, source.line)
    return Document(values[0] if values else None, file, lambda place: source.line((0, *place)))


def parse_json_lines(text: str, file: str) -> Document:
    document = parse_json(text, file)
    if document.data is None or isinstance(document.data, list):
        return Document(document.data or [], file, document.line)
    return document.as_list()


class _DuplicateKey(Exception):
    pass


def _unique(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise _DuplicateKey
    return mapping


# NaN is no JSON, and would not survive in a result: it stays a word.
_STRICT = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=str, strict=False)
_LENIENT = json.JSONDecoder(strict=False)


class _Source:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self._starts: list[int] = []
        self._children: dict[int, dict[str | int, tuple[int, int]]] = {}

    def values(self) -> list[Json]:
        values: list[Json] = []
        position = _skip(_BLANK, self.text, 0)
        while position < len(self.text):
            self._starts.append(position)
            value, end = self._value(position)
            values.append(value)
            position = _skip(_GAP, self.text, end)
        if _is_too_deep(values):
            raise self._nesting_refusal()
        if _HALF_PAIR.search(self.text):
            self._check_surrogates()
        return values

    def line(self, place: KeyPath) -> int:
        if not place or not isinstance(place[0], int) or place[0] >= len(self._starts):
            return 1
        found = start = self._starts[place[0]]
        for step in place[1:]:
            if start not in self._children:
                self._children[start] = {key: (at, to) for key, at, to in self._items(start)}
            if step not in self._children[start]:
                break
            found, start = self._children[start][step]
        return self._line_at(found)

    def _value(self, start: int) -> tuple[Json, int]:
        try:
            try:
                return _STRICT.raw_decode(self.text, start)
            except _DuplicateKey:
                _LENIENT.raw_decode(self.text, start)  # the rest must be sound to be searched
                raise BadInput(*self._duplicates(start)) from None
        except json.JSONDecodeError as error:
            raise self._syntax_refusal(error) from None
        except RecursionError:
            raise self._nesting_refusal() from None
        except ValueError:
            raise self._refusal(say("syntax.long_number"), say("syntax.quote"), start) from None

    def _items(self, start: int) -> Iterator[tuple[str | int, int, int]]:
        """Each key or index of the value at `start`, where it is, and where its value is."""
        text = self.text
        if text[start] not in "[{":
            return
        position, index = _skip(_GAP, text, start + 1), 0
        while text[position] not in "]}":
            key, value = index, position
            if text[start] == "{":
                key, end = _LENIENT.raw_decode(text, position)
                value = _skip(_GAP, text, end)
            yield key, position, value
            position, index = _skip(_GAP, text, _LENIENT.raw_decode(text, value)[1]), index + 1

    def _duplicates(self, start: int) -> Iterator[Problem]:
        seen: dict[str | int, int] = {}
        for key, position, value in self._items(start):
            line = self._line_at(position)
            if key in seen:
                cause = say("syntax.key_twice", key=described(key), line=seen[key])
                yield Problem(cause, say("syntax.keep_one"), self.file, line)
            seen[key] = line
            yield from self._duplicates(value)

    def _syntax_refusal(self, error: json.JSONDecodeError) -> BadInput:
        before, rest = self.text[: error.pos].rstrip(), self.text[error.pos : error.pos + 3]
        if rest.startswith(",") and "trailing comma" in error.msg:  # from Python 3.13
            before, rest = f"{before},", "]"
        if before.endswith(",") and rest.startswith(("]", "}")):
            cause = say("syntax.last_comma")
            return self._refusal(cause, say("syntax.remove"), len(before) - 1)
        if rest.startswith(("//", "/*", "#", "```")):
            cause = say("syntax.json_comment")
            return self._refusal(cause, say("syntax.json_comment_fix"), error.pos)
        cause = say("syntax.json", why=reworded(error.msg, _SLIPS), column=error.colno)
        return self._refusal(cause, say("syntax.json_fix"), error.pos)

    def _check_surrogates(self) -> None:
        for string in re.finditer(_STRING, self.text):
            if re.search("[\ud800-\udfff]", _LENIENT.decode(string[0])):
                cause = say("syntax.half_emoji")
                raise self._refusal(cause, say("syntax.remove"), string.start())

    def _nesting_refusal(self) -> BadInput:
        depth = position = 0
        for token in re.finditer(rf"{_STRING}|[\[\]{{}}]", self.text):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > limits.NESTING:
                position = token.start()
                break
        return self._refusal(too_deep(), say("syntax.flatten"), position)

    def _refusal(self, cause: str, fix: str, position: int) -> BadInput:
        return BadInput(Problem(cause, fix, self.file, self._line_at(position)))

    @cached_property
    def _breaks(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.text)]

    def _line_at(self, position: int) -> int:
        return bisect_left(self._breaks, position) + 1


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _is_too_deep(level: list[Json]) -> bool:
    for _ in range(limits.NESTING):
        level = [
            item
            for value in level
            if type(value) in (dict, list)
            for item in (value.values() if type(value) is dict else value)
        ]
    return any(type(value) in (dict, list) for value in level)
