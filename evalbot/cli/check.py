import tempfile
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.store import RESULT, read_base, read_result
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, OutOption
from evalbot.cli.output import deliver_review, result_folder, resumed_folder
from evalbot.cli.selecting import CaseOption, ResumeOption, ShardOption, TagOption, selection
from evalbot.console import tell
from evalbot.errors import BadInput, Problem
from evalbot.git import Repository
from evalbot.pipeline import Stored, review
from evalbot.report.comment import Place
from evalbot.result import Origin, Selection
from evalbot.verdict.comparison import Review
from evalbot.version import Version, read_base_version, read_version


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
        tell(warning)
    chosen = selection(version.suite, case, tag, shard)
    stored = _stored_in(resumed_folder(out, config.parent)) if resume else Stored()
    folder = result_folder(out, config.parent)
    judged = review_against(version, config, base, stored, chosen)
    place = Place(base_ref=base, config=str(config))
    raise typer.Exit(deliver_review(judged, place, folder, format))


def review_against(
    version: Version, config: Path, ref: str, stored: Stored, chosen: Selection | None = None
) -> Review:
    repository = Repository.around(version.folder)
    if repository is None:
        fix = "Run `git init` and commit, or use `evalbot run` and `evalbot compare`."
        raise BadInput(Problem("This folder is not in a git repository.", fix, str(config)))
    commit = repository.commit(ref)
    if commit is None:
        fix = "Give `--base` a branch or a commit that exists here; it may need a `git fetch`."
        raise BadInput(Problem(f"Git knows no commit `{ref}`.", fix))
    if repository.is_behind(commit):
        tell(
            f"This branch lacks commits of `{ref}`, so it seems to undo them. Merge `{ref}` first."
        )
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        exported = Path(scratch, repository.root.name or "main")
        repository.export(commit, exported)
        origin = Origin(commit=commit, branch=None if commit.startswith(ref) else ref)
        head, base = read_base_version(version, config, repository.root, exported, origin)
        return review(head, base, stored, selection=chosen)


def _stored_in(folder: Path) -> Stored:
    if not (folder / RESULT).exists():
        return Stored()
    return Stored(head=[read_result(folder)], base=list(filter(None, [read_base(folder)])))
