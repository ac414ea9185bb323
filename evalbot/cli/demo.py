"""`evalbot demo`."""

import os
import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from evalbot import workspace
from evalbot.authoring.demo_shop import EDITS, PROMPT, build_shop, own_environment
from evalbot.cli.evaluate import deliver
from evalbot.cli.options import Format, FormatOption, OpenOption, OutOption, page_folder
from evalbot.console import log
from evalbot.errors import BadInput, Problem
from evalbot.foreground import in_foreground
from evalbot.messages import Language, say, speak
from evalbot.pipeline import PriorResults, review
from evalbot.report.comment import ReportContext
from evalbot.version import read_version

BLOCKED = 1


def demo(
    language: Annotated[
        Language | None, typer.Option(help="By default that of evalbot.yml, or else English.")
    ] = None,
    format: FormatOption = Format.text,
    out: OutOption = None,
    keep: Annotated[
        Path | None, typer.Option(help="A new folder in which to leave the shop, to play with.")
    ] = None,
    open_page: OpenOption = False,
) -> None:
    """Judge a well-meant prompt edit to a small shop's bot, offline."""
    speak(language or say.language)
    if keep and keep.exists() and (keep.is_file() or any(keep.iterdir())):
        raise BadInput(Problem(say("demo.exists"), say("demo.exists_fix"), str(keep)))
    edits = "".join(f"\n  - {old}\n  + {new}" for old, new in EDITS.items())
    log(f"{say('demo.opening', prompt=PROMPT)}\n{edits}\n")
    out = page_folder(out, open_page, "demo")
    with (
        tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch,
        workspace.result_folder(out, Path()) if out else nullcontext() as folder,
    ):
        environ = own_environment(os.environ, Path(scratch))
        config = build_shop(keep or Path(scratch, "shop"), say.language, environ)
        with workspace.against(read_version(config, environ=environ), config, "main") as versions:
            judged = review(*versions, PriorResults(), connect=in_foreground)
        status = deliver(judged, ReportContext(subject="pull_request"), folder, format, open_page)
    if status != BLOCKED:
        raise typer.Exit(status)
    # The block is what the demo came to show.
    log(f"\n{say('demo.kept', folder=keep) if keep else say('demo.closing')}")
