"""`report.html`: the comment's own sections, the edit under test, and every case."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import get_args

from evalbot.grading.grades import Flaw
from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.details import case_details
from evalbot.report.document import DETAIL_LEVELS, Heading
from evalbot.report.html import Html, framed
from evalbot.report.rows import Grid
from evalbot.report.sections import sections_of
from evalbot.report.view import (
    ReportContext,
    Subject,
    criterion_name,
)
from evalbot.result import Result
from evalbot.suite.suite import Suite
from evalbot.text import cut
from evalbot.values import Json
from evalbot.verdict.comparison import ComparedRuns

_LONGEST = 200_000
"""Characters of one run of changed lines."""


@dataclass(frozen=True)
class Piece:
    """Some lines that stayed, or else what replaced what."""

    line: int
    same: str = ""
    old: str | None = None
    new: str | None = None


@dataclass(frozen=True)
class Edit:
    path: str
    hunks: list[list[Piece]]
    removed: int
    added: int


def edits(before: Suite, after: Suite, leaked: Iterable[str]) -> Iterator[Edit]:
    """A prompt may well hold what a case marks as private, such as a discount code."""
    private = (value for case in (*before.cases, *after.cases) for value in case.private)
    hidden = {*private, *leaked}
    old, new = before.prompts | before.knowledge, after.prompts | after.knowledge
    for path in new | old:
        if old.get(path) != new.get(path):
            was, now = (mask(side.get(path, ""), hidden).splitlines() for side in (old, new))
            yield _edit(path, was, now)


def _edit(path: str, old: list[str], new: list[str]) -> Edit:
    def text(lines: list[str]) -> str | None:
        return cut("\n".join(lines), _LONGEST) if lines else None

    hunks, removed, added = [], 0, 0
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(2):
        pieces = []
        for change, a, b, c, d in group:
            if change == "equal":
                pieces.append(Piece(c + 1, same=text(new[c:d]) or ""))
            else:
                pieces.append(Piece(c + 1, old=text(old[a:b]), new=text(new[c:d])))
                removed, added = removed + b - a, added + d - c
        hunks.append(pieces)
    return Edit(path, hunks, removed, added)


_DATA = b"<!--cases-->"
_WORDS = """
    all lost gained critical unstable failed unjudged resolved passed not_graded not_evaluated
    uncounted not_applicable new masked known fixed seen case result critical_errors every_tag
    search shown no_match show_more close previous next as_written trial trials extra no_answer
    empty_reply returned sources state refused escalated category advisory grades
    context reference rule was no_such_case
""".split()  # noqa: SIM905

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def page(subject: Subject, grid: Grid, context: ReportContext) -> bytes:
    view, say, html = grid.view, grid.view.say, Html({row.case.id for row in grid.rows})
    sections = sections_of(subject, context, DETAIL_LEVELS[0])
    # A comment flows, while a card needs a heading.
    criteria = sections.criteria and [Heading(say("page.criteria")), *sections.criteria]
    cards = [("whole", sections.critical_errors), ("half", criteria), ("half", sections.cases)]
    cards += [("half", sections.notes), ("whole", sections.costs)]
    hidden = (value for row in grid.rows for value in row.hidden)
    column = say(f"comment.column_{context.subject if view.comparison else 'run'}")
    frame = framed(
        "report.html",
        "report.js",
        language=say.language,
        title=sections.headline[0].text,
        word=grid.words(),
        mood=_mood(subject),
        facts=list(_facts(view.head, say)),
        verdict=html.blocks([*sections.headline, *sections.reading]),
        sections=[(width, html.blocks(blocks)) for width, blocks in cards if blocks],
        edits=list(edits(view.base.suite, view.head.suite, hidden)) if view.base else [],
        footer=html.blocks(sections.footer),
        version=view.head.tool_version,
    )
    # The cases are most of the page: they are encoded one by one, and never go through Jinja.
    lines = [_line(_legend(grid, column)), *(_line(case_details(row)) for row in grid.rows)]
    before, _, after = frame.rpartition(_DATA)
    return b"".join([before, b"[", b",\n".join(lines), b"]", after])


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


def _legend(grid: Grid, column: str) -> Json:
    say = grid.view.say
    names = {*grid.criteria, *grid.view.summary.advice}
    words = {name: say(f"page.{name}") for name in _WORDS}
    words |= {flaw: say(f"page.flaw_{flaw}") for flaw in get_args(Flaw)}
    return {
        "words": words | {"head": column, "why": say("page.why"), "log": say("comment.log")},
        "criteria": grid.criteria,
        "names": sorted((name, criterion_name(say, name)) for name in names),
        "compared": grid.compared,
    }


def _line(data: Json) -> bytes:
    """With no `<`, nothing inside can end the element that holds it."""
    return _encode(data).replace("<", "\\u003c").encode(errors="replace")
