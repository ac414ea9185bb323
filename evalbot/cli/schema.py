"""`evalbot schema`."""

import json
from typing import Annotated

import typer

from evalbot.archive.store import write_atomically
from evalbot.cli.options import OutOption
from evalbot.console import log, print_report
from evalbot.messages import say
from evalbot.suite.schema import FILES, Subject, json_schema


def schema(
    subject: Annotated[
        Subject | None, typer.Argument(help="Which one. By default `config`, or both with --out.")
    ] = None,
    out: OutOption = None,
) -> None:
    """Print a JSON Schema, which gives an editor completion and checks."""
    if out is None:
        print_report(_text(subject or "config"))
        return
    out.mkdir(parents=True, exist_ok=True)
    for each in [subject] if subject else FILES:
        write_atomically(out / FILES[each], f"{_text(each)}\n".encode())
        log(say("init.wrote", file=out / FILES[each]))


def _text(subject: Subject) -> str:
    return json.dumps(json_schema(subject), ensure_ascii=False, indent=2)
