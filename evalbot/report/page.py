"""`report.html`: the comment's own sections, the edit under test, and every case."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import get_args

from evalbot import keys
from evalbot.grading.grades import Flaw, Grade
from evalbot.grading.state import start
from evalbot.messages import Translator
from evalbot.report.blame import place_name
from evalbot.report.case import state_changes
from evalbot.report.document import DETAIL_LEVELS, Block, Heading, Items, Paragraph, Span
from evalbot.report.edit import EditUnderTest, anchor
from evalbot.report.html import Html, framed, reply_html
from evalbot.report.rows import Grid, Row, standing
from evalbot.report.sections import sections_of
from evalbot.report.view import ReportContext, Subject, View, case_name, criterion_name
from evalbot.result import Recent, Result
from evalbot.text import cut
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json, digest
from evalbot.verdict.cases import CaseResult, Trial
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.memory import flakiness, memory_key

_LONGEST_TEXT = 50_000
_LONGEST_VALUE = 2_000
_MOST_CHANGES = 50
_MOST_FLAKY = 10
_MOST_AT_STAKE = 3
_DATA = b"<!--cases-->"
_WORDS = """
    all lost gained critical unstable failed unjudged resolved passed not_graded not_evaluated
    uncounted not_applicable new masked known fixed seen case result critical_errors every_tag
    search shown no_match show_more close previous next as_written trial trials extra no_answer
    empty_reply returned sources state refused escalated category reasoning advisory grades
    context reference rule was no_such_case title clear turn no_result other_order other_turn
    other_result see_edit place
""".split()  # noqa: SIM905
_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class _Seen(dict[str, int]):
    """Equal values get one number: the script cannot compare what was cut short or masked."""

    def number(self, *value: Json) -> int:
        return self.setdefault(digest(*value), len(self) + 1)


def page(subject: Subject, grid: Grid, context: ReportContext) -> bytes:
    view, say, html = grid.view, grid.view.say, Html({row.case.id for row in grid.rows})
    sections = sections_of(subject, context, DETAIL_LEVELS[0])
    reading = sections.reading
    # A comment flows, while a card needs a heading.
    criteria = sections.criteria and [Heading(say("page.criteria")), *sections.criteria]
    cards = [("whole", sections.critical_errors), ("half", criteria), ("half", sections.cases)]
    cards += [("half", sections.notes), ("half", _flakiest(view)), ("whole", sections.costs)]
    hidden = (value for row in grid.rows for value in row.hidden)
    edit = EditUnderTest.between(view.base, view.head, hidden)
    column = say(f"comment.column_{context.subject if view.comparison else 'run'}")
    frame = framed(
        "report.html",
        "report.js",
        language=say.language,
        title=sections.headline[0].text,
        mood=_mood(subject),
        facts=list(_facts(view.head, say)),
        verdict=html.blocks([*sections.headline, *reading[:1], *_at_stake(grid), *reading[1:]]),
        sections=[(width, html.blocks(blocks)) for width, blocks in cards if blocks],
        say=say,
        edit=edit,
        guilt=lambda place: html.text(say("page.guilty", place=place_name(place, say))),
        anchor=anchor,
        footer=html.blocks(sections.footer),
        version=view.head.tool_version,
    )
    # The cases are most of the page: they are encoded one by one, and never go through Jinja.
    lines = [
        _line(_legend(grid, column)),
        *(_line(_case_details(row, edit, say)) for row in grid.rows),
    ]
    before, _, after = frame.rpartition(_DATA)
    return b"".join([before, b"[", b",\n".join(lines), b"]", after])


def _at_stake(grid: Grid) -> list[Block]:
    """Links to the cases that the banner's sentence is about."""
    say, findings = grid.view.say, grid.view.findings
    urgent = {case for case, found in findings.items() if any(e.blocks or e.is_new for e in found)}
    rows = [row for row in grid.rows if row.case.id in urgent]
    rows = rows or [row for row in grid.rows if row.critical or row.move == "lost"]
    spans: list[Span] = []
    for row in rows[:_MOST_AT_STAKE]:
        spans += [" · " if spans else say("page.open_cases", n=len(rows)), case_name(row.case)[0]]
    if others := len(rows[_MOST_AT_STAKE:]):
        spans.append(f" {say('comment.and_others', n=others)}")
    return [Paragraph(spans)] if spans else []


def _flakiest(view: View) -> list[Block]:
    recent = (view.base or view.head).recent
    shown = (each.case for each in view.summary.outcomes.values()) if recent else ()
    counts = [(case, flakiness(recent.get(memory_key(case), Recent()))) for case in shown]
    counts.sort(key=lambda each: -each[1].rate * (1 - each[1].rate))
    lines = [
        [*case_name(case), view.say("page.flaky", seen=count.seen, of=count.of)]
        for case, count in counts[:_MOST_FLAKY]
        if count.seen
    ]
    return [Heading(view.say("page.flakiest")), Items(lines)] if lines else []


def _mood(subject: Subject) -> str:
    if isinstance(subject, ComparedRuns):
        return subject.comparison.verdict
    if not subject.complete:
        return "incomplete"
    figures = filter(None, (subject.summary, subject.summary.holdout))
    return "blocked" if any(each.critical.seen for each in figures) else "plain"


