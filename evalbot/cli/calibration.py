"""`evalbot label` and `evalbot calibrate`."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import read_result, write_atomically
from evalbot.calibration import labelling
from evalbot.calibration.candidates import candidates, to_label
from evalbot.calibration.labels import Item, Label, Labelled, by_item, read_labels, with_labels
from evalbot.calibration.report import CalibrationReport
from evalbot.calibration.run import prepare, record_text, run_calibration
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.console import log, print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.sheets import flag
from evalbot.formats.text import display_path
from evalbot.grading.trust import judge_statuses
from evalbot.messages import Translator
from evalbot.suite.judge import LABELS
from evalbot.suite.load import load_suite

_SKIP = ("s", "skip", "p", "passer")
_QUIT = ("q", "quit", "quitter")
_PIPED = "Give two lines for each reply: the answer, then the reason, which may be empty."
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
        answers = labelling.read_back(import_, known, name, suite.config.encoding)
        added = _save(path, [each for each in answers if not _is_saved(each, labelled)])
    elif not queue:
        log(say("label.no_dispute" if arbitrate else "label.nothing_left"))
        return
    elif export:
        write_atomically(export, labelling.export(queue, export, name, say))
        file = display_path(export)
        log(say("label.exported", n=len(queue), file=file, result=display_path(result)))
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
    added = sum(_save(path, [each]) for each in _interview(queue, name, say, disputes))
    if not added and not sys.stdin.isatty():
        log(say("label.no_terminal"))
    return added


def _is_saved(new: Label, labelled: dict[str, Labelled]) -> bool:
    old = labelled[new.id].of(new.by) if new.id in labelled else None
    return bool(old and (old.answer, old.reason or "") == (new.answer, new.reason))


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
    dataset = prepare(suite, read_labels(folder / judge.labels))
    if not dataset.problems:
        cause = "No reply has a settled label for the questions that the cases ask."
        fix = "Run `evalbot label RESULT`" + (" with --arbitrate." if dataset.disputed else ".")
        raise BadInput(Problem(cause, fix, display_path(folder / judge.labels)))

    log(say("label.asking", model=judge.model, n=len(dataset.problems)))
    run = run_calibration(dataset, judge, suite, folder, os.environ)
    failures = [each.judgement.reason for each in run.predictions if each.judgement.failed]
    if len(failures) < len(run.predictions):
        print_report(_report(CalibrationReport(dataset, run, judge, suite), format))
    # An outage says nothing of the judge, and must not cost it a good record.
    if len(failures) > judge.thresholds.not_graded * len(run.predictions):
        raise CannotEvaluate(
            say("label.no_record", n=len(failures), of=len(run.predictions), cause=failures[0])
        )
    write_atomically(folder / judge.record, record_text(run.record).encode())
    log(say("label.recorded", file=display_path(folder / judge.record)))


def _report(report: CalibrationReport, format: Format) -> str:
    if format is Format.json:
        return json.dumps(report.as_json(), indent=2)
    text = report.as_text()
    fence = "`" * max(len(run) + 1 for run in ("``", *re.findall("`+", text)))
    return f"{fence}text\n{text}\n{fence}" if format is Format.markdown else text


def _interview(
    items: Sequence[Item], name: str, say: Translator, disputes: Mapping[str, Labelled]
) -> Iterator[Label]:
    """Each label as soon as it is given. Others' labels are shown only for `disputes`."""
    previous = None
    for number, item in enumerate(items, 1):
        print_report(f"\n━━ {number}/{len(items)} · {item.case} " + "━" * 30)
        if previous is not None and previous.material == item.material:
            print_report(say("label.same_reply"))
        else:
            print_report(labelling.background(item, say) + labelling.conversation(item, say))
        if item.id in disputes:
            views = (labelling.said(label, say) for label in disputes[item.id].current)
            print_report("\n" + "\n".join(views))
        print_report(f"\n{labelling.question(item, say)}")
        previous, typed = item, _choice(say)
        if typed in _QUIT:
            return
        if (answer := flag(typed)) is not None:
            reason = _line(say("label.why"))
            yield item.labelled(answer, reason or "", name)
            if reason is None:
                return


def _choice(say: Translator) -> str:
    while (line := _line(say("label.choices"))) is not None:
        typed = line.casefold()
        if typed in (*_SKIP, *_QUIT) or flag(typed) is not None:
            return typed
        if not sys.stdin.isatty():
            # Reading on would pin the next answers to the wrong replies.
            raise BadInput(Problem(f"`{line[:40]}` is not y, n, s or q.", _PIPED, "standard input"))
    return "q"


def _line(prompt: str) -> str | None:
    try:
        return input(f"{prompt} ").strip()
    except (EOFError, KeyboardInterrupt):
        print_report("")
        return None
