"""`evalbot lint`."""

import datetime
import json

import typer

from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.console import log, print_report
from evalbot.lint.health import examine
from evalbot.report.lint import lint_blocks, lint_json
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.suite.load import load_suite


def lint(config: ConfigOption = DEFAULT_CONFIG, format: FormatOption = Format.text) -> None:
    """Check the suite's own health, with no call to the bot."""
    suite = load_suite(config)
    for warning in suite.warnings:
        log(warning)
    say = suite.config.translator
    health = examine(suite, datetime.date.today(), say)
    if format is Format.json:
        print_report(json.dumps(lint_json(health, config.parent, say), indent=2))
    else:
        render = markdown if format is Format.markdown else terminal
        print_report(render(lint_blocks(health, config.parent, say)))
    raise typer.Exit(1 if health.faults else 0)
