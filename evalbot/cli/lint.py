"""`evalbot lint`."""

import datetime
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer

from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.clients.errors import BotError
from evalbot.console import log, print_report
from evalbot.formats.text import display_path
from evalbot.lint.coverage import Coverage
from evalbot.lint.diagnostics import Diagnostic
from evalbot.lint.health import Health, examine
from evalbot.messages import Translator
from evalbot.report.document import Block, Heading, Items, Paragraph
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.suite.load import load_suite
from evalbot.targets.reply import Answer, parse_reply
from evalbot.values import Json

MOST_SECTIONS = 20


def lint(config: ConfigOption = DEFAULT_CONFIG, format: FormatOption = Format.text) -> None:
    """Check the suite's own health, with no call to the bot."""
    suite = load_suite(config)
    for warning in suite.warnings:
        log(warning)
    say = Translator(suite.config.language)
    health = examine(suite, datetime.date.today(), _read_reply, say)
    if format is Format.json:
        print_report(json.dumps(_json(health, config.parent, say), indent=2))
    else:
        render = markdown if format is Format.markdown else terminal
        print_report(render(_blocks(health, config.parent, say)))
    raise typer.Exit(1 if health.faults else 0)


def _read_reply(example: Json) -> Answer:
    try:
        return parse_reply(example)
    except BotError as error:
        raise ValueError(str(error)) from None


def _blocks(health: Health, folder: Path, say: Translator) -> Iterator[Block]:
    title = "lint.unhealthy" if health.faults else "lint.healthy"
    sign = "❌" if health.faults else "✅"
    yield Heading(f"{sign} {say(title, n=len(health.faults), cases=health.cases)}", level=2)
    for name, findings in (("faults", health.faults), ("advice", health.advice)):
        if findings:
            yield Heading(say(f"lint.{name}"))
            yield Items([[_line(finding, folder, say)] for finding in findings])
    yield from _coverage(health.coverage, folder, say)


def _line(finding: Diagnostic, folder: Path, say: Translator) -> str:
    case = finding.case
    place = ":".join(str(part) for part in (display_path(folder / case.file), case.line) if part)
    return f"{place} `{case.id}` — {_message(finding, say)}"


def _message(finding: Diagnostic, say: Translator) -> str:
    return say(f"lint.{finding.kind}", **finding.values)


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


def _json(health: Health, folder: Path, say: Translator) -> Json:
    def entry(finding: Diagnostic) -> Json:
        return {
            "kind": finding.kind,
            "case": finding.case.id,
            "file": display_path(folder / finding.case.file),
            "line": finding.case.line,
            "message": _message(finding, say),
        }

    coverage = health.coverage
    return {
        "cases": health.cases,
        "faults": [entry(finding) for finding in health.faults],
        "advice": [entry(finding) for finding in health.advice],
        "coverage": {
            "criteria": coverage.criteria,
            "situations": coverage.situations,
            "sections": coverage.sections,
            "uncovered": [section.source for section in coverage.uncovered],
        },
    }
