"""Results as artifacts: their names, putting one away, and opening one again.

evalbot-shop-baseline-<fingerprint>       what a pull request looks up
evalbot-shop-2026-03-02-pr12-1a2b3c4-1    the archive: date, occasion, commit, attempt
"""

import base64
import datetime
import hashlib
import io
import json
import re
import secrets
import zipfile
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote, urljoin

import httpx

from evalbot.archive.store import BASE, RESULT, parse_result, unzipped
from evalbot.errors import BadInput, Problem
from evalbot.github.api import Artifact, GitHubError, check, retrying
from evalbot.github.job import Job
from evalbot.github.runner import warn
from evalbot.messages import os_reason, say
from evalbot.report.folder import write_folder
from evalbot.result import Result
from evalbot.values import Json

_DATED = re.compile(
    r"evalbot-(?:(?P<suite>.+)-)?(?P<date>\d{4}-\d\d-\d\d)"
    r"-(?P<occasion>main|branch|drift|queue|pr\d{1,9}|shard\d{1,9}of\d{1,9})"
    r"-(?P<commit>[0-9a-f]{7})-(?P<attempt>\d{1,9})(?:-x[0-9a-f]+)?"
)
SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService"
BLOCK = 8 * 2**20
RECENT = 500
"""How many of the repository's artifacts are searched, when there is no exact name to ask for."""


def _prefix(suite: str | None) -> str:
    return f"evalbot-{suite}-" if suite else "evalbot-"


def baseline_name(suite: str | None, fingerprint: str) -> str:
    return f"{_prefix(suite)}baseline-{fingerprint}"


def fingerprint_in(name: str, suite: str | None) -> str | None:
    """If the name is a baseline's. It ends in the attempt, when its run had already used it."""
    found = re.fullmatch(re.escape(baseline_name(suite, "")) + r"([0-9a-f]+)(?:-\d+)?", name)
    return found[1] if found else None


@dataclass(frozen=True)
class DatedName:
    suite: str | None
    date: datetime.date
    occasion: str
    """`main`, `branch` (a push elsewhere), `drift`, `queue`, `pr12` or `shard2of8`."""
    commit: str
    attempt: int

    def __str__(self) -> str:
        return f"{_prefix(self.suite)}{self.date}-{self.occasion}-{self.commit[:7]}-{self.attempt}"

    @classmethod
    def of(cls, job: Job, result: Result, occasion: str) -> "DatedName":
        return cls(job.suite, result.date.date(), occasion, result.commit or "", job.attempt)

    @classmethod
    def parse(cls, name: str) -> "DatedName | None":
        """A name may end in `-x<random>`, when its run had already used it."""
        found = _DATED.fullmatch(name)
        if not found:
            return None
        try:
            date = datetime.date.fromisoformat(found["date"])
        except ValueError:
            return None
        return cls(found["suite"], date, found["occasion"], found["commit"], int(found["attempt"]))


def with_dated_names(artifacts: Iterable[Artifact]) -> list[tuple[DatedName, Artifact]]:
    """Those that are dated results, of any suite."""
    return [(name, each) for each in artifacts if (name := DatedName.parse(each.name))]


def archive(job: Job, result: Result, occasion: str, files: Mapping[str, bytes]) -> int | None:
    """Write a result folder and upload it under a dated name. Returns the artifact's id."""
    dated = DatedName.of(job, result, occasion)
    try:
        write_folder(job.scratch / "evalbot" / str(dated), files)
    except OSError as error:
        warn(say("github.folder_unwritten", why=os_reason(error)))
    try:
        try:
            return put(job, str(dated), files)
        except GitHubError as error:
            if error.code != 409:
                raise
            return put(job, f"{dated}-x{secrets.token_hex(3)}", files)
    except GitHubError as error:
        warn(say("github.not_uploaded", why=error))
        return None


