"""evalbot label"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import read_result, write_atomically
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption
from evalbot.console import tell
from evalbot.errors import BadInput, Problem
from evalbot.grading.vote import standings
from evalbot.judge import sheet
from evalbot.judge.candidates import candidates, to_label
from evalbot.judge.dialogue import interview
from evalbot.judge.labels import Item, Label, Labelled, by_item, read_labels, with_labels
from evalbot.messages import Say
from evalbot.suite.judge import LABELS
from evalbot.suite.load import load_suite
from evalbot.suite.text import shown

_NO_QUESTION = Problem(
    "No case has a question for the judge.", "Add `judge:` under a criterion of a case."
)


def label(
    result: Annotated[Path, typer.Argument(help="A result folder, file or artifact zip.")],
    config: ConfigOption = DEFAULT_CONFIG,
    by: Annotated[str, typer.Option(help="Who is labelling. By default, git's user.name.")] = "",
    export: Annotated[
        Path | None, typer.Option(help="Write the replies to an .xlsx, .csv or .tsv file instead.")
    ] = None,
    import_: Annotated[
        Path | None, typer.Option("--import", help="Read the answers back from such a file.")
    ] = None,
    arbitrate: Annotated[
        bool, typer.Option("--arbitrate", help="Go over the replies on which people differ.")
    ] = False,
    holdout: Annotated[bool, typer.Option("--holdout", help="Include held-out cases.")] = False,
) -> None:
    """Answer the judge's questions yourself, so that it can be compared with people."""
    if export and import_:
        raise BadInput(Problem("--export and --import cannot be used together."))
    suite = load_suite(config, check_sources=False)
    say, asked = Say(suite.config.language), standings(suite)
    if not asked:
        raise BadInput(_NO_QUESTION)
    path = config.parent / (suite.config.judge.labels if suite.config.judge else LABELS)
    hidden = set() if holdout or import_ else {case.id for case in suite.cases if case.holdout}
    labelled = by_item(
        each for each in read_labels(path) if each.question in asked and each.case not in hidden
    )
    items = candidates(read_result(result), suite, holdout=holdout or bool(import_))
    if not (items or labelled):
        cause = "This result holds no reply to the cases that have questions for the judge."
        fix = "Run `evalbot run` again" + (", or pass --holdout." if hidden else ".")
        raise BadInput(Problem(cause, fix, shown(result)))
    disputes = {key: each for key, each in labelled.items() if arbitrate and each.answer is None}
    # A spreadsheet is often filled by someone other than who runs the command.
    name = by.strip() or ("" if export or import_ else _git_name(config.parent))
    queue = (
        [each.item for each in disputes.values()] if arbitrate else to_label(items, labelled, name)
    )

    if import_:
        known = {item.id: item for item in items} | {k: each.item for k, each in labelled.items()}
        added = _save(path, _unsaved(sheet.read_back(import_, known, name), labelled))
    elif not queue:
        tell(say("label.no_dispute" if arbitrate else "label.nothing_left"))
        return
    elif export:
        write_atomically(export, sheet.export(queue, export, name, say))
        tell(say("label.exported", n=len(queue), file=shown(export), result=shown(result)))
        return
    else:
        added = _in_terminal(queue, name, disputes, path, say)
    _sum_up(added, path, say)


def _in_terminal(
    queue: list[Item], name: str, disputes: dict[str, Labelled], path: Path, say: Say
) -> int:
    if not name:
        raise BadInput(Problem("A label needs a name.", "Pass --by NAME."))
    tell(say("label.start", name=name, file=shown(path)))
    added = sum(_save(path, [each]) for each in interview(queue, name, say, disputes))
    if not added and not sys.stdin.isatty():
        tell(say("label.no_terminal"))
    return added


def _unsaved(labels: list[Label], labelled: dict[str, Labelled]) -> list[Label]:
    def is_saved(new: Label) -> bool:
        old = labelled[new.id].of(new.by) if new.id in labelled else None
        return bool(old and (old.answer, old.reason or "") == (new.answer, new.reason))

    return [each for each in labels if not is_saved(each)]


def _save(path: Path, labels: Sequence[Label]) -> int:
    if labels:
        write_atomically(path, with_labels(path, labels))
    return len(labels)


def _sum_up(added: int, path: Path, say: Say) -> None:
    labelled = by_item(read_labels(path)).values()
    settled = {each.item.reply_id for each in labelled if each.answer is not None}
    tell(say("label.saved", n=added, file=shown(path), replies=len(settled)))
    if disputed := [each.item.case for each in labelled if each.answer is None]:
        tell(say("label.disputed", n=len(disputed), cases=", ".join(dict.fromkeys(disputed))))


def _git_name(folder: Path) -> str:
    try:
        done = subprocess.run(["git", "config", "user.name"], cwd=folder, capture_output=True)
    except OSError:
        return ""
    return done.stdout.decode(errors="replace").strip()
