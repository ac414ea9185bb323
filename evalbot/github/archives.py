"""A repository's archived results, seen from a person's own machine."""

import re
import subprocess
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from urllib.parse import urlsplit

from evalbot.archive.entry import Entry, RunKind, RunMetadata, entry_of
from evalbot.archive.index import StoredRun, unpacked
from evalbot.archive.store import BASE, RESULT, parse_result
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.github.api import Api, Artifact, ArtifactRun, GitHubError
from evalbot.github.artifacts import DatedName, with_dated_names
from evalbot.github.checkout import credentials
from evalbot.messages import say

MOST_LISTED = 3000
"""Of the repository's artifacts. GitHub cannot list by the start of a name."""

_KINDS: dict[str, RunKind] = {"main": "push", "branch": "push", "drift": "drift"}
_REPOSITORY = r"[\w.-]+/[\w.-]+?"


@dataclass(frozen=True)
class RemoteRepository:
    """One repository on GitHub, and the person's way in."""

    repository: str
    environ: Mapping[str, str]

    @classmethod
    def find(
        cls, given: str | None, origin: str | None, environ: Mapping[str, str]
    ) -> "RemoteRepository | None":
        if given and not re.fullmatch(_REPOSITORY, given):
            raise BadInput(
                Problem(
                    say("github.not_a_repository", name=given), say("github.not_a_repository_fix")
                )
            )
        host = re.escape(urlsplit(_server_url(environ)).hostname or "")
        found = re.search(rf"[/@]{host}(?::\d+)?[:/]({_REPOSITORY})(?:\.git)?/?$", origin or "")
        repository = given or environ.get("GITHUB_REPOSITORY") or (found and found[1])
        return cls(repository, environ) if repository else None

    @property
    def git_url(self) -> str:
        return f"{_server_url(self.environ)}/{self.repository}"

    @property
    def git_environment(self) -> dict[str, str]:
        return credentials(_server_url(self.environ), self._token)

    def artifacts(self, suite: str | None) -> tuple[list[StoredRun], str]:
        """The suite's dated results, and the default branch."""
        if not self._token:
            raise CannotEvaluate(say("github.no_token"))
        api = Api(self._api_url, self.repository, self._token)
        try:
            runs = [
                _stored(api, artifact, _label(artifact, name, run), run.is_fork)
                for name, artifact in with_dated_names(api.artifacts(limit=MOST_LISTED))
                if name.suite == suite and not name.occasion.startswith("shard")
                if (run := artifact.workflow_run)
            ]
            return runs, api.default_branch()
        except GitHubError as error:
            fix = say("github.token_must_read", repository=self.repository)
            refused = error.code in (401, 403, 404) and error.wait is None
            raise CannotEvaluate(f"{error} {fix}" if refused else str(error)) from None

    @property
    def _api_url(self) -> str:
        return (self.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/")

    @cached_property
    def _token(self) -> str:
        if token := self.environ.get("GITHUB_TOKEN") or self.environ.get("GH_TOKEN"):
            return token.strip()
        host = urlsplit(self._api_url).netloc.removeprefix("api.")
        command = ["gh", "auth", "token", "--hostname", host]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
        except (OSError, subprocess.SubprocessError):
            return ""
        return done.stdout.strip()


def _server_url(environ: Mapping[str, str]) -> str:
    return (environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")


def _label(artifact: Artifact, name: DatedName, run: ArtifactRun) -> RunMetadata:
    """Any run can upload any name: a fork's is a review, even from a branch called `main`."""
    number = name.occasion.removeprefix("pr")
    return RunMetadata(
        name=artifact.name,
        date=artifact.created_at,
        kind="review" if run.is_fork else _KINDS.get(name.occasion, "review"),
        commit=run.head_sha,
        branch=f"fork:{run.head_branch}" if run.is_fork else run.head_branch,
        pull_request=int(number) if number.isdecimal() else None,
        job=f"{run.id}/{name.attempt}",
    )


def _stored(api: Api, artifact: Artifact, label: RunMetadata, from_fork: bool) -> StoredRun:
    def files(names: Collection[str]) -> dict[str, bytes]:
        # A stranger's page could hold any script, so it is made again from the results.
        wanted = [name for name in names if not from_fork or name in (RESULT, BASE)]
        try:
            found = unpacked(api.download(artifact), label.name, wanted)
        except GitHubError as error:
            if error.code not in (404, 410, 413):
                raise
            raise BadInput(Problem(str(error), file=label.name)) from None
        if RESULT not in found:
            raise BadInput(Problem(say("github.artifact_lacks", file=RESULT), file=label.name))
        return found

    @cache
    def entry() -> Entry:
        result = parse_result(files([RESULT])[RESULT], label.name)
        return entry_of(result, label.name).model_copy(update=dict(label))

    return StoredRun(label, ("artifact",), entry, files)
