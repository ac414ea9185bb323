"""JUnit XML: one test for each case. What was not judged is an error, never a pass."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from evalbot.report.rows import Grid, Row, reasons
from evalbot.report.view import Subject, View, note_text
from evalbot.text import cut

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


def junit(subject: Subject, grid: Grid) -> bytes:
    head = grid.view.head
    name = f"evalbot.{head.suite.config.name}" if head.suite.config.name else "evalbot"
    tests = [*(_case(row, grid) for row in grid.rows), *_beside_cases(grid.view)]
    counts = Counter(test.element for test in tests)
    totals = {"name": name, "tests": str(len(tests)), "failures": str(counts["failure"])}
    totals |= {"errors": str(counts["error"]), "time": f"{sum(t.seconds for t in tests):.3f}"}
    root = ElementTree.Element("testsuites", totals)
    skipped, date = str(counts["skipped"]), f"{head.date:%Y-%m-%dT%H:%M:%S}"
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped=skipped, timestamp=date)
    for test in tests:
        names = {"classname": name, "name": test.name} | ({"file": test.file} if test.file else {})
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{test.seconds:.3f}")
        if test.element:
            message = cut(test.reasons[0], 300)
            why = ElementTree.SubElement(case, test.element, type=test.kind, message=message)
            why.text = "\n".join(test.reasons)
    ElementTree.indent(root)
    # XML has no way at all to write most control characters, and ElementTree lets them through.
    text = _NOT_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _case(row: Row, grid: Grid) -> _Test:
    standing = row.standing
    seconds = sum(trial.trace.seconds for trial in row.head.planned)
    if standing == "resolved":
        return _Test(row.case.id, None, seconds=seconds, file=row.case.file)
    kind = row.critical[0].kind if row.critical else standing
    why = reasons(row) or [grid.view.say(f"page.{standing}")]
    return _Test(row.case.id, _ELEMENTS[standing], kind, why, seconds, row.case.file)


def _beside_cases(view: View) -> Iterator[_Test]:
    """Whatever else keeps a run from being green."""
    say, summary, held_out = view.say, view.summary, 0
    if comparison := view.comparison:
        held_out = sum(each.blocks for each in comparison.held_out)
        if broken := [each.note for each in comparison.violations if not each.accepted]:
            yield _Test("(gate)", "failure", "gate", [note_text(say, each) for each in broken])
    if obstacles := [note_text(say, each) for each in view.notes if each.effect == "incomplete"]:
        yield _Test("(run)", "error", "incomplete", obstacles)
    if summary.holdout_gaps:
        why = say("comment.holdout_gaps", n=summary.holdout_gaps)
        yield _Test("(holdout)", "error", "not_evaluated", [why])
    elif figures := summary.holdout:
        rate, critical = figures.resolution, max(figures.critical.seen, held_out)
        why = say("comment.holdout", n=figures.critical.of, critical=critical, resolved=rate)
        failed = critical or rate.passed < rate.of
        yield _Test("(holdout)", "failure" if failed else None, "failed", [why])
