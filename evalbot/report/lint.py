"""A suite's health, as `evalbot lint` prints it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from evalbot.formats.text import display_path
from evalbot.lint.coverage import Coverage
from evalbot.lint.diagnostics import Diagnostic
from evalbot.lint.health import Health
from evalbot.messages import Translator
from evalbot.report.document import Block, Heading, Items, Paragraph
from evalbot.values import Json

MOST_SECTIONS = 20


def lint_blocks(health: Health, folder: Path, say: Translator) -> Iterator[Block]:
    title = "lint.unhealthy" if health.faults else "lint.healthy"
    sign = "❌" if health.faults else "✅"
    yield Heading(f"{sign} {say(title, n=len(health.faults), cases=health.cases)}", level=2)
    for name, diagnostics in (("faults", health.faults), ("advice", health.advice)):
        if diagnostics:
            yield Heading(say(f"lint.{name}"))
            yield Items([[_line(diagnostic, folder, say)] for diagnostic in diagnostics])
    yield from _coverage(health.coverage, folder, say)


def _line(diagnostic: Diagnostic, folder: Path, say: Translator) -> str:
    case = diagnostic.case
    place = ":".join(str(part) for part in (display_path(folder / case.file), case.line) if part)
    return f"{place} `{case.id}` — {_message(diagnostic, say)}"


def _message(diagnostic: Diagnostic, say: Translator) -> str:
    return say(f"lint.{diagnostic.kind}", **diagnostic.values)


def _coverage(coverage: Coverage, folder: Path, say: Translator) -> Iterator[Block]:
    criteria = [(say.name("criterion", name), n) for name, n in coverage.criteria.items()]
    situations = [(say(f"lint.{name}"), n) for name, n in coverage.situations.items()]
    lines = [
        say("lint.by_criterion", counts=_counts(criteria)),
        say("lint.by_situation", counts=_counts(situations)),
    ]
    if coverage.sections:
        covered = coverage.sections - len(coverage.uncovered)
        lines.append(say("lint.by_section", n=covered, of=coverage.sections))
    yield Heading(say("lint.coverage"))
    yield Items([[line] for line in lines])
    if coverage.uncovered:
        listed, rest = coverage.uncovered[:MOST_SECTIONS], coverage.uncovered[MOST_SECTIONS:]
        yield Heading(say("lint.uncovered"))
        yield Items(
            [[f"{display_path(folder / each.path)}:{each.line} {each.label}"] for each in listed]
        )
        if rest:
            yield Paragraph([say("lint.more", n=len(rest))])


def _counts(counts: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{name.lower()} {n}" for name, n in counts)


def lint_json(health: Health, folder: Path, say: Translator) -> Json:
    def entry(diagnostic: Diagnostic) -> Json:
        return {
            "kind": diagnostic.kind,
            "case": diagnostic.case.id,
            "file": display_path(folder / diagnostic.case.file),
            "line": diagnostic.case.line,
            "message": _message(diagnostic, say),
        }

    coverage = health.coverage
    return {
        "cases": health.cases,
        "faults": [entry(diagnostic) for diagnostic in health.faults],
        "advice": [entry(diagnostic) for diagnostic in health.advice],
        "coverage": {
            "criteria": coverage.criteria,
            "situations": coverage.situations,
            "sections": coverage.sections,
            "uncovered": [section.source for section in coverage.uncovered],
        },
    }
