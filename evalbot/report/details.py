"""A case as the page's script reads it: both sides, every trial, masked."""

import json
from collections.abc import Iterator, Mapping

from evalbot.grading.grades import Grade
from evalbot.grading.state import start
from evalbot.report.html import reply_html
from evalbot.report.rows import Row, standing
from evalbot.text import cut
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json
from evalbot.verdict.cases import CaseResult, Trial

_LONGEST_TEXT = 50_000
_LONGEST_VALUE = 2_000
_MOST_CHANGES = 50
_ABSENT = object()

_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def case_details(row: Row) -> dict[str, Json]:
    case = row.case
    return _filled(
        id=case.id,
        title=case.title,
        tags=case.tags,
        place=f"{case.file}:{case.line}" if case.line else case.file,
        question=[_text(row, turn.user) for turn in case.input],
        context=case.context and _value(row, case.context),
        why=row.hide(case.why),
        reference=row.hide(case.reference),
        rule=case.rule,
        standing=row.standing,
        move=row.move,
        errors=[
            {"name": each.name, "text": each.text, "status": each.status, "present": each.present}
            for each in row.errors
        ],
        head=_side(row, row.head),
        base=row.base and _side(row, row.base),
    )


def _side(row: Row, result: CaseResult) -> dict[str, Json]:
    several = len(result.trials) > 1
    trials = [_trial(row, each, several) for each in result.trials]
    shown = row.shown(result) if several else None
    return {
        "standing": standing(result),
        "grades": _grades(row, result.grades),
        "trials": trials + [_fault(row, each) for each in result.errors],
        "shown": next(i for i, each in enumerate(result.trials) if each is shown) if shown else 0,
    }


def _trial(row: Row, trial: Trial, several: bool) -> dict[str, Json]:
    trace, grading = trial.trace, trial.grading
    shown = {error.identity for error in grading.critical}
    return _filled(
        turns=[_turn(row, turn) for turn in trace.turns],
        state=trace.state is not None and _state(row, trace),
        resolved=grading.resolved,
        extra=trace.extra,
        # A lone trial's grades are those of its side.
        grades=several and _grades(row, grading.grades),
        critical=several and [error.name for error in row.errors if error.identity in shown],
        advice=[
            (each.criterion, each.grade.passed, row.hide(each.grade.reason))
            for each in grading.advice
        ],
        flaws=grading.flaws,
    )


def _fault(row: Row, trace: Trace) -> dict[str, Json]:
    return {
        "turns": [_turn(row, turn) for turn in trace.turns],
        "fault": _text(row, trace.error or "?"),
        "log": _text(row, trace.log),
        "extra": trace.extra,
    }


def _turn(row: Row, turn: Exchange) -> dict[str, Json]:
    reply = turn.reply
    text = _text(row, reply.text)
    return _filled(
        text=text,
        html=reply_html(text),
        calls=reply.calls and [_call(row, call) for call in reply.calls],
        sources=reply.sources and [_text(row, source) for source in reply.sources],
        refused=reply.refused,
        escalated=reply.escalated,
        category=reply.category and _text(row, reply.category),
    )


def _call(row: Row, call: Call) -> dict[str, Json]:
    return _filled(
        tool=_text(row, call.tool),
        args=call.args and _value(row, call.args),
        result=call.result is not None and _value(row, call.result),
        error=call.error is not None and _text(row, call.error or "?"),
    )


def _grades(row: Row, grades: Mapping[str, Grade]) -> dict[str, Json]:
    return {name: (grade.passed, row.hide(grade.reason)) for name, grade in grades.items()}


def _state(row: Row, trace: Trace) -> list[list[str]]:
    """Each change as its path, then the value before and after."""
    changes = zip(
        range(_MOST_CHANGES), _changes(start(row.case, trace) or {}, trace.state, ""), strict=False
    )
    return [
        [row.hide(path), *("" if each is _ABSENT else _value(row, each) for each in values)]
        for _, (path, *values) in changes
    ]


def _changes(before: Json, after: Json, path: str) -> Iterator[tuple[str, Json, Json]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            inner = f"{path}.{key}" if path else str(key)
            yield from _changes(before.get(key, _ABSENT), after.get(key, _ABSENT), inner)
    elif not (isinstance(before, list) and isinstance(after, list)):
        yield path, before, after
    elif len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _changes(*pair, f"{path}[{index}]")
    elif after[: len(before)] == before:
        yield from ((f"{path}[{at}]", _ABSENT, after[at]) for at in range(len(before), len(after)))
    else:
        yield path, before, after


def _text(row: Row, text: str) -> str:
    # Masked first: a cut could leave half of a value, which no longer looks like one.
    return cut(row.hide(text[: 2 * _LONGEST_TEXT]), _LONGEST_TEXT)


def _value(row: Row, value: Json) -> str:
    return cut(row.hide(_compact(value)[: 2 * _LONGEST_VALUE]), _LONGEST_VALUE)


def _filled(**fields: Json) -> dict[str, Json]:
    return {key: value for key, value in fields.items() if value}
