"""Uploading an artifact. The REST API cannot: this is the protocol of actions/upload-artifact."""

import base64
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from urllib.parse import quote, urljoin

import httpx

from evalbot.github.failures import GitHubError, check, patient
from evalbot.values import Json

SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService"
BLOCK = 8 * 2**20


def upload(results_url: str, token: str, name: str, files: Mapping[str, bytes]) -> int:
    """Returns the artifact's id. A name that this run already used gives a 409."""
    data = _zip(files)
    service = urljoin(results_url, SERVICE)
    artifact = _backend_ids(token) | {"name": name}
    with httpx.Client(timeout=60) as client:
        created = _call(client, f"{service}/CreateArtifact", token, artifact | {"version": 4})
        _store(client, _field(created, "signed_upload_url", "signedUploadUrl"), data)
        proof = {"size": str(len(data)), "hash": f"sha256:{hashlib.sha256(data).hexdigest()}"}
        finished = _call(client, f"{service}/FinalizeArtifact", token, artifact | proof)
    return int(_field(finished, "artifact_id", "artifactId"))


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
        raise GitHubError("The runner's token does not allow uploads.", 401)
    return {"workflow_run_backend_id": found[1], "workflow_job_run_backend_id": found[2]}


@patient
def _call(client: httpx.Client, url: str, token: str, body: Json) -> Json:
    response = client.post(url, json=body, headers={"Authorization": f"Bearer {token}"})
    check(response)
    return response.json()


def _field(answer: Json, snake_case: str, camel_case: str) -> str:
    value = answer.get("ok") and (answer.get(snake_case) or answer.get(camel_case))
    if not value:
        raise GitHubError("GitHub's artifact service declined it.", 400)
    return str(value)


def _store(client: httpx.Client, url: str, data: bytes) -> None:
    # The address is extended by hand: httpx's `params` would erase its signature.
    blocks = ""
    for start in range(0, len(data), BLOCK):
        block = base64.b64encode(f"{start:018}".encode()).decode()
        address = f"{url}&comp=block&blockid={quote(block, safe='')}"
        _put(client, address, data[start : start + BLOCK], "application/octet-stream")
        blocks += f"<Latest>{block}</Latest>"
    listing = f'<?xml version="1.0" encoding="UTF-8"?><BlockList>{blocks}</BlockList>'
    _put(client, f"{url}&comp=blocklist", listing.encode(), "application/xml")


@patient
def _put(client: httpx.Client, url: str, content: bytes, media_type: str) -> None:
    headers = {
        "Content-Type": media_type,
        "x-ms-version": "2026-04-06",
        "x-ms-blob-content-type": "application/zip",
    }
    check(client.put(url, content=content, headers=headers))
