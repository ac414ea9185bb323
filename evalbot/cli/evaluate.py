"""`evalbot run`, `check`, `compare` and `merge`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive import shards
from evalbot.archive.store import (
    RESULT,
    journal,
    read_base,
    read_baseline,
    read_journal,
    read_result,
)
from evalbot.cli.options import (
    DEFAULT_CONFIG,
    CaseOption,
    ConfigOption,
    Format,
    FormatOption,
    OutOption,
    ResumeOption,
    ShardOption,
    TagOption,
    selection,
)
from evalbot.cli.output import deliver_result, deliver_review, result_folder, resumed_folder
from evalbot.console import log
from evalbot.errors import BadInput, Problem
from evalbot.evaluation.run import Side, blank_result
from evalbot.git import Repository
from evalbot.pipeline import PriorResults, compare_stored, evaluate, review
from evalbot.report.comment import ReportContext
from evalbot.result import Origin, Selection
from evalbot.verdict.comparison import ComparedRuns, regrade
from evalbot.version import Version, read_base_version, read_version


def run(
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: ShardOption = None,
    resume: ResumeOption = False,
) -> None:
    """Run and grade the suite, and write a result folder."""
    version = read_version(config)
    for warning in version.suite.warnings:
        log(warning)
    chosen = selection(version.suite, case, tag, shard)
    earlier = []
    if resume:
        last = resumed_folder(out, config.parent)
        unfinished = read_journal(last)
        finished = read_result(last) if (last / RESULT).exists() else None
        earlier = [each for each in (unfinished, finished) if each]
        if not any(each.fingerprint == version.fingerprint for each in earlier):
            log(f"{last} holds no answer of this version of the bot, so everything runs.")
    folder = result_folder(out, config.parent)
    with journal(folder, Side(blank_result(version, chosen)).result(), earlier) as record:
        result = evaluate(version, chosen, earlier, on_trace=record)
        status = deliver_result(result, folder, format)
    raise typer.Exit(status)


def check(
    base: Annotated[str, typer.Option(help="The branch or commit to compare with.")] = "main",
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: ShardOption = None,
    resume: ResumeOption = False,
) -> None:
    """Judge the working tree against a commit, as the Action judges a pull request."""
    version = read_version(config)
    for warning in version.suite.warnings:
        log(warning)
    chosen = selection(version.suite, case, tag, shard)
    stored = _stored_in(resumed_folder(out, config.parent)) if resume else PriorResults()
    folder = result_folder(out, config.parent)
    judged = review_against(version, config, base, stored, chosen)
    place = ReportContext(base_ref=base, config=str(config))
    raise typer.Exit(deliver_review(judged, place, folder, format))


def review_against(
    version: Version, config: Path, ref: str, stored: PriorResults, chosen: Selection | None = None
) -> ComparedRuns:
    repository = Repository.around(version.folder)
    if repository is None:
        fix = "Run `git init` and commit, or use `evalbot run` and `evalbot compare`."
        raise BadInput(Problem("This folder is not in a git repository.", fix, str(config)))
    commit = repository.commit(ref)
    if commit is None:
        fix = "Give `--base` a branch or a commit that exists here; it may need a `git fetch`."
        raise BadInput(Problem(f"Git knows no commit `{ref}`.", fix))
    if repository.is_behind(commit):
        log(f"This branch lacks commits of `{ref}`, so it seems to undo them. Merge `{ref}` first.")
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        exported = Path(scratch, repository.root.name or "main")
        repository.export(commit, exported)
        origin = Origin(commit=commit, branch=None if commit.startswith(ref) else ref)
        head, base = read_base_version(version, config, repository.root, exported, origin)
        return review(head, base, stored, selection=chosen)


def _stored_in(folder: Path) -> PriorResults:
    if not (folder / RESULT).exists():
        return PriorResults()
    return PriorResults(head=[read_result(folder)], base=list(filter(None, [read_base(folder)])))


def compare(
    base: Annotated[Path, typer.Argument(help="The reference: a result folder, file or zip.")],
    head: Annotated[Path, typer.Argument(help="The result to judge.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    # Shared by every command, so scripts may pass it; results hold their own configuration.
    config: Annotated[Path | None, typer.Option("-c", "--config", hidden=True)] = None,
) -> None:
    """Compare two stored results and apply the gate. No bot is called."""
    before, after = read_baseline(base), read_result(head)
    place = ReportContext(base_ref=(before.commit or "main")[:12])
    raise typer.Exit(deliver_review(compare_stored(after, before), place, out, format))


def merge(
    results: Annotated[list[Path], typer.Argument(help="Every shard: folders, files or zips.")],
    out: OutOption = None,
    format: FormatOption = Format.text,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Join the shards of one run. Those of `check` are judged together too."""
    head = shards.merge([(str(path), read_result(path)) for path in results])
    base = shards.merge_bases(list(filter(None, map(read_base, results))))
    folder = result_folder(out, config.parent)
    if base is None:
        raise typer.Exit(deliver_result(head, folder, format))
    raise typer.Exit(deliver_review(regrade(head, base), ReportContext(), folder, format))