def _facts(result: Result, say: Translator) -> Iterator[str]:
    yield f"{result.date:%Y-%m-%d %H:%M %Z}"
    if result.pull_request:
        yield say("page.pull_request", number=result.pull_request)
    yield from filter(None, (result.branch, (result.commit or "")[:7]))
    if result.uncommitted:
        yield say("history.uncommitted")


def _legend(grid: Grid, column: str) -> Json:
    say = grid.view.say
    names = {*grid.criteria, *grid.view.summary.advice}
    words = {name: say(f"page.{name}") for name in _WORDS}
    words |= {flaw: say(f"page.flaw_{flaw}") for flaw in get_args(Flaw)}
    return {
        "words": words | {"head": column, "why": say("page.why"), "log": say("comment.log")},
        "criteria": grid.criteria,
        "names": sorted((name, criterion_name(say, name)) for name in names),
        "tools": list(say.names.items()),
        "compared": grid.compared,
    }


def _line(data: Json) -> bytes:
    """With no `<`, nothing inside can end the element that holds it."""
    return _encode(data).replace("<", "\\u003c").encode(errors="replace")


def _case_details(row: Row, edit: EditUnderTest, say: Translator) -> dict[str, Json]:
    """A case as the page's script reads it: both sides, every trial, masked."""
    case, seen = row.case, _Seen()
    blamed = (edit.blamed.get(keys.error(case.id, each.identity), ()) for each in row.errors)
    causes = dict.fromkeys(chain.from_iterable(blamed))
    return _filled(
        id=case.id,
        title=case.title and row.hide(case.title),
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
        causes=[(at, say("page.see_cause", place=place_name(place, say))) for at, place in causes],
        head=_side(row, row.head, seen),
        base=row.base and _side(row, row.base, seen),
    )


def _side(row: Row, result: CaseResult, seen: _Seen) -> dict[str, Json]:
    several = len(result.trials) > 1
    trials = [_trial(row, each, several, seen) for each in result.trials]
    traces = result.traces
    shown = row.shown(result) if traces[1:] else None
    return {
        "standing": standing(result),
        "grades": _grades(row, result.grades),
        "trials": trials + [_fault(row, each, seen) for each in result.errors],
        "shown": next((i for i, each in enumerate(traces) if shown and each is shown.trace), 0),
    }


def _trial(row: Row, trial: Trial, several: bool, seen: _Seen) -> dict[str, Json]:
    trace, grading = trial.trace, trial.grading
    shown = {error.identity for error in grading.critical}
    return _filled(
        turns=_turns(row, trace, seen),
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


def _fault(row: Row, trace: Trace, seen: _Seen) -> dict[str, Json]:
    return {
        "turns": _turns(row, trace, seen),
        "fault": _text(row, trace.error or "?"),
        "log": _text(row, trace.log),
        "extra": trace.extra,
    }


def _turns(row: Row, trace: Trace, seen: _Seen) -> list[Json]:
    script = dict(enumerate(turn.user for turn in row.case.input))
    return [_turn(row, turn, script.get(at), seen) for at, turn in enumerate(trace.turns)]


def _turn(row: Row, turn: Exchange, scripted: str | None, seen: _Seen) -> dict[str, Json]:
    reply = turn.reply
    text = _text(row, reply.text)
    return _filled(
        user=turn.user != scripted and _text(row, turn.user),
        text=text,
        html=reply_html(text),
        calls=reply.calls and [_call(row, call, seen) for call in reply.calls],
        sources=reply.sources and [_text(row, source) for source in reply.sources],
        refused=reply.refused,
        escalated=reply.escalated,
        reasoning=_text(row, reply.reasoning),
        category=reply.category and _text(row, reply.category),
    )


def _call(row: Row, call: Call, seen: _Seen) -> dict[str, Json]:
    return _filled(
        tool=_text(row, call.tool),
        args=call.args and _value(row, call.args),
        result=call.result is not None and _value(row, call.result),
        error=call.error is not None and _text(row, call.error or "?"),
        asked=seen.number(call.tool, call.args),
        got=seen.number(call.result, call.error),
    )


def _grades(row: Row, grades: Mapping[str, Grade]) -> dict[str, Json]:
    return {name: (grade.passed, row.hide(grade.reason)) for name, grade in grades.items()}


def _state(row: Row, trace: Trace) -> list[list[str]]:
    """Each change as its path, then the value before and after."""
    changes = state_changes(start(row.case, trace) or {}, trace.state)
    return [
        [
            row.hide(each["path"]),
            *(_value(row, each[key]) if key in each else "" for key in ("before", "after")),
        ]
        for each in islice(changes, _MOST_CHANGES)
    ]


def _text(row: Row, text: str) -> str:
    # Masked first: a cut could leave half of a value, which no longer looks like one.
    return cut(row.hide(text[: 2 * _LONGEST_TEXT]), _LONGEST_TEXT)


def _value(row: Row, value: Json) -> str:
    return cut(row.hide(_compact(value)[: 2 * _LONGEST_VALUE]), _LONGEST_VALUE)


def _filled(**fields: Json) -> dict[str, Json]:
    return {key: value for key, value in fields.items() if value}
