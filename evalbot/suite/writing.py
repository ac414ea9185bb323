"""Cases as a person would have written them."""

import json
from collections.abc import Collection, Sequence
from itertools import chain, count

import yaml

from evalbot import keys
from evalbot.formats.documents.from_yaml import scalar
from evalbot.messages import Language
from evalbot.suite.case import Case
from evalbot.suite.knowledge import slug
from evalbot.values import Json

_LONGEST = 48

_FACTS = ("contains", "sources", "includes")

_TAG = "tag:yaml.org,2002:"
_SHORT = 72
_ONE_KEY_A_LINE = ("expect", "target", "input")


def id_from(text: str, taken: Collection[str] = ()) -> str:
    """Made from the text and not from its position, so that it survives a reordering."""
    name = slug(text.replace("'", " ").replace("’", " "))
    if not name or len(name) > _LONGEST:
        start = name[: _LONGEST - 6].rpartition("-")[0] or "case"
        name = f"{start}-{keys.id_suffix(text)}"
    numbers = chain(range(2, 100), count(len(taken)))  # or a thousand twins would take long
    names = chain([name], (f"{name}-{number}" for number in numbers))
    return next(each for each in names if each not in taken)


def plain(case: Case) -> dict[str, Json]:
    data = case.model_dump(mode="json", exclude_defaults=True, exclude={"file", "line"})
    for answer in data.get("answers", ()):
        answer["when"] = answer["when"][0] if len(answer["when"]) == 1 else answer["when"]
    turns = [_alone(_with_expect(turn), "user") for turn in data["input"]]
    return _with_expect(data | {"input": turns[0] if len(turns) == 1 else turns})


def _with_expect(data: dict[str, Json]) -> dict[str, Json]:
    if "expect" not in data:
        return data
    return data | {"expect": {name: _checks(checks) for name, checks in data["expect"].items()}}


def _checks(checks: dict[str, Json]) -> Json:
    short = dict(checks)
    for key, items in checks.items():
        if key in _FACTS and isinstance(items, list):
            short[key] = [item[0] if len(item) == 1 else item for item in items]
        elif key in ("judge", "calls"):
            short[key] = [_alone(item, "ask" if key == "judge" else "tool") for item in items]
    if "judge" in short:
        short["judge"] = short.pop("judge")  # last, after what code checks
    return _alone(short, "expected") if short else True


def _alone(data: dict[str, Json], key: str) -> Json:
    return data[key] if list(data) == [key] else data


def cases_bytes(cases: Sequence[dict[str, Json]], suffix: str, language: Language = "en") -> bytes:
    """The content of a file with that suffix, which reads back as the same cases."""
    suffix = suffix.lower()
    if suffix in (".yml", ".yaml"):
        return to_yaml(list(cases)).encode()
    if suffix == ".json":
        return f"{json.dumps(cases, ensure_ascii=False, indent=2)}\n".encode()
    if suffix in (".jsonl", ".ndjson"):
        return "".join(f"{json.dumps(case, ensure_ascii=False)}\n" for case in cases).encode()

    from evalbot.formats.sheets import sheet_bytes
    from evalbot.suite.sheets.rows import case_rows

    rows = case_rows([plain(Case.model_validate(case)) for case in cases], language)
    return sheet_bytes(rows, suffix, ";" if language == "fr" else ",")


def to_yaml(data: Json) -> str:
    """A blank line stands between the items of a list of cases."""
    if isinstance(data, list) and data and all(isinstance(item, dict) for item in data):
        return "\n".join(_emitted(yaml.SequenceNode(f"{_TAG}seq", [_node(each)])) for each in data)
    return _emitted(_node(data))


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _emitted(node: yaml.Node) -> str:
    return yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=2**30)


def _node(value: Json, *, inline: bool = False) -> yaml.Node:
    """Whatever is short goes on one line, if `inline` allows it."""
    if not isinstance(value, dict | list | tuple):
        return _scalar(value)
    text = json.dumps(value, ensure_ascii=False, default=str)
    flow = inline and len(text) <= _SHORT and "\\n" not in text
    if isinstance(value, dict):
        pairs = [
            (_scalar(str(key)), _node(item, inline=key not in _ONE_KEY_A_LINE))
            for key, item in value.items()
        ]
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=flow)
    items = [_node(item, inline=True) for item in value]
    return yaml.SequenceNode(f"{_TAG}seq", items, flow_style=flow)


def _scalar(value: Json) -> yaml.Node:
    if value is None or isinstance(value, int | float):
        text = json.dumps(value)
        if isinstance(value, float) and scalar(text) != value:  # 1e-07 would come back as text
            return yaml.ScalarNode(f"{_TAG}float", text, style="'")
        return yaml.SafeDumper(None).represent_data(value)  # type: ignore[arg-type]
    text = str(value)
    # YAML takes these for line breaks, and would end the document after a final blank line.
    if any(sign in text for sign in "\x85\u2028\u2029") or f"\n{text}".endswith("\n\n"):
        return yaml.ScalarNode(f"{_TAG}str", text, style='"')
    style = "|" if "\n" in text else None if text == text.strip() else "'"
    return yaml.ScalarNode(f"{_TAG}str", text, style=style)
