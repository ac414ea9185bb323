"""A change under review, in a pull request or the merge queue: its two versions and its verdict."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from evalbot.foreground import in_foreground
from evalbot.git import GitError
from evalbot.github import shards
from evalbot.github.baselines import Earlier, Search
from evalbot.github.checkout import export, read_head
from evalbot.github.job import Job
from evalbot.github.runner import warn
from evalbot.pipeline import PriorResults, review
from evalbot.result import ComparisonContext, Note, Origin, note
from evalbot.values import Json
from evalbot.verdict.comparison import ComparedRuns
from evalbot.version import Version, has_own_suite, read_base_version, touched


def obstacles(base: Version, head: Version) -> Iterator[Note]:
    for name in (name for name, sha in base.files.items() if sha != head.files.get(name)):
        with (base.folder / name).open("rb") as file:
            if file.read(24) == b"version https://git-lfs.":
                yield note("github.base_in_lfs", file=name)
        # Main would run with the pull request's `env`, such as its choice of model.
        if name in head.workflows:
            changed = _variables(base.folder / name) ^ _variables(head.folder / name)
            if changed:
                yield note("github.base_other_env", variable=min(changed)[0])


def _variables(workflow: Path) -> set[tuple[str, str]]:
    """Whatever an `env` sets. A new secret makes no other bot."""
    try:
        document = yaml.load(workflow.read_bytes(), yaml.CBaseLoader)
    except (OSError, yaml.YAMLError):
        return set()
    return {(name, value) for name, value in _envs(document) if "secrets." not in value}


def _envs(node: Json) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        if isinstance(node.get("env"), dict):
            yield from ((name, str(value)) for name, value in node["env"].items())
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _envs(inner)


@dataclass(frozen=True)
class Change:
    job: Job
    head: Version
    base: Version | None
    """`None` if its commit could not be fetched."""
    base_commit: str

    @property
    def is_untouched(self) -> bool:
        """Whatever cannot be told counts as touched."""
        same = self.base is not None and touched(self.head, self.base) == []
        return same and not (self.job.merge and shards.of_this_run(self.job))

    @property
    def _history(self) -> str | None:
        """Never the pull request's own choice, which could hold a forged baseline."""
        base = self.base
        return base.suite.config.archive.branch if base and has_own_suite(base, self.head) else None

    def judge(self, context: ComparisonContext, earlier: Earlier | None) -> ComparedRuns:
        if self.job.merge:
            return shards.merged_review(self.job, self.head, context.acceptances)
        search = Search(self.job, self._history)
        baseline = search.best(self.base.fingerprint if self.base else None, self.base_commit)
        notes = [*context.notes, *search.notes]
        if self.base is None:
            notes.append(note("github.base_unfetched", commit=self.base_commit[:7]))
            if baseline and baseline.commit != self.base_commit:
                notes.append(note("note.older_baseline", date=f"{baseline.date:%Y-%m-%d}"))
        stored = PriorResults(baseline)
        if earlier:
            stored = PriorResults(baseline, [earlier.head], [earlier.base] if earlier.base else [])
        context = context.model_copy(update={"notes": tuple(notes)})
        return review(
            self.head,
            self.base,
            stored,
            context,
            shards.selection(self.job, self.head),
            connect=in_foreground,
        )


@contextmanager
def open_change(job: Job, origin: Origin, base_commit: str, base_branch: str) -> Iterator[Change]:
    """The base's files last as long as the context, outside the workspace."""
    head, base = read_head(job, origin), None
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        exported = Path(scratch, job.checkout.root.name)
        try:
            export(job, base_commit, exported)
        except GitError as error:
            warn(f"The base commit could not be fetched. It needs `contents: read`. {error}")
        else:
            of_base = Origin(commit=base_commit, branch=base_branch)
            head, base = read_base_version(head, job.config, job.checkout.root, exported, of_base)
            base = replace(base, obstacle=next(obstacles(base, head), base.obstacle))
        yield Change(job, head, base, base_commit)


def with_notes(judged: ComparedRuns, notes: Sequence[Note]) -> ComparedRuns:
    """Add notes that follow from the verdict, and so must not change it."""
    comparison = replace(judged.comparison, notes=[*judged.comparison.notes, *notes])
    head = judged.head.with_context(judged.head.circumstances.noting(notes))
    return ComparedRuns(head, judged.base, comparison)
