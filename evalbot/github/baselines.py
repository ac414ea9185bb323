"""Results that earlier runs paid for, kept as artifacts and on the history branch."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import cached_property

from evalbot.archive.branch import HistoryBranch, open_branch
from evalbot.archive.entry import entry_of
from evalbot.archive.store import RESULT, parse_result, result_bytes
from evalbot.errors import BadInput, EvalbotError
from evalbot.evaluation.baseline import memory_of
from evalbot.github.api import Artifact, GitHubError, PullRequest
from evalbot.github.artifacts import (
    RECENT,
    DatedName,
    baseline_name,
    fetch,
    fingerprint_in,
    is_trusted,
    put,
    with_dated_names,
)
from evalbot.github.checkout import credentials, remote_url
from evalbot.github.job import Job
from evalbot.github.runner import warn
from evalbot.messages import say
from evalbot.report.history import branch_pages
from evalbot.result import Note, Result, note

_MOST_DAMAGED = 5
_DRIFT = ("schedule", "workflow_dispatch")
_PULL_REQUEST = ("pull_request", "pull_request_target")
LARGEST_FILE = 95 * 2**20
"""GitHub refuses a push that holds a file of 100 MiB."""
_MOST_TRIED = 5
_AUTHOR = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (
        ("NAME", "github-actions[bot]"),
        ("EMAIL", "41898282+github-actions[bot]@users.noreply.github.com"),
    )
}


def save_baseline(job: Job, result: Result, data: bytes) -> None:
    answered = any(each.error is None for traces in result.traces.values() for each in traces)
    if result.stopped or not answered:
        warn(say("github.baseline_unfinished"))
        return
    name = baseline_name(job.suite, result.fingerprint)
    # A name is taken if another job saved the same version, or an earlier attempt that must yield.
    for each in [name, f"{name}-{job.attempt}"][: job.attempt]:
        try:
            put(job, each, {RESULT: data})
        except GitHubError as error:
            if error.code == 409:
                continue
            warn(say("github.baseline_unsaved", why=error))
        return


def add_to_history(job: Job, result: Result, occasion: str) -> None:
    """A run of the default branch, if a history branch is named. A failure only warns."""
    settings = result.suite.config.archive
    if not settings.branch:
        return
    name = DatedName.of(job, result, occasion)
    entry = entry_of(result, str(name), f"{job.run_id}/{job.attempt}")
    files = {RESULT: result_bytes(result)} if settings.traces else {}
    if any(len(data) > LARGEST_FILE for data in files.values()):
        warn(say("github.history_too_large"))
        files = {}
    try:
        with _history_branch(job, settings.branch) as branch:
            branch.append(entry, files, branch_pages)
    except BadInput as error:
        warn(say("github.history_not_added", why=error))
    except (EvalbotError, OSError) as error:
        warn(say("github.history_not_written", why=error))


@dataclass
class Search:
    """A search for a baseline. It never fails, and `notes` say what stood in its way."""

    job: Job
    history: str | None
    """The branch that keeps main's results, as main's own configuration names it."""
    notes: list[Note] = field(default_factory=list)
    _unusable: set[int] = field(default_factory=set)
    _opened: dict[int, Result] = field(default_factory=dict)

    def best(self, fingerprint: str | None, commit: str) -> Result | None:
        """For the same watched files; else for the same commit; else the newest of all."""
        found = self.same_files(fingerprint) if fingerprint else None
        found = found or self._first(lambda: self._of_commit(commit))
        newest = self.newest
        if found and newest and newest.date > found.date:  # main's memory is the newest one's
            return found.model_copy(update={"recent": memory_of(newest)})
        return found or newest

    @cached_property
    def newest(self) -> Result | None:
        """Of any version."""
        return self._first(lambda: self._recent) or self._kept(None)

    def same_files(self, fingerprint: str) -> Result | None:
        suite = self.job.suite
        # A re-run's baseline may not have the exact name.
        lately = [each for each in self._recent if fingerprint_in(each.name, suite) == fingerprint]
        return (
            self._first(lambda: lately)
            or self._first(lambda: self.job.api.artifacts(baseline_name(suite, fingerprint)))
            or self._kept(fingerprint)
        )

    @cached_property
    def _recent(self) -> list[Artifact]:
        try:
            return self.job.api.artifacts(limit=RECENT)
        except GitHubError as error:
            self._remark("github.search_failed", error.advice("actions: read"))
            return []

    def _kept(self, fingerprint: str | None) -> Result | None:
        return _kept_baseline(self.job, self.history, fingerprint) if self.history else None

    def _of_commit(self, commit: str) -> Iterator[Artifact]:
        """Files that a workflow generates change the fingerprint, but not the commit."""
        for run in self.job.api.runs_of(commit, "push"):
            yield from self.job.api.artifacts_of(run.id)

    def _first(self, listing: Callable[[], Iterable[Artifact]]) -> Result | None:
        try:
            return next(filter(None, map(self._open, listing())), None)
        except GitHubError as error:
            self._remark("github.search_failed", error.advice("actions: read"))
            return None

    def _open(self, artifact: Artifact) -> Result | None:
        job = self.job
        if artifact.id in self._opened:
            return self._opened[artifact.id]
        if artifact.id in self._unusable or len(self._unusable) >= _MOST_DAMAGED:
            return None
        if not fingerprint_in(artifact.name, job.suite):
            return None
        if not is_trusted(job, artifact, job.default_branch, ["push"]):
            return None
        try:
            result, _ = fetch(job, artifact)
            if _is_as_named(job, result, artifact):
                return self._opened.setdefault(artifact.id, result)
            why = say("github.baseline_partial")
        except (BadInput, GitHubError) as error:
            why = str(error)
        self._unusable.add(artifact.id)
        self._remark("github.baseline_unusable", why)
        return None

    def _remark(self, key: str, why: str) -> None:
        if all(each.key != key for each in self.notes):
            self.notes.append(note(key, why=why))
            warn(say(key, why=why))


def _is_as_named(job: Job, result: Result, artifact: Artifact) -> bool:
    its_run = artifact.workflow_run
    same_commit = its_run is not None and result.commit == its_run.head_sha
    same_name = fingerprint_in(artifact.name, job.suite) == result.fingerprint
    return same_commit and same_name and not (result.selection or result.stopped)


@dataclass(frozen=True)
class Earlier:
    artifact: int
    run: tuple[int, int]
    """Its id and its attempt."""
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


def last_of_pull_request(job: Job, pull: PullRequest, known: int | None) -> Earlier | None:
    """Never a fork's: a commit that was since pushed over may have forged it."""

    def trusted(artifact: Artifact) -> bool:
        return is_trusted(job, artifact, pull.head.ref, _PULL_REQUEST)

    return None if pull.is_fork else _newest(job, f"pr{pull.number}", trusted, known)


