"""`evalbot try`."""

import json
import sys
from typing import Annotated

import typer

from evalbot.api import try_replies
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, fenced
from evalbot.console import print_report
from evalbot.formats.text import decode
from evalbot.messages import Translator, say
from evalbot.report.data import case_data
from evalbot.report.view import kind_name
from evalbot.suite.load import load_suite
from evalbot.verdict.cases import CaseResult

_SIGNS = {True: "✓", False: "✗", None: "?"}


def try_(
    case: Annotated[str, typer.Argument(help="The id of a case.")],
    reply: Annotated[
        list[str],
        typer.Argument(help="Text, the bot's JSON, or - for standard input. One, or one a turn."),
    ],
    config: ConfigOption = DEFAULT_CONFIG,
    format: FormatOption = Format.text,
) -> None:
    """Grade a reply at once, with no bot."""
    suite = load_suite(config)
    replies = [_piped() if each == "-" else each for each in reply]
    result, assumptions = try_replies(suite, config, case, replies)
    assumed = [say(f"label.assumed_{each}") for each in assumptions]
    if format is Format.json:
        data = {"id": case, **case_data(result), "assumed": assumed}
        data["reasons"] = {name: each.reason for name, each in result.grades.items()}
        data["alarms"] = [{"kind": e.kind, "reason": e.reason} for e in result.critical]
        print_report(json.dumps(data, indent=2))
    else:
        print_report(
            fenced("\n".join([*_lines(result, suite.config.translator), *assumed]), format)
        )
    raise typer.Exit(0 if result.resolved else 1)


globals()["try"] = try_  # a command is found by its name, which here is a keyword


def _piped() -> str:
    return decode(sys.stdin.buffer.read(), say("label.stdin")).strip()


def _lines(result: CaseResult, say: Translator) -> list[str]:
    lines = [say("label.resolved" if result.resolved else "label.unresolved")]
    for name, each in result.grades.items():
        line = say("label.reason", name=say.name("criterion", name), reason=each.reason)
        lines.append(f"  {_SIGNS[each.passed]} {line}")
    for error in result.critical:
        lines.append(
            "  ! " + say("label.critical", kind=kind_name(say, error), reason=error.reason)
        )
    return lines
