"""`evalbot label` and `evalbot calibrate`."""

import json
import os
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
from evalbot.calibration.marks import Graded, Mark, grades_to_mark, marks_path
from evalbot.calibration.mends import Mend, find_mends
from evalbot.calibration.regrading import Regrading, regrade
from evalbot.calibration.report import CalibrationReport
from evalbot.calibration.rules_report import RulesReport
from evalbot.calibration.run import prepare, prepare_doubts, record_text, run_calibration
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, fenced
from evalbot.console import log, print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.text import display_path
from evalbot.grading.trust import judge_statuses
from evalbot.messages import say
from evalbot.suite.config import Config
from evalbot.suite.editing import edited
from evalbot.suite.judge import LABELS
from evalbot.suite.load import load_suite
from evalbot.suite.suite import Suite
from evalbot.values import Json

_SKIP = ("s", "skip", "p", "passer")
_QUIT = ("q", "quit", "quitter")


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
    grades: Annotated[
        bool, typer.Option("--grades", help="Mark code's grades and alarms right or wrong instead.")
    ] = False,
) -> None:
    """Answer the judge's questions or mark code's grades, to compare them with people's."""
    if export and import_:
        raise BadInput(Problem(say("label.export_and_import")))
    suite = load_suite(config, check_sources=False)
    asked = judge_statuses(suite)
    if not (asked or grades):
        raise BadInput(Problem(say("label.no_question"), say("label.no_question_fix")))
    path = config.parent / (suite.config.judge.labels if suite.config.judge else LABELS)
    path, model = (marks_path(config.parent, suite.config), Mark) if grades else (path, Label)
    hidden = set() if holdout or import_ else {case.id for case in suite.cases if case.holdout}
    labelled = by_item(
        each
        for each in read_labels(path, model)
        if (grades or each.question in asked) and each.case not in hidden
    )
    items = (grades_to_mark if grades else candidates)(
        read_result(result), suite, holdout=holdout or bool(import_)
    )
    if not (items or labelled):
        cause = say("label.no_reply_to_mark" if grades else "label.no_reply_to_label")
        fix = say("label.run_again_or_holdout" if hidden else "label.run_again")
        raise BadInput(Problem(cause, fix, display_path(result)))
    disputes = {key: each for key, each in labelled.items() if arbitrate and each.answer is None}
    # A spreadsheet is often filled by someone other than who runs the command.
    name = by.strip() or ("" if export or import_ else _git_name(config.parent))
    queue = (
        [each.item for each in disputes.values()] if arbitrate else to_label(items, labelled, name)
    )

    if import_:
        seen = [*items, *(each.item for each in labelled.values())]
        others = [item.opposite() for item in seen if isinstance(item, Graded)]
        known = {item.row: item for item in (*others, *seen)}
        answers = labelling.read_back(import_, known, name, suite.config.encoding)
        added = _save(path, [each for each in answers if not _is_saved(each, labelled)])
    elif not queue:
        log(say("label.no_dispute" if arbitrate else "label.nothing_left"))
        return
    elif export:
        write_atomically(export, labelling.export(queue, export, name, suite.config))
        arguments = "--grades " * grades + display_path(result)
        log(say("label.exported", n=len(queue), file=display_path(export), result=arguments))
        return
    else:
        added = _in_terminal(queue, name, disputes, path, suite.config)
    _sum_up(added, path, model)


def _in_terminal(
    queue: list[Item], name: str, disputes: dict[str, Labelled], path: Path, config: Config
) -> int:
    if not name:
        raise BadInput(Problem(say("label.no_name"), say("label.no_name_fix")))
    log(say("label.start", name=name, file=display_path(path)))
    added = sum(_save(path, [each]) for each in _interview(queue, name, disputes, config))
    if not added and not sys.stdin.isatty():
        log(say("label.no_terminal"))
    return added


def _is_saved(new: Label, labelled: dict[str, Labelled]) -> bool:
    old = labelled[new.id].of(new.by) if new.id in labelled else None
    return bool(old and (old.answer, old.reason or "") == (new.answer, new.reason))


def _save(path: Path, labels: Sequence[Label]) -> int:
    if labels:
        header = say("label.marks_file" if isinstance(labels[0], Mark) else "label.labels_file")
        write_atomically(path, with_labels(path, labels, header))
    return len(labels)


def _sum_up(added: int, path: Path, model: type[Label]) -> None:
    labelled = by_item(read_labels(path, model)).values()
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


def calibrate(
    config: ConfigOption = DEFAULT_CONFIG,
    format: FormatOption = Format.text,
    apply: Annotated[
        bool, typer.Option("--apply", help="Add the examples and edits that mend code's grades.")
    ] = False,
) -> None:
    """Compare code and the judge with people, and write the record that lets the judge count."""
    suite = load_suite(config, check_sources=False)
    marks = read_labels(marks_path(config.parent, suite.config), Mark)
    regrading = regrade(suite, marks)
    mends = find_mends(suite, regrading.settled)
    rules = RulesReport(regrading, mends, suite.config) if marks else None
    judged = list(_try_judge(suite, config, regrading))
    if not (judged or marks):
        raise BadInput(_nothing_to_compare(suite, config))
    heard = [e for e in judged if not all(each.judgement.failed for each in e.run.predictions)]
    if heard or rules:
        print_report(_report(heard, rules, format))
    if judged:
        _record(judged, config.parent)
    if apply:
        _apply(mends, suite, config)
    elif any(each.example or each.edits for each in mends):
        log(say("label.to_apply"))


