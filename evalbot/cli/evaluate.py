"""`evalbot run`, `check`, `compare`, `merge` and `action`: the main job."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from evalbot import workspace
from evalbot.archive import shards
from evalbot.archive.store import Journal, read_base, read_baseline, read_result
from evalbot.cli.options import (
    DEFAULT_CONFIG,
    ConfigOption,
    Format,
    FormatOption,
    OpenOption,
    OutOption,
    name_page,
    name_results,
    page_folder,
    speak_as,
)
from evalbot.cli.show import named_cases
from evalbot.console import log, print_report
from evalbot.errors import CannotEvaluate
from evalbot.evaluation.pairing import regrade
from evalbot.foreground import in_foreground
from evalbot.messages import say, speak
from evalbot.pipeline import PriorResults, compare_stored, evaluate, review
from evalbot.report.comment import ReportContext, blocks_of, comment
from evalbot.report.data import as_data, as_text
from evalbot.report.document import DETAIL_LEVELS, Block
from evalbot.report.folder import PAGE
from evalbot.report.terminal import terminal
from evalbot.report.view import Subject
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version, read_version

CaseOption = Annotated[
    list[str] | None, typer.Option("--case", help="Run only this case. May be repeated.")
]
TagOption = Annotated[
    list[str] | None, typer.Option("--tag", help="Run only the cases with this tag.")
]
ShardOption = Annotated[
    str | None, typer.Option("--shard", help="Run one part of the suite, such as 2/8.")
]
AcceptOption = Annotated[
    list[str] | None,
    typer.Option("--accept", help="Accept this case's errors, in this run only. May be repeated."),
]
ResumeOption = Annotated[
    bool,
    typer.Option(
        "--resume", help="Keep the answers in --out (or the latest result), and run only the rest."
    ),
]


def run(
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: ShardOption = None,
    resume: ResumeOption = False,
    open_page: OpenOption = False,
) -> None:
    """Run and grade the suite, and write a result folder."""
    version = load_version(config)
    chosen = workspace.select(version.suite, case or (), tag or (), shard)
    prior = workspace.resume(out, version, config.parent) if resume else PriorResults()
    with workspace.result_folder(out, config.parent) as folder:
        journal = Journal(folder)
        result = evaluate(version, chosen, prior.head, journal=journal, connect=in_foreground)
        summary = RunSummary.of(result)
        cases = named_cases(summary, case, config) if case else ()
        raise typer.Exit(deliver(summary, ReportContext(), folder, format, open_page, cases))


def check(
    base: Annotated[str, typer.Option(help="The branch or commit to compare with.")] = "main",
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: ShardOption = None,
    resume: ResumeOption = False,
    accept: AcceptOption = None,
    open_page: OpenOption = False,
) -> None:
    """Judge the working tree against a commit, as the Action judges a pull request."""
    version = load_version(config)
    chosen = workspace.select(version.suite, case or (), tag or (), shard)
    with workspace.against(version, config, base) as (head, main):
        workspace.check_ids(accept or (), head.suite, main.suite)
        prior = workspace.resume(out, head, config.parent) if resume else PriorResults()
        with workspace.result_folder(out, config.parent) as folder:
            journal = Journal(folder)
            judged = review(head, main, prior, None, chosen, journal=journal, connect=in_foreground)
            judged = workspace.accepting(judged, accept or ())
            context = ReportContext(base_ref=base, config=str(config))
            cases = named_cases(judged, case, config) if case else ()
            raise typer.Exit(deliver(judged, context, folder, format, open_page, cases))


def compare(
    base: Annotated[Path, typer.Argument(help="The reference: a result folder, file or zip.")],
    head: Annotated[Path, typer.Argument(help="The result to judge.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    # Shared by every command, so scripts may pass it; results hold their own configuration.
    config: Annotated[Path | None, typer.Option("-c", "--config", hidden=True)] = None,
    accept: AcceptOption = None,
    open_page: OpenOption = False,
) -> None:
    """Compare two stored results and apply the gate. No bot is called."""
    speak_as(config or DEFAULT_CONFIG)
    before, after = read_baseline(base), read_result(head)
    workspace.check_ids(accept or (), after.suite, before.suite)
    judged = workspace.accepting(compare_stored(after, before), accept or ())
    context = ReportContext(base_ref=(before.commit or "main")[:12])
    out = page_folder(out, open_page, "compared")
    with workspace.result_folder(out, Path()) if out else nullcontext() as folder:
        raise typer.Exit(deliver(judged, context, folder, format, open_page))


def merge(
    results: Annotated[list[Path], typer.Argument(help="Every shard: folders, files or zips.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    config: ConfigOption = DEFAULT_CONFIG,
    open_page: OpenOption = False,
) -> None:
    """Join the shards of one run. Those of `check` are judged together too."""
    head = shards.merge([(str(path), read_result(path)) for path in results])
    base = shards.merge_bases(list(filter(None, map(read_base, results))))
    subject = regrade(head, base) if base else RunSummary.of(head)
    with workspace.result_folder(out, config.parent) as folder:
        raise typer.Exit(deliver(subject, ReportContext(), folder, format, open_page))


def action() -> None:
    """The Action's entry point: the main job on a GitHub event."""
    from evalbot.github.action import run_action  # PyGithub is slow to import

    raise typer.Exit(run_action())


def deliver(
    subject: Subject,
    context: ReportContext,
    folder: Path | None,
    format: Format,
    open_page: bool = False,
    cases: Iterable[Block] = (),
) -> int:
    """Returns the exit status. The verdict is printed even if the folder cannot be written."""
    if isinstance(subject, RunSummary):
        result, complete = subject.result, subject.complete
        status = 0 if complete else CannotEvaluate.status
    else:
        result, complete = subject.head, subject.comparison.head.complete
        status = subject.comparison.exit_status
    speak(result.suite.config.language)  # a stored result comes with no configuration
    failure = None
    try:
        if folder:
            workspace.save(subject, context, folder)
    except CannotEvaluate as error:
        failure, status = str(error), status or error.status
    print_report(_text(subject, context, format, cases))
    if result.stopped:
        log(result.stopped)
    elif format == Format.json and not complete:
        errors = (trace.error for traces in result.traces.values() for trace in traces)
        log(next(filter(None, errors), say("workspace.not_graded")))
    if failure:
        log(failure)
    elif folder:
        name_page(folder / PAGE, open_page)
        name_results(folder)
    return status


def _text(subject: Subject, context: ReportContext, format: Format, cases: Iterable[Block]) -> str:
    if format == Format.json:
        return as_text(as_data(subject))
    if format == Format.markdown:
        return comment(subject, context)
    if isinstance(subject, RunSummary):
        return terminal([*blocks_of(subject, context, DETAIL_LEVELS[0]), *cases])
    title, *rest = blocks_of(subject, context, DETAIL_LEVELS[1])
    return terminal([title, *rest, *cases, title])  # a terminal is read from its last line


def load_version(config: Path) -> Version:
    version = read_version(config, environ=os.environ)
    for warning in version.suite.warnings:
        log(warning)
    return version
