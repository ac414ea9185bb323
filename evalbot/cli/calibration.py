"""`evalbot label` and `evalbot calibrate`."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import read_result, write_atomically
from evalbot.calibration import labelling
from evalbot.calibration.candidates import candidates, to_label
from evalbot.calibration.labelling import interview
from evalbot.calibration.labels import Item, Label, Labelled, by_item, read_labels, with_labels
from evalbot.calibration.report import CalibrationReport
from evalbot.calibration.run import examine, prepare, record_text
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.console import log, print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.text import display_path
from evalbot.grading.trust import judge_statuses
from evalbot.messages import Translator
from evalbot.suite.judge import LABELS
from evalbot.suite.load import load_suite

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
    say, asked = Translator(suite.config.language), judge_statuses(suite)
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
        raise BadInput(Problem(cause, fix, display_path(result)))
    disputes = {key: each for key, each in labelled.items() if arbitrate and each.answer is None}
    # A spreadsheet is often filled by someone other than who runs the command.
    name = by.strip() or ("" if export or import_ else _git_name(config.parent))
    queue = (
        [each.item for each in disputes.values()] if arbitrate else to_label(items, labelled, name)
    )

    if import_:
        known = {item.id: item for item in items} | {k: each.item for k, each in labelled.items()}
        added = _save(path, _unsaved(labelling.read_back(import_, known, name), labelled))
    elif not queue:
        log(say("label.no_dispute" if arbitrate else "label.nothing_left"))
        return
    elif export:
        write_atomically(export, labelling.export(queue, export, name, say))
        log(
            say(
                "label.exported",
                n=len(queue),
                file=display_path(export),
                result=display_path(result),
            )
        )
        return
    else:
        added = _in_terminal(queue, name, disputes, path, say)
    _sum_up(added, path, say)


def _in_terminal(
    queue: list[Item], name: str, disputes: dict[str, Labelled], path: Path, say: Translator
) -> int:
    if not name:
        raise BadInput(Problem("A label needs a name.", "Pass --by NAME."))
    log(say("label.start", name=name, file=display_path(path)))
    added = sum(_save(path, [each]) for each in interview(queue, name, say, disputes))
    if not added and not sys.stdin.isatty():
        log(say("label.no_terminal"))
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


def _sum_up(added: int, path: Path, say: Translator) -> None:
    labelled = by_item(read_labels(path)).values()
    settled = {each.item.reply_id for each in labelled if each.answer is not None}
    log(say("label.saved", n=added, file=display_path(path), replies=len(settled)))
    if disputed := [each.item.case for each in labelled if each.answer is None]:
        log(say("label.disputed", n=len(disputed), cases=", ".join(dict.fromkeys(disputed))))


def _git_name(folder: Path) -> str:
    try:
        done = subprocess.run(["git", "config", "user.name"], cwd=folder, capture_output=True)
    except OSError:
        return ""
    return done.stdout.decode(errors="replace").strip()


def calibrate(config: ConfigOption = DEFAULT_CONFIG, format: FormatOption = Format.text) -> None:
    """Compare the judge with people's labels, and write the record that lets it count."""
    suite = load_suite(config, check_sources=False)
    judge, folder, say = suite.config.judge, config.parent, Translator(suite.config.language)
    if judge is None:
        fix = "Add `judge`, with its `type` and `model`."
        raise BadInput(Problem("No judge is configured.", fix, display_path(config)))
    exam = prepare(suite, read_labels(folder / judge.labels))
    if not exam.problems:
        cause = "No reply has a settled label for the questions that the cases ask."
        fix = "Run `evalbot label RESULT`" + (" with --arbitrate." if exam.disputed else ".")
        raise BadInput(Problem(cause, fix, display_path(folder / judge.labels)))

    log(say("label.asking", model=judge.model, n=len(exam.problems)))
    outcome = examine(exam, judge, suite, folder, os.environ)
    failures = [each.opinion.reason for each in outcome.heard if each.opinion.failed]
    if len(failures) < len(outcome.heard):
        print_report(_report(CalibrationReport(exam, outcome, judge, suite), format))
    # An outage says nothing of the judge, and must not cost it a good record.
    if len(failures) > judge.thresholds.not_graded * len(outcome.heard):
        raise CannotEvaluate(
            say("label.no_record", n=len(failures), of=len(outcome.heard), cause=failures[0])
        )
    write_atomically(folder / judge.record, record_text(outcome.record).encode())
    log(say("label.recorded", file=display_path(folder / judge.record)))


def _report(findings: CalibrationReport, format: Format) -> str:
    if format is Format.json:
        return json.dumps(findings.as_json(), indent=2)
    text = findings.as_text()
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text