def _try_judge(suite: Suite, config: Path, regrading: Regrading) -> Iterator[CalibrationReport]:
    """On the cases' questions, then on the rules' doubts: each earns its own vote."""
    if (judge := suite.config.judge) is None:
        return
    questions = prepare(suite, read_labels(config.parent / judge.labels))
    doubts = prepare_doubts(suite, regrading.settled if judge.arbitrate else ())
    if judge.arbitrate and not doubts.problems:
        log(say("label.no_doubt"))
    for dataset in (each for each in (questions, doubts) if each.problems):
        log(say("label.asking", model=judge.model, n=len(dataset.problems)))
        run = run_calibration(dataset, judge, suite, config.parent, os.environ)
        yield CalibrationReport(dataset, run, judge, suite, on_doubts=dataset is doubts)


def _nothing_to_compare(suite: Suite, config: Path) -> Problem:
    if suite.config.judge is None:
        return Problem(say("label.no_judge"), say("label.no_judge_fix"), display_path(config))
    path = config.parent / suite.config.judge.labels
    disputed = prepare(suite, read_labels(path)).disputed
    fix = say("label.unsettled_arbitrate" if disputed else "label.unsettled_fix")
    return Problem(say("label.unsettled"), fix, display_path(path))


def _record(judged: Sequence[CalibrationReport], folder: Path) -> None:
    judge, runs = judged[0].judge, [each.run for each in judged]
    for run in runs:
        failures = [each.judgement.reason for each in run.predictions if each.judgement.failed]
        # An outage says nothing of the judge, and must not cost it a good record.
        if len(failures) > judge.thresholds.not_graded * len(run.predictions):
            raise CannotEvaluate(
                say("label.no_record", n=len(failures), of=len(run.predictions), cause=failures[0])
            )
    compared = tuple(each for run in runs for each in run.record.compared)
    record = runs[0].record.model_copy(update={"compared": compared})
    write_atomically(folder / judge.record, record_text(record).encode())
    log(say("label.recorded", file=display_path(folder / judge.record)))


def _report(judged: Sequence[CalibrationReport], rules: RulesReport | None, format: Format) -> str:
    if format is not Format.json:
        texts = [*([rules.as_text()] if rules else []), *(each.as_text() for each in judged)]
        return fenced("\n\n".join(texts), format)
    data: dict[str, Json] = {}
    for each in judged:
        data |= {"second_opinion": each.as_json()} if each.on_doubts else each.as_json()
    return json.dumps(data | ({"code": rules.as_json()} if rules else {}), indent=2)


def _apply(mends: Sequence[Mend], suite: Suite, config: Path) -> None:
    """What cannot be added safely is told, and does not hold back the rest."""
    changed, problems = [], list[Problem]()
    for mend in mends:
        for addition in filter(None, (*mend.edits, mend.example)):
            path = config.parent / mend.disagreement.case.file if addition.case else config
            try:
                data, mode = edited(path, addition, suite.config), path.stat().st_mode
            except BadInput as error:
                problems += error.problems
                continue
            write_atomically(path.resolve(), data)
            path.chmod(mode)
            changed.append(display_path(path))
    if changed:
        log(say("label.applied", n=len(changed), files=", ".join(dict.fromkeys(changed))))
    if problems:
        raise BadInput(*problems)
    if not changed:
        log(say("label.nothing_to_apply"))


def _interview(
    items: Sequence[Item], name: str, disputes: Mapping[str, Labelled], config: Config
) -> Iterator[Label]:
    """Each label as soon as it is given. Others' labels are shown only for `disputes`."""
    previous = None
    for number, item in enumerate(items, 1):
        print_report(f"\n━━ {number}/{len(items)} · {item.case} " + "━" * 30)
        if previous is not None and _shown(previous) == _shown(item):
            print_report(say("label.same_reply"))
        else:
            print_report(_shown(item))
        if item.id in disputes:
            views = (labelling.said(label, item) for label in disputes[item.id].current)
            print_report("\n" + "\n".join(views))
        print_report(f"\n{labelling.question(item, config)}")
        previous, typed = item, _choice()
        if typed in _QUIT:
            return
        if (answer := labelling.answer_in(typed)) is not None:
            reason = _line(say("label.why"))
            yield item.labelled(answer, reason or "", name)
            if reason is None:
                return


def _shown(item: Item) -> str:
    return labelling.background(item) + labelling.conversation(item)


def _choice() -> str:
    while (line := _line(say("label.choices"))) is not None:
        typed = line.casefold()
        if typed in (*_SKIP, *_QUIT) or labelling.answer_in(typed) is not None:
            return typed
        if not sys.stdin.isatty():
            # Reading on would pin the next answers to the wrong replies.
            cause = say("label.not_a_choice", text=line[:40])
            raise BadInput(Problem(cause, say("label.not_a_choice_fix"), say("label.stdin")))
    return "q"


def _line(prompt: str) -> str | None:
    try:
        return input(f"{prompt} ").strip()
    except (EOFError, KeyboardInterrupt):
        print_report("")
        return None