def last_of_commit(job: Job, pull: PullRequest, known: int | None) -> Earlier | None:
    """By a run of the pull request as it stands, which is as trustworthy as this one."""

    def same_commit(artifact: Artifact) -> bool:
        its_run, source = artifact.workflow_run, pull.head.repo
        if its_run is None or source is None:
            return False
        return (its_run.head_sha, its_run.head_repository_id) == (pull.head.sha, source.id)

    return _newest(job, f"pr{pull.number}", same_commit, known)


def _newest(
    job: Job, occasion: str, wanted: Callable[[Artifact], bool], known: int | None = None
) -> Earlier | None:
    """A `known` artifact is found however many others have been uploaded since."""
    with suppress(EvalbotError):
        artifacts = job.api.artifacts(limit=100 if known else RECENT)
        if known and all(each.id != known for each in artifacts):
            with suppress(GitHubError):
                artifacts.append(job.api.artifact(known))
        for name, artifact in with_dated_names(artifacts):
            if name.suite == job.suite and name.occasion == occasion and wanted(artifact):
                run = artifact.workflow_run.id if artifact.workflow_run else 0
                return Earlier(artifact.id, (run, name.attempt), *fetch(job, artifact))
    return None


def _kept_baseline(job: Job, branch: str, fingerprint: str | None) -> Result | None:
    """Main's newest result of that fingerprint, or of any. Never a drift run's."""
    try:
        with _history_branch(job, branch) as history:
            return _newest_kept(history, fingerprint)
    except (EvalbotError, OSError) as error:
        warn(say("github.history_unread", why=error))
        return None


def _newest_kept(history: HistoryBranch, fingerprint: str | None) -> Result | None:
    pushes = [each for each in history.entries() if each.kind == "push" and not each.partial]
    usable = [
        each for each in pushes if each.critical.of and fingerprint in (None, each.fingerprint)
    ]
    for entry in sorted(usable, key=lambda each: each.date, reverse=True)[:_MOST_TRIED]:
        if data := history.files(entry, [RESULT]).get(RESULT):
            try:
                result = parse_result(data, entry.name)
            except BadInput as error:
                warn(say("github.history_passed_over", why=error))
                continue
            if result.fingerprint == entry.fingerprint and not (result.stopped or result.selection):
                return result
    return None


def _history_branch(job: Job, branch: str) -> AbstractContextManager[HistoryBranch]:
    environ = {**os.environ, **credentials(job.server_url, job.token), **_AUTHOR}
    return open_branch(remote_url(job), branch, job.suite, environ)
