"""Arguments in, exit status out."""

import csv
import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from evalbot.cli.options import DEFAULT_CONFIG, speak_as
from evalbot.console import log, logging_to_stderr
from evalbot.errors import EvalbotError
from evalbot.formats import limits
from evalbot.messages import os_reason, say
from evalbot.resources import __version__

# Each command is a function or a group of that name, in a module of this package.
COMMANDS = {
    "demo": "demo",
    "init": "init",
    "doctor": "doctor",
    "run": "evaluate",
    "check": "evaluate",
    "show": "show",
    "compare": "evaluate",
    "merge": "evaluate",
    "variants": "variants",
    "add": "add",
    "lint": "lint",
    "mutate": "mutate",
    "try": "trying",
    "schema": "schema",
    "label": "calibration",
    "calibrate": "calibration",
    "report": "report",
    "archive": "archive",
    "history": "archive",
    "action": "evaluate",
}


def main() -> None:
    # Nearly all that a run allocates lives until its end, so collecting often only costs time.
    gc.set_threshold(100_000, 20, 100)
    # A console that cannot show an emoji must not lose the report.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    # Where click is installed, httpx would import its own command line, with rich and pygments.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    csv.field_size_limit(limits.FILE_MB * 2**20)
    try:
        with logging_to_stderr():
            _app(sys.argv[1:2])(prog_name="evalbot")
    except EvalbotError as error:
        log(str(error))
        sys.exit(error.status)
    except OSError as error:
        log(say("workspace.refused", file=error.filename or "evalbot", reason=os_reason(error)))
        sys.exit(3)
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(3)  # Python's own 1 would read as "blocked by the gate"
    finally:
        gc.freeze()  # or the interpreter would walk every object once more as it exits


def _app(asked: list[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    # Importing only the command that was asked for keeps start-up short.
    for name in [name for name in asked if name in COMMANDS] or COMMANDS:
        command = getattr(import_module(f"evalbot.cli.{COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"evalbot {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Judge a change to a chatbot against an annotated suite."""
    speak_as(DEFAULT_CONFIG)  # for the commands that take no `--config`
