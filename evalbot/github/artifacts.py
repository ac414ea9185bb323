"""Results as artifacts: putting one away, and opening one again."""

import secrets
from collections.abc import Collection, Mapping

from evalbot.archive.store import BASE, RESULT, parse_result, unzipped
from evalbot.errors import BadInput, Problem
from evalbot.github.failures import GitHubError
from evalbot.github.job import Job
from evalbot.github.names import DatedName
from evalbot.github.records import Artifact
from evalbot.github.runner import warn
from evalbot.github.upload import upload
from evalbot.report.folder import write_folder
from evalbot.result import Result

RECENT = 500
"""How many of the repository's artifacts are searched, when there is no exact name to ask for."""


def archive(job: Job, result: Result, occasion: str, files: Mapping[str, bytes]) -> int | None:
    """Write a result folder and upload it under a dated name. Returns the artifact's id."""
    dated = DatedName(job.suite, result.date.date(), occasion, result.commit or "", job.attempt)
    try:
        write_folder(job.scratch / "evalbot" / str(dated), files)
    except OSError as error:
        warn(f"The result folder could not be written: {error.strerror}.")
    try:
        try:
            return put(job, str(dated), files)
        except GitHubError as error:
            if error.code != 409:
                raise
            return put(job, f"{dated}-x{secrets.token_hex(3)}", files)
    except GitHubError as error:
        warn(f"The result was not uploaded. {error}")
        return None


def put(job: Job, name: str, files: Mapping[str, bytes]) -> int:
    if not job.results_url:
        raise GitHubError("The runner offers no upload to a `run:` step: use the Action.", 400)
    return upload(job.results_url, job.runtime_token, name, files)


def fetch(job: Job, artifact: Artifact) -> tuple[Result, Result | None]:
    """The result in an artifact, and main's side if it came from a review."""
    data = job.api.download(artifact)
    head, base = (unzipped(data, member, artifact.name) for member in (RESULT, BASE))
    if head is None:
        raise BadInput(Problem(f"This artifact holds no {RESULT}.", file=artifact.name))
    return parse_result(head, artifact.name), parse_result(base, artifact.name) if base else None


def occasion_of(job: Job, artifact: Artifact) -> str | None:
    """`None` unless this is a dated result of the job's own suite."""
    name = DatedName.parse(artifact.name)
    return name.occasion if name and name.suite == job.suite else None


def is_trusted(job: Job, artifact: Artifact, branch: str, events: Collection[str]) -> bool:
    """Any run can upload any name, even from a fork's branch called `main`."""
    maker = artifact.workflow_run
    if maker is None or maker.is_fork or maker.head_branch != branch:
        return False
    return job.api.run(maker.id).event in events
