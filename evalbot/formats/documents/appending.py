"""Adding an item to a list in YAML or JSON text. Every other character stays where it is."""

import json
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from evalbot.formats.documents.document import KeyPath
from evalbot.values import Json


@dataclass
class Span:
    """Where a value is written. Unlike one of `yaml.compose`'s nodes, an alias has its own."""

    event: Any
    end: int
    parts: list["Span"] = field(default_factory=list)

    @property
    def start(self) -> int:
        return int(self.event.start_mark.index)

    @property
    def keys(self) -> dict[str, "Span"]:
        if not isinstance(self.event, yaml.MappingStartEvent):
            return {}
        pairs = zip(self.parts[::2], self.parts[1::2], strict=True)
        return {(key.text or "").strip(): value for key, value in pairs}

    @property
    def text(self) -> str | None:
        return getattr(self.event, "value", None)

    @property
    def is_list(self) -> bool:
        return isinstance(self.event, yaml.SequenceStartEvent)

    @property
    def is_block(self) -> bool:
        return bool(self.parts) and not self.event.flow_style


def appended(data: Json, place: KeyPath, item: Json) -> Json:
    """A copy. As in a suite's files, a lone value stands for a list of one."""
    if place and isinstance(place[0], str):
        return (data or {}) | {place[0]: appended((data or {}).get(place[0]), place[1:], item)}
    items = [] if data is None else list(data) if isinstance(data, list | tuple) else [data]
    if not place:
        return [*items, item]
    return [appended(e, place[1:], item) if n == place[0] else e for n, e in enumerate(items)]


def mappings(text: str) -> Iterator[Span]:
    """The outermost first."""
    opened = [Span(None, 0)]
    event: Any
    for event in yaml.parse(text.replace("\t", " "), yaml.BaseLoader):  # JSON may indent by tabs
        end = event.end_mark.index
        if isinstance(event, yaml.CollectionEndEvent):
            span = opened.pop()
            span.end = span.parts[-1].end if span.is_block else end
        elif isinstance(event, yaml.NodeEvent):
            opened[-1].parts.append(span := Span(event, end))
            opened += [span] if isinstance(event, yaml.CollectionStartEvent) else []
    level = opened[0].parts
    while level:
        yield from (span for span in level if span.keys)
        level = [part for span in level for part in span.parts]


def append(text: str, span: Span, place: KeyPath, item: Json, block: Callable[[Json], str]) -> str:
    """`block` writes indented YAML. Raises `ValueError` where an alias stands in the way."""
    if isinstance(span.event, yaml.AliasEvent):
        raise ValueError("an alias")
    step = place[0] if place else None
    if isinstance(step, str) and step in span.keys:
        return append(text, span.keys[step], place[1:], item, block)
    if isinstance(step, int) and (span.is_list or span.keys):
        return append(text, span.parts[step] if span.is_list else span, place[1:], item, block)
    if span.text is not None:
        empty = not span.event.style and span.text in ("", "~", "null")
        new = _json(appended(None if empty else span.text, place, item))
        end = span.start + len(text[span.start : span.end].rstrip())
        return text[: span.start] + " " * (end == span.start) + new + text[end:]
    if step is None and not span.is_list:
        return _beside_lone(text, span, item, block)
    more = appended(None, place, item)
    if span.is_block:
        mark = span.event.end_mark if span.is_list else span.parts[0].event.start_mark
        # An unindented list's mark stands after its first dash.
        return _below(text, span, block(more), mark.column - (text[mark.index - 1] == "-"))
    if not span.parts:
        return text[: span.start + 1] + _json(more)[1:-1] + text[span.start + 1 :]
    last, end = span.parts[-1 if span.is_list else -2].start, span.parts[-1].end
    margin = text[text.rfind("\n", 0, last) + 1 : last]
    gap = _newline(text) + margin if margin.isspace() else " "
    return f"{text[:end]},{gap}{_json(more)[1:-1]}{text[end:]}"


def _beside_lone(text: str, span: Span, item: Json, block: Callable[[Json], str]) -> str:
    if not span.is_block:
        return (
            f"{text[: span.start]}[{text[span.start : span.end]}, {_json(item)}]{text[span.end :]}"
        )
    longer = _below(text, span, block([item]), span.event.start_mark.column)
    own = text[span.start : span.end].rstrip()
    listed = "- " + own.replace("\n", "\n  ")
    return longer[: span.start] + listed + longer[span.start + len(own) :]


def _below(text: str, span: Span, lines: str, column: int) -> str:
    end = len(text[: span.end].rstrip())
    end += len(text[end:].partition("\n")[0].removesuffix("\r"))
    new = f"\n{textwrap.indent(lines, ' ' * column)}".removesuffix("\n")
    rest = text[end:] or "\n"
    return text[:end] + new.replace("\n", _newline(text)) + rest


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
