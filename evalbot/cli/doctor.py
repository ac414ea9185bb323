"""`evalbot doctor`."""

import os
import shlex
from typing import Annotated

import typer

from evalbot.authoring.checkup import checkup
from evalbot.authoring.survey import survey
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption
from evalbot.console import log, print_report
from evalbot.errors import CannotEvaluate
from evalbot.foreground import in_foreground
from evalbot.grading.hiding import Hider
from evalbot.messages import Language, say, speak
from evalbot.report.document import Paragraph
from evalbot.report.terminal import terminal
from evalbot.running.budget import Spending
from evalbot.suite.case import Case
from evalbot.version import read_version


def doctor(
    config: ConfigOption = DEFAULT_CONFIG,
    language: Annotated[
        Language | None, typer.Option(help="By default, that of the configuration.")
    ] = None,
) -> None:
    """Send the bot one greeting, and say what can be graded and what is missing."""
    speak(language or say.language)
    version = read_version(config, environ=os.environ)
    suite = version.suite
    for warning in suite.warnings:
        log(warning)
    greeting = Case.model_validate(
        {"id": "doctor", "input": say("doctor.greeting"), "repeat": False}
    )
    case = suite.cases[0] if suite.config.target.replayed else greeting
    with in_foreground(
        suite.config,
        version.folder,
        main=False,
        commit=version.origin.commit,
        working_folder=None,
        environ=version.environ,
        knowledge=suite.knowledge,
        spending=Spending(suite.config.budget, suite.config.prices),
        on_trace=None,
        hider=Hider(suite, version.environ),
    ) as runner:
        trace = next(iter(runner.run([(case, 1)]).get(case.request, ())), None)
    found = survey(version.folder, os.environ)
    blocks = list(checkup(version, found, trace, runner.stopped))
    answered = trace is not None and not trace.error
    if answered:
        command = ["evalbot", "check", "--base", found.base] if found.base else ["evalbot", "run"]
        command += ["-c", str(config)] if config != DEFAULT_CONFIG else []
        blocks.append(Paragraph([say("init.next", command=shlex.join(command))]))
    print_report(terminal(blocks))
    raise typer.Exit(0 if answered else CannotEvaluate.status)
