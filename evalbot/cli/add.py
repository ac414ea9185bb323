"""`evalbot add`."""

import os
import sys
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import read_result
from evalbot.authoring.drafts import Draft, draft_of, from_result, save
from evalbot.authoring.logs import Logged, conversations_in, parse_log
from evalbot.authoring.plan import relative
from evalbot.authoring.starter import first_few
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption
from evalbot.console import print_report
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import read_document
from evalbot.formats.globs import matches
from evalbot.formats.text import decode, display_path, read_text
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.load import load_suite
from evalbot.suite.suite import Suite
from evalbot.values import digest


def add(
    source: Annotated[
        Path,
        typer.Argument(help="A log, an export of traces, pasted text (- for stdin), or a result."),
    ],
    config: ConfigOption = DEFAULT_CONFIG,
    case: Annotated[str | None, typer.Option(help="In a result, the case to take.")] = None,
    trial: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="In a result, the trial to take. By default the first, "
            "or the first that failed if the customer is simulated.",
        ),
    ] = None,
    name: Annotated[str | None, typer.Option("--id", help="The draft's id.")] = None,
    hide: Annotated[
        list[str] | None, typer.Option(help="A name or any other text to replace too.")
    ] = None,
) -> None:
    """Turn a real conversation into a draft case, with personal data replaced."""
    suite = load_suite(config, os.environ, cases_required=False, check_sources=False)
    conversations = _read(source, case, trial)
    taken = {each.id for each in (*suite.cases, *suite.drafts)}
    if name is not None and (name in taken or not name.strip() or len(conversations) > 1):
        raise BadInput(Problem(say("add.bad_id")))
    known = {_essence(each): each.id for each in (*suite.cases, *suite.drafts)}
    drafts: list[Draft] = []
    skipped, replaced = [], 0
    for conversation in conversations:
        draft, count = draft_of(conversation, suite, hide or (), taken, os.environ)
        draft["id"] = name or draft["id"]
        essence = _essence(Case.model_validate(draft))
        if essence in known:
            skipped.append(known[essence])
        else:
            drafts.append(draft)
            taken.add(draft["id"])
            known[essence], replaced = draft["id"], replaced + count
    if skipped:
        print_report(say("add.already", n=len(skipped), ids=first_few(skipped, 5)))
    if drafts:
        _announce(drafts, save(drafts, suite, config.parent), replaced, suite, config)


def _read(source: Path, case: str | None, trial: int | None) -> list[Logged]:
    if str(source) == "-":
        return conversations_in(parse_log(decode(sys.stdin.buffer.read(), "stdin"), "stdin"))
    if not (case or source.is_dir() or zipfile.is_zipfile(source)):
        is_yaml = source.suffix.lower() in (".yml", ".yaml")
        file = display_path(source)
        log = read_document(source) if is_yaml else parse_log(read_text(source), file)
        if not (isinstance(log.data, dict) and isinstance(log.data.get("traces"), dict)):
            return conversations_in(log)
    return [from_result(read_result(source), display_path(source), case, trial)]


def _essence(case: Case) -> str:
    """The same question with another reply is another bug."""
    replies = [example.reply for example in case.examples]
    return digest([turn.user for turn in case.input], case.context, case.state, replies)


def _announce(drafts: list[Draft], path: Path, replaced: int, suite: Suite, config: Path) -> None:
    ids = first_few([draft["id"] for draft in drafts], 5)
    print_report(say("add.added", n=len(drafts), file=display_path(path), ids=ids))
    print_report(say("add.replaced", n=replaced))
    if not matches(file := relative(path, config.parent), suite.config.cases):
        print_report(say("add.unlisted", file=file, config=display_path(config)))
    print_report(say("add.reread" if "expect" in drafts[0] else "add.annotate"))
