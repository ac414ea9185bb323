"""Results that earlier runs paid for: main's baselines, and a pull request's last result."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from evalbot.archive.store import RESULT
from evalbot.errors import BadInput, EvalbotError
from evalbot.github.api import GitHubError
from evalbot.github.artifacts import (
    RECENT,
    baseline_name,
    fetch,
    is_baseline_name,
    is_trusted,
    occasion_of,
    put,
)
from evalbot.github.history import kept_baseline
from evalbot.github.job import Job
from evalbot.github.memory import Memory
from evalbot.github.records import Artifact, PullRequest
from evalbot.github.runner import warn
from evalbot.result import Note, Result, note

_MOST_DAMAGED = 5


def save_baseline(job: Job, result: Result, data: bytes) -> None:
    answered = any(each.error is None for traces in result.traces.values() for each in traces)
    if result.stopped or not answered:
        warn("No baseline was saved, as the run did not finish.")
        return
    try:
        put(job, baseline_name(job.suite, result.fingerprint), {RESULT: data})
    except GitHubError as error:
        if error.code != 409:  # another job of this run saved the same version
            warn(f"No baseline was saved, so pull requests will run main themselves. {error}")


@dataclass
class Search:
    """A search for a baseline. It never fails, and `notes` say what stood in its way."""

    job: Job
    history: str | None
    """The branch that keeps main's results, as main's own configuration names it."""
    notes: list[Note] = field(default_factory=list)
    _unusable: set[int] = field(default_factory=set)

    def best(self, fingerprint: str | None, commit: str) -> Result | None:
        """For the same watched files; else for the same commit; else the newest of all."""
        return (
            (self.same_files(fingerprint) if fingerprint else None)
            or self._first(self._of_commit(commit))
            or self._first(self._recent())
            or self._kept(None)
        )

    def same_files(self, fingerprint: str) -> Result | None:
        name = baseline_name(self.job.suite, fingerprint)
        return self._first(self._named(name)) or self._kept(fingerprint)

    def _kept(self, fingerprint: str | None) -> Result | None:
        return kept_baseline(self.job, self.history, fingerprint) if self.history else None

    def _named(self, name: str) -> Iterator[Artifact]:
        yield from self.job.api.artifacts(name)

    def _of_commit(self, commit: str) -> Iterator[Artifact]:
        """Files that a workflow generates change the fingerprint, but not the commit."""
        for run in self.job.api.pushes_of(commit):
            yield from self.job.api.artifacts_of(run.id)

    def _recent(self) -> Iterator[Artifact]:
        yield from self.job.api.artifacts(limit=RECENT)

    def _first(self, artifacts: Iterable[Artifact]) -> Result | None:
        try:
            return next(filter(None, map(self._open, artifacts)), None)
        except GitHubError as error:
            self._remark("github.search_failed", error.advice("actions: read"))
            return None

    def _open(self, artifact: Artifact) -> Result | None:
        job = self.job
        if artifact.id in self._unusable or len(self._unusable) >= _MOST_DAMAGED:
            return None
        if not is_baseline_name(artifact.name, job.suite):
            return None
        if not is_trusted(job, artifact, job.default_branch, ["push"]):
            return None
        try:
            result, _ = fetch(job, artifact)
            if _is_as_named(job, result, artifact):
                return result
            why = "It is partial, or not what its name says."
        except (BadInput, GitHubError) as error:
            why = str(error)
        self._unusable.add(artifact.id)
        self._remark("github.baseline_unusable", why)
        return None

    def _remark(self, key: str, why: str) -> None:
        if all(each.key != key for each in self.notes):
            self.notes.append(note(key, why=why))
            warn(self.job.say(key, why=why))


def _is_as_named(job: Job, result: Result, artifact: Artifact) -> bool:
    same_commit = (
        artifact.workflow_run is not None and result.commit == artifact.workflow_run.head_sha
    )
    same_name = artifact.name == baseline_name(job.suite, result.fingerprint)
    return same_commit and same_name and not (result.selection or result.stopped)


_DRIFT = ("schedule", "workflow_dispatch")
_PULL_REQUEST = ("pull_request", "pull_request_target")


@dataclass(frozen=True)
class Earlier:
    artifact: int
    head: Result
    base: Result | None


def last_on_main(job: Job) -> Result | None:
    """Finished or not."""
    last = _newest(job, "main", lambda each: is_trusted(job, each, job.default_branch, ["push"]))
    return last.head if last else None


def carried_over(job: Job) -> Result | None:
    """In a quiet repository the baseline expires, but each drift run keeps a copy of it."""
    last = _newest(job, "drift", lambda each: is_trusted(job, each, job.default_branch, _DRIFT))
    return last.base if last and last.base and last.base.traces else None


def last_of_pull_request(job: Job, pull: PullRequest, memory: Memory) -> Earlier | None:
    """Never a fork's: a commit that was since pushed over may have forged it."""

    def trusted(artifact: Artifact) -> bool:
        return is_trusted(job, artifact, pull.head.ref, _PULL_REQUEST)

    return None if pull.is_fork else _newest(job, f"pr{pull.number}", trusted, memory.artifact)


def last_of_commit(job: Job, pull: PullRequest, memory: Memory) -> Earlier | None:
    """By a run of the pull request as it stands, which is as trustworthy as this one."""

    def same_commit(artifact: Artifact) -> bool:
        its_run, source = artifact.workflow_run, pull.head.repo
        if its_run is None or source is None:
            return False
        return (its_run.head_sha, its_run.head_repository_id) == (pull.head.sha, source.id)

    return _newest(job, f"pr{pull.number}", same_commit, memory.artifact)


def _newest(
    job: Job, occasion: str, wanted: Callable[[Artifact], bool], known: int | None = None
) -> Earlier | None:
    """A `known` artifact is found however many others have been uploaded since."""
    with suppress(EvalbotError):
        artifacts = job.api.artifacts(limit=100 if known else RECENT)
        if known and all(each.id != known for each in artifacts):
            with suppress(GitHubError):
                artifacts.append(job.api.artifact(known))
        for artifact in artifacts:
            if occasion_of(job, artifact) == occasion and wanted(artifact):
                return Earlier(artifact.id, *fetch(job, artifact))
    return None
