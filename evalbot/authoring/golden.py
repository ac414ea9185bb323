"""Sets of questions and answers as cases: a team's own, or those of another tool."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evalbot.authoring.chats import chat, said, wording
from evalbot.authoring.starter import Imported, answer_note, first_few
from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import Document, KeyPath, read_document
from evalbot.formats.sheets import fold
from evalbot.jsondata import leaves
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.case_files import (
    DOCUMENTS,
    is_compact,
    read_plain_cases,
    too_many_cases,
    with_ids,
)
from evalbot.suite.problems import Problems
from evalbot.suite.sheets import cells
from evalbot.suite.sheets.columns import MESSAGE, RESPONSES, columns, reader
from evalbot.suite.sheets.rows import finished, put
from evalbot.values import Json

_TURNS: KeyPath = ("input",)
_REFERENCE: KeyPath = ("reference",)
_CALLS: KeyPath = ("expect", "action", "calls")

# Other tools' names, beside those of a sheet's columns.
_NAMES: dict[KeyPath, tuple[str, ...]] = {
    ("id",): ("eval_id",),
    MESSAGE: ("user_content", "user_query", "messages", "q"),
    _TURNS: ("data",),
    _REFERENCE: ("ideal", "ground_truths", "final_response", "answers", "a"),
    _CALLS: ("expected_tools", "expected_tool_use", "reference_tool_calls", "tool_uses"),
}
_PLACES = {name: place for place, names in _NAMES.items() for name in names}
_WRAPPERS = ("intermediate_data", "inputs", "outputs")
_TOOL = ("name", "tool_name", "tool")
_ARGUMENTS = ("args", "tool_input", "input_parameters", "inputParameters", "arguments")
# Beside one of these, `source` is where QnA Maker got the pair, and no page to cite.
_QNA_MAKER = {"qna_id", "is_context_only", "suggested_questions", "questions"}


def read_set(path: Path) -> Imported:
    problems = Problems()
    document = read_document(path) if path.suffix.lower() in DOCUMENTS else None
    if document is None or _is_ours(path, document):
        cases = read_plain_cases(path, problems)
        for case in cases:
            if not _QNA_MAKER.isdisjoint(map(fold, case.get("notes") or ())):
                _source_as_note(case)
        # The reader of sheets has told of the other notes.
        unused = [name for name in _notes(cases) if fold(name) in RESPONSES]
        return Imported(cases, dropped=[*map(str, problems.warnings), *_told(unused)], answers=True)
    records = _records(document.data)
    if not records:
        raise BadInput(Problem(say("importing.no_list"), say("importing.name_it"), document.file))
    if len(records) > limits.CASES:
        raise BadInput(
            Problem(
                too_many_cases(),
                say("importing.too_many_fix"),
                document.file,
            )
        )
    lost: dict[str, None] = {}
    made = [_case(record, lost) for record in records]
    if missing := [str(number) for number, case in enumerate(made, 1) if not case]:
        lost[
            f"{say('importing.no_question', numbers=first_few(missing))} {say('importing.name_it')}"
        ] = None
    cases = with_ids([case for case in made if case])
    return Imported(cases, dropped=[*lost, *_told(_notes(cases))], answers=True)


def _notes(cases: list[dict[str, Json]]) -> list[str]:
    """Their names, but for one that gives its case the answer."""
    noted = (case for case in cases if isinstance(case.get("notes"), dict))
    return [*{name: None for case in noted for name in case["notes"] if name != answer_note(case)}]


def _told(notes: list[str]) -> list[str]:
    names = ", ".join(f"`{name}`" for name in notes)
    return [say("importing.only_notes", names=names)] if notes else []


def _is_ours(path: Path, document: Document) -> bool:
    """Cases that are faulty are still ours, so that their faults are told and not made notes."""
    if any("expect" in each or _has_attendu(each) for each in _records(document.data)):
        return True
    with suppress(BadInput):
        return all(Document(case, "").validate(Case) for case in read_plain_cases(path))
    return False


def _has_attendu(record: dict[str, Json]) -> bool:
    return is_compact(record) and isinstance(record.get("attendu"), dict)


def _places(record: dict[str, Json]) -> dict[str, KeyPath]:
    found = columns([*record], ())
    places = {each.header: _PLACES.get(fold(each.header), each.place) for each in found}
    # In ragas, `answer` is what the bot said once, and `ground_truths` what it should.
    if [*places.values()].count(_REFERENCE) > 1:
        places |= {key: ("notes", key) for key in places if fold(key) == "answer"}
    return places


def _flat(record: dict[str, Json]) -> dict[str, Json]:
    flat: dict[str, Json] = {}
    for key, value in record.items():
        flat |= value if fold(str(key)) in _WRAPPERS and isinstance(value, dict) else {key: value}
    return {str(key): value for key, value in flat.items() if value not in (None, "", {})}


def _asks(record: Json) -> bool:
    flat = _flat(record) if isinstance(record, dict) else {}
    return any(place[0] == "input" for place in _places(flat).values())


def _records(data: Json) -> list[dict[str, Json]]:
    """The items of a list, under whatever keys and groups it stands."""
    if isinstance(data, list):
        if any(map(_asks, data)):
            return [item if isinstance(item, dict) else {} for item in data]
        return [record for item in data for record in _records(item)]
    if not isinstance(data, dict):
        return []
    lists = [value for value in data.values() if isinstance(value, list)]
    in_columns = len(lists) == len(data) > 1 and len({*map(len, lists)}) == 1
    if in_columns and _asks(data) and _REFERENCE in _places(data).values():
        return [dict(zip(data, row, strict=True)) for row in zip(*lists, strict=True)]
    is_one = _asks(data) and not {"data", "questions"} & {*map(fold, map(str, data))}
    within = [] if is_one else [record for value in data.values() for record in _records(value)]
    return within or ([data] if _asks(data) else [])


def _case(record: dict[str, Json], lost: dict[str, None]) -> dict[str, Json] | None:
    record, case = _flat(record), dict[str, Json]()
    for key, place in _places(record).items():
        value = record[key]
        try:
            parts = [*_parts(key, place, value, lost)]
            for own, item in parts:
                if own[0] != "input":
                    _check(own, item)
            for own, item in parts:
                put(case, own, item)
        except (ValueError, BadInput):
            case.setdefault("notes", {})[key] = _as_text(value)
    if "input" not in case:
        return None
    if isinstance(record.get("questions"), list):
        _source_as_note(case)
    notes = case.pop("notes", None)
    return finished(case) | ({"notes": notes} if notes else {})


def _check(place: KeyPath, value: Json) -> None:
    """Raises if a case cannot hold that value there."""
    alone: dict[str, Json] = {"input": ["?"]}
    put(alone, place, value)
    Document({"id": "?"} | finished(alone), "").validate(Case)


def _parts(
    key: str, place: KeyPath, value: Json, lost: dict[str, None]
) -> Iterator[tuple[KeyPath, Json]]:
    if place in (MESSAGE, _TURNS):
        yield from _input(key, place, value, lost)
    elif value == [] and place != _CALLS:
        return
    elif place[0] == "notes" and not (key == "notes" and isinstance(value, dict)):
        yield place, _as_text(value)
    elif place == _REFERENCE:
        first, *others = map(wording, value if isinstance(value, list) else [value])
        if not first:
            raise ValueError(key)
        yield place, first
        if others and fold(key) == "ideal":  # any of them is right
            yield ("expect", "accuracy", "contains"), [[first, *others]]
        elif others:
            yield ("notes", key), _as_text(others)
    elif place == _CALLS and isinstance(value, list):
        if value:  # a write that no case expects is an error anyway
            yield place, [*map(_call, value)]
    elif place == ("context",) and not isinstance(value, dict):  # passages, in deepeval
        raise ValueError(key)
    elif (
        read := cells.read(reader(place), value) if isinstance(value, str) else value
    ) is not None:
        yield ("notes",) if key == "notes" else place, read


def _input(
    key: str, place: KeyPath, value: Json, lost: dict[str, None]
) -> Iterator[tuple[KeyPath, Json]]:
    items = value if isinstance(value, list) else [value]
    if messages := chat(value):
        if not (turns := said(messages)):
            raise ValueError(key)
        if said(messages, "system"):
            lost[say("importing.system_messages")] = None
        if said(messages[:-1], "assistant"):
            lost[say("importing.replayed")] = None
        yield _TURNS, turns
        if messages[-1][0] == "assistant" and messages[-1][1] and fold(key) == "messages":
            yield _REFERENCE, messages[-1][1]
    elif items and all(map(_asks, items)):
        yield from _exchanges(items, lost)
    elif not (texts := [*map(wording, items)]) or not all(texts):
        raise ValueError(key)
    elif fold(key) == "questions":  # wordings of one question
        yield _TURNS, texts[:1]
        yield from [(("notes", key), _as_text(texts[1:]))] if texts[1:] else ()
    else:
        yield _TURNS, cells.lines(value) if place == _TURNS and isinstance(value, str) else texts


def _exchanges(items: list[Json], lost: dict[str, None]) -> Iterator[tuple[KeyPath, Json]]:
    """ADK's turns, each with its own answer and calls."""
    cases = [case for item in items if (case := _case(item, lost))]
    if len(cases) < len(items) or not all(isinstance(case["input"], str) for case in cases):
        raise ValueError(items)
    *earlier, last = cases
    if any("reference" in case for case in earlier):
        lost[say("importing.last_answer")] = None
    yield _TURNS, [case["input"] for case in cases]
    calls = [c for case in cases for c in case.get("expect", {}).get("action", {}).get("calls", ())]
    yield from [(_CALLS, calls)] if calls else ()
    yield from [(_REFERENCE, last["reference"])] if "reference" in last else ()
    for number, case in enumerate(cases, 1):
        unread = {k: v for k, v in case.get("expect", {}).items() if k != "action"}
        rest = {k: v for k, v in case.items() if k not in ("input", "reference", "expect", "notes")}
        for name, value in (case.get("notes", {}) | unread | rest).items():
            yield ("notes", f"{name} {number}" if earlier else name), _as_text(value)


def _call(call: Json) -> Json:
    if not isinstance(call, dict):
        return call
    tool, args = (next(filter(None, map(call.get, names)), None) for names in (_TOOL, _ARGUMENTS))
    return {"tool": tool, "args": args} if args else tool


def _source_as_note(case: dict[str, Json]) -> None:
    if evidence := case.get("expect", {}).pop("evidence", None):
        case.setdefault("notes", {})["source"] = "\n".join(
            str(each) for _, each in leaves(evidence.get("sources") or [])
        )
        if not case["expect"]:
            del case["expect"]


def _as_text(value: Json) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
