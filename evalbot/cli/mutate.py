"""`evalbot mutate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from evalbot import workspace
from evalbot.archive.store import write_atomically
from evalbot.cli.evaluate import CaseOption, TagOption, load_version
from evalbot.cli.options import (
    DEFAULT_CONFIG,
    ConfigOption,
    Format,
    FormatOption,
    OpenOption,
    OutOption,
    name_page,
    name_results,
)
from evalbot.console import log, print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.evaluation.grades import GradeCache
from evalbot.evaluation.simulation import own_simulation
from evalbot.experiments.mutate import Mutating, Progress, check_target, subject_of
from evalbot.experiments.mutate_texts import Texts
from evalbot.experiments.trying import Laboratory
from evalbot.foreground import in_foreground
from evalbot.git import GitError, Repository
from evalbot.messages import say
from evalbot.report.data import as_text
from evalbot.report.markdown import markdown
from evalbot.report.mutate import mutation_blocks, mutation_data, mutation_page
from evalbot.report.terminal import terminal
from evalbot.result import Selection
from evalbot.running.budget import Spending
from evalbot.suite.config import Gate
from evalbot.verdict.mutants import Mutant, Mutation
from evalbot.version import Version

_BAR = 20
_PAGE = "mutants.html"


def mutate(
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    changed: Annotated[
        str | None,
        typer.Option(metavar="REF", help="Try only what was added since this branch or commit."),
    ] = None,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: Annotated[
        str | None, typer.Option(help="Try one part of the mutants, such as 2/8.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Keep what --out holds, and try only the rest.")
    ] = False,
    open_page: OpenOption = False,
) -> None:
    """Break the bot on purpose, and list what no case protects."""
    version = load_version(config)
    check_target(version)
    chosen = workspace.select(version.suite, case or (), tag or (), shard) or Selection()
    cases = chosen.model_copy(update={"shard": None}).pick(version.suite.cases)
    index, total = chosen.shard or (1, 1)
    texts, settings = Texts(version), version.suite.config
    mutants = _mutants(version, config, texts, changed)[index - 1 :: total]
    part = f"-{index}-{total}" if chosen.shard else ""
    place = out or workspace.own_folder(config.parent) / f"mutants{part}"
    with workspace.result_folder(place, config.parent) as folder:
        drawn = -1

        def keep(progress: Progress, done: int) -> None:
            nonlocal drawn
            data = progress.model_dump_json(exclude_defaults=True).encode()
            write_atomically(folder / f"mutants-progress{part}.json", data)
            if (filled := _BAR * done // len(mutants)) > drawn:
                drawn = filled
                log(f"{'█' * filled:░<{_BAR}} {done}/{len(mutants)}")

        earlier = list(_earlier(folder, subject_of(version, cases))) if resume else []
        if resume and not earlier:
            log(say("mutate.no_progress", folder=folder))
        spending = Spending(settings.budget, settings.prices)
        laboratory = Laboratory(in_foreground, own_simulation(version), spending, GradeCache({}))
        mutation = Mutating(version, texts, cases, laboratory, earlier).run(mutants, keep)
        _deliver(mutation, settings.gate, texts, folder, format)
        name_page(folder / _PAGE, open_page)
        name_results(folder)
    raise typer.Exit(0 if mutation.complete else CannotEvaluate.status)


def _mutants(version: Version, config: Path, texts: Texts, changed: str | None) -> list[Mutant]:
    if changed is None:
        if mutants := texts.mutants():
            return mutants
        raise BadInput(Problem(say("mutate.no_mutant"), say("mutate.no_mutant_fix"), str(config)))
    with workspace.against(version, config, _fork_point(version, changed)) as (_, base):
        return texts.mutants(since=base.folder)


def _fork_point(version: Version, ref: str) -> str:
    """What `ref` has lost since then is no addition of this branch."""
    repository = Repository.around(version.folder, version.environ)
    if not (repository and (commit := repository.commit(ref))):
        fix = say("workspace.no_commit_fix", option="--changed")
        raise BadInput(Problem(say("workspace.no_commit", ref=ref), fix))
    try:
        return repository.git("merge-base", commit, "HEAD")
    except GitError:  # a shallow clone
        return commit


def _earlier(folder: Path, subject: str) -> Iterator[Progress]:
    """Folders inside count too, which is how shards are joined."""
    for path in sorted(folder.rglob("mutants-progress*.json")):
        try:
            progress = Progress.model_validate_json(path.read_bytes())
        except ValidationError:
            log(say("mutate.unreadable", file=path))
            continue
        if progress.of == subject:
            yield progress


def _deliver(mutation: Mutation, gate: Gate, texts: Texts, folder: Path, format: Format) -> None:
    blocks = list(mutation_blocks(mutation, gate))
    reports = {
        Format.text: terminal(blocks),
        Format.markdown: markdown(blocks),
        Format.json: as_text(mutation_data(mutation, gate)),
    }
    print_report(reports[format])
    shown = {
        name: texts.shown(name)
        for name in dict.fromkeys(each.mutant.file for each in mutation.outcomes)
    }
    write_atomically(folder / "mutants.json", f"{reports[Format.json]}\n".encode())
    write_atomically(folder / "mutants.md", f"{reports[Format.markdown]}\n".encode())
    write_atomically(folder / _PAGE, mutation_page(mutation, gate, shown))
    if mutation.stopped:
        log(say("mutate.resume", why=mutation.stopped))
