"""Results that earlier runs paid for. Finding none only costs calls, so nothing here raises."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from evalbot.errors import EvalbotError
from evalbot.github.artifacts import RECENT, fetch, is_trusted, occasion_of
from evalbot.github.failures import GitHubError
from evalbot.github.job import Job
from evalbot.github.memory import Memory
from evalbot.github.records import Artifact, PullRequest
from evalbot.result import Result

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
        maker, source = artifact.workflow_run, pull.head.repo
        if maker is None or source is None:
            return False
        return (maker.head_sha, maker.head_repository_id) == (pull.head.sha, source.id)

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
