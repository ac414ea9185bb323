"""JUnit XML: one test for each case. What was not judged is an error, never a pass."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from evalbot.report.rows import Grid, Row, reasons
from evalbot.report.words import note_text
from evalbot.text import cut
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.notes import caveats
from evalbot.verdict.summary import RunSummary

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ELEMENTS = {
    "failed": "failure",
    "not_evaluated": "error",
    "not_graded": "error",
    "uncounted": "skipped",
}


@dataclass(frozen=True, slots=True)
class _Test:
    name: str
    element: str | None
    """`None` is a pass."""
    kind: str = ""
    reasons: Sequence[str] = ()
    seconds: float = 0
    file: str = ""


def junit(subject: ComparedRuns | RunSummary, grid: Grid) -> bytes:
    config = grid.result.suite.config
    suite = _text(f"evalbot.{config.name}" if config.name else "evalbot")
    tests = [*(_case(row, grid) for row in grid.rows), *_beside_cases(subject, grid)]
    counts = Counter(test.element for test in tests)
    totals = (
        f'name="{suite}" tests="{len(tests)}" failures="{counts["failure"]}" '
        f'errors="{counts["error"]}" time="{sum(test.seconds for test in tests):.3f}"'
    )
    date = f"{grid.result.date:%Y-%m-%dT%H:%M:%S}"
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<testsuites {totals}>",
        f'<testsuite {totals} skipped="{counts["skipped"]}" timestamp="{date}">',
        *(_element(test, suite) for test in tests),
        "</testsuite>\n</testsuites>\n",
    ]
    return "\n".join(lines).encode()


def _case(row: Row, grid: Grid) -> _Test:
    standing = row.standing
    seconds = sum(trial.trace.seconds for trial in row.head.planned)
    if standing == "resolved":
        return _Test(row.case.id, None, seconds=seconds, file=row.case.file)
    kind = row.critical[0].kind if row.critical else standing
    why = reasons(row) or [grid.say(f"page.{standing}")]
    return _Test(row.case.id, _ELEMENTS[standing], kind, why, seconds, row.case.file)


def _beside_cases(subject: ComparedRuns | RunSummary, grid: Grid) -> Iterator[_Test]:
    """Whatever else keeps a run from being green."""
    say, summary = grid.say, grid.summary
    if isinstance(subject, RunSummary):
        notes, held_out = list(caveats(subject.result, subject.outcomes)), 0
    else:
        comparison = subject.comparison
        notes, held_out = comparison.notes, sum(each.blocks for each in comparison.held_out)
        if broken := [each.note for each in comparison.violations if not each.accepted]:
            yield _Test("(gate)", "failure", "gate", [note_text(say, each) for each in broken])
    if obstacles := [note_text(say, each) for each in notes if each.effect == "incomplete"]:
        yield _Test("(run)", "error", "incomplete", obstacles)
    if summary.holdout_gaps:
        why = say("comment.holdout_gaps", n=summary.holdout_gaps)
        yield _Test("(holdout)", "error", "not_evaluated", [why])
    elif figures := summary.holdout:
        rate, critical = figures.resolution, max(figures.critical.seen, held_out)
        why = say("comment.holdout", n=figures.critical.of, critical=critical, resolved=rate)
        failed = critical or rate.passed < rate.of
        yield _Test("(holdout)", "failure" if failed else None, "failed", [why])


def _element(test: _Test, suite: str) -> str:
    file = f' file="{_text(test.file)}"' if test.file else ""
    start = f'<testcase classname="{suite}" name="{_text(test.name)}"{file}'
    start += f' time="{test.seconds:.3f}"'
    if test.element is None:
        return f"{start}/>"
    message, body = _text(cut(test.reasons[0], 300)), _text("\n".join(test.reasons))
    inner = f'<{test.element} type="{_text(test.kind)}" message="{message}">{body}</{test.element}>'
    return f"{start}>{inner}</testcase>"


def _text(text: str) -> str:
    """XML has no way at all to write most control characters."""
    return escape(_NOT_XML.sub("\ufffd", text))