def put(job: Job, name: str, files: Mapping[str, bytes]) -> int:
    if job.runtime_token and not job.results_url:
        raise GitHubError(say("github.no_artifact_service"), 400)
    if not job.results_url:
        raise GitHubError(say("github.no_upload_in_run"), 400)
    return upload(job.results_url, job.runtime_token, name, files)


def fetch(job: Job, artifact: Artifact) -> tuple[Result, Result | None]:
    """The result in an artifact, and main's side if it came from a review."""
    data = job.api.download(artifact)
    head, base = (unzipped(data, member, artifact.name) for member in (RESULT, BASE))
    if head is None:
        raise BadInput(Problem(say("github.artifact_lacks", file=RESULT), file=artifact.name))
    return parse_result(head, artifact.name), parse_result(base, artifact.name) if base else None


def is_trusted(job: Job, artifact: Artifact, branch: str, events: Collection[str]) -> bool:
    """Any run can upload any name, even from a fork's branch called `main`."""
    its_run = artifact.workflow_run
    if its_run is None or its_run.is_fork or its_run.head_branch != branch:
        return False
    return job.api.run(its_run.id).event in events


def upload(results_url: str, token: str, name: str, files: Mapping[str, bytes]) -> int:
    """Returns the artifact's id. A name that this run already used gives a 409."""
    data = _zip(files)
    service = urljoin(results_url, SERVICE)
    artifact = _backend_ids(token) | {"name": name}
    with httpx.Client(timeout=60) as client:
        created = _call(client, f"{service}/CreateArtifact", token, artifact | {"version": 4})
        _store_in_blocks(
            client, _field(created, "signed_upload_url", "signedUploadUrl", "http.+"), data
        )
        proof = {"size": str(len(data)), "hash": f"sha256:{hashlib.sha256(data).hexdigest()}"}
        finished = _call(client, f"{service}/FinalizeArtifact", token, artifact | proof)
    return int(_field(finished, "artifact_id", "artifactId", r"[0-9]{1,20}"))


def _zip(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _backend_ids(token: str) -> dict[str, Json]:
    """The run and the job, as the runner's token (a JWT) names them."""
    try:
        scopes = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["scp"]
    except (ValueError, LookupError):
        scopes = ""
    found = re.search(r"Actions\.Results:([^:\s]+):([^:\s]+)", scopes)
    if not found:
        raise GitHubError(say("github.token_cannot_upload"), 401)
    return {"workflow_run_backend_id": found[1], "workflow_job_run_backend_id": found[2]}


@retrying
def _call(client: httpx.Client, url: str, token: str, body: Json) -> Json:
    response = client.post(url, json=body, headers={"Authorization": f"Bearer {token}"})
    check(response)
    return response.json()


def _field(answer: Json, snake_case: str, camel_case: str, shape: str) -> str:
    fields = answer if isinstance(answer, dict) and answer.get("ok") else {}
    value = fields.get(snake_case) or fields.get(camel_case)
    if not re.fullmatch(shape, str(value)):
        raise GitHubError(say("github.upload_declined"), 400)
    return str(value)


def _store_in_blocks(client: httpx.Client, url: str, data: bytes) -> None:
    # The address is extended by hand: httpx's `params` would erase its signature.
    blocks = ""
    for start in range(0, len(data), BLOCK):
        block = base64.b64encode(f"{start:018}".encode()).decode()
        address = f"{url}&comp=block&blockid={quote(block, safe='')}"
        _put_blob(client, address, data[start : start + BLOCK], "application/octet-stream")
        blocks += f"<Latest>{block}</Latest>"
    listing = f'<?xml version="1.0" encoding="UTF-8"?><BlockList>{blocks}</BlockList>'
    _put_blob(client, f"{url}&comp=blocklist", listing.encode(), "application/xml")


@retrying
def _put_blob(client: httpx.Client, url: str, content: bytes, media_type: str) -> None:
    headers = {
        "Content-Type": media_type,
        "x-ms-version": "2026-04-06",
        "x-ms-blob-content-type": "application/zip",
    }
    check(client.put(url, content=content, headers=headers))
