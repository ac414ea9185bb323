"""A change under review, in a pull request or the merge queue: its two versions and its verdict."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from evalbot.git import GitError
from evalbot.github import shards
from evalbot.github.baselines import Search
from evalbot.github.checkout import export, read_head
from evalbot.github.earlier import Earlier
from evalbot.github.job import Job
from evalbot.github.obstacles import obstacles
from evalbot.github.runner import warn
from evalbot.pipeline import Stored, review
from evalbot.result import Circumstances, Note, Origin, note
from evalbot.verdict.comparison import Review
from evalbot.version import Version, read_base_version, touched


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
        # A suite that cannot be read is replaced by the pull request's.
        has_own_suite = base and not base.borrowed_suite and base.suite is not self.head.suite
        return base.suite.config.archive.branch if base and has_own_suite else None

    def judge(self, circumstances: Circumstances, earlier: Earlier | None) -> Review:
        if self.job.merge:
            return shards.merged_review(self.job, self.head, circumstances.acceptances)
        search = Search(self.job, self._history)
        baseline = search.best(self.base.fingerprint if self.base else None, self.base_commit)
        notes = [*circumstances.notes, *search.notes]
        if self.base is None:
            notes.append(note("github.base_unfetched", commit=self.base_commit[:7]))
            if baseline and baseline.commit != self.base_commit:
                notes.append(note("note.older_baseline", date=f"{baseline.date:%Y-%m-%d}"))
        stored = Stored(baseline)
        if earlier:
            stored = Stored(baseline, [earlier.head], [earlier.base] if earlier.base else [])
        circumstances = circumstances.model_copy(update={"notes": tuple(notes)})
        return review(
            self.head, self.base, stored, circumstances, shards.selection(self.job, self.head)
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


def with_notes(judged: Review, notes: Sequence[Note]) -> Review:
    """Add notes that follow from the verdict, and so must not change it."""
    before = judged.head.circumstances
    after = before.model_copy(update={"notes": (*before.notes, *notes)})
    comparison = replace(judged.comparison, notes=[*judged.comparison.notes, *notes])
    return Review(judged.head.model_copy(update={"circumstances": after}), judged.base, comparison)
