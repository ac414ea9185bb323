"""Cases as rows that a person can edit, and that read back the same."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from evalbot.formats.documents import KeyPath
from evalbot.messages import Language
from evalbot.suite.expect import CRITERIA
from evalbot.suite.sheets import cells
from evalbot.suite.sheets.columns import MESSAGE, NAMES, column, reader
from evalbot.values import Json

# These are written even when empty, to show what there is to fill in.
_USUAL = ("id", "input", "contains", "not_contains", "sources", "action", "refusal", "escalation")
_WORDS = {"en": ("no", "yes", "none"), "fr": ("non", "oui", "aucune")}


def case_rows(cases: Sequence[dict[str, Json]], language: Language) -> list[list[str]]:
    """From cases in their `plain` form."""
    records = [
        {place: _cell(place, value, language) for place, value in _leaves(case)} for case in cases
    ]
    used = dict.fromkeys(column(name).place for name in (*_USUAL, "critical", "why"))
    used |= {place: None for record in records for place in record}
    order = {place: index for index, place in enumerate(NAMES)}
    places = sorted(used, key=lambda place: _rank(place, order))
    header = [_header(place, language) for place in places]
    if any("\n" in record.get(MESSAGE, "") for record in records):
        header[places.index(MESSAGE)] = "message"
    return [header, *([record.get(place, "") for place in places] for record in records)]


def _rank(place: KeyPath, order: dict[KeyPath, int]) -> float:
    """A dotted column comes after the named ones of its criterion."""
    kin = [index for other, index in order.items() if other[:2] == place[:2]]
    return order.get(place, max(kin, default=len(order)) + 0.5)


def _header(place: KeyPath, language: Language) -> str:
    if place in NAMES:
        return NAMES[place][language == "fr"].split(", ")[0]
    if place[0] == "notes" and column(str(place[1])).place == place:
        return str(place[1])
    built_in = place[0] == "expect" and place[1] in CRITERIA
    return ".".join(map(str, place[built_in:]))


def _leaves(case: dict[str, Json]) -> Iterator[tuple[KeyPath, Json]]:
    for key, value in case.items():
        if key == "input":
            yield _input(value)
        elif key in ("reviewed", "notes"):
            yield from (((key, name), item) for name, item in value.items())
        elif key == "expect":
            for name, checks in value.items():
                yield from _criterion(name, checks)
        else:
            yield (key,), value


def _input(value: Json) -> tuple[KeyPath, Json]:
    with suppress(ValueError):
        if isinstance(value, str) and cells.read(cells.message, text := value.strip()) == text:
            return MESSAGE, text or cells.EMPTY_MESSAGE
    return ("input",), value if isinstance(value, list) else [value]


def _criterion(name: str, checks: Json) -> Iterator[tuple[KeyPath, Json]]:
    if name in ("refusal", "escalation"):
        checks = {"expected": True} | (checks if isinstance(checks, dict) else {"expected": checks})
    if isinstance(checks, dict):
        yield from ((("expect", name, key), value) for key, value in checks.items())
    else:
        yield ("expect", name), checks


def _cell(place: KeyPath, value: Json, language: Language) -> str:
    """The readable form where it reads back the same, else JSON."""
    if isinstance(value, bool):
        return _WORDS[language][value]
    if value == []:
        return _WORDS[language][2]
    if not isinstance(value, list):
        return _json(value) if isinstance(value, dict) else str(value)
    read = reader(place)
    readable = "\n".join(_line(item, read) for item in value)
    with suppress(ValueError):
        if cells.read(read, readable) == value:
            return readable
    return _json(value)


def _line(item: Json, read: cells.Reader) -> str:
    if isinstance(item, dict):
        is_call = read is cells.calls and item.keys() == {"tool", "args"}
        return f"{item['tool']} {_json(item['args'])}" if is_call else _json(item)
    if isinstance(item, list):
        return " | ".join(_line(each, read) for each in item)
    return str(item if read in (cells.lines, cells.items) else item.replace("|", "\\|"))


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
