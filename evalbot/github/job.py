"""The job that the runner started: its event, its inputs and its addresses."""

import os
import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pydantic import Field, ValidationError

from evalbot.errors import BadInput, EvalbotError, Problem
from evalbot.formats.text import read_text
from evalbot.git import Repository
from evalbot.github.api import (
    Api,
    GitHubError,
    IssueLabel,
    MergeGroup,
    PullRequest,
    Record,
    Run,
    User,
)
from evalbot.messages import say
from evalbot.result import Origin
from evalbot.suite.load import load_config
from evalbot.values import Json
from evalbot.variables import expand


def suite_of(config: Path, path_in_repository: str) -> str | None:
    """Keeps its comment and its artifacts apart from those of the repository's other suites."""
    name: str | None
    try:
        name = load_config(config).name
    except (EvalbotError, OSError):
        name = _peek_name(config)
    if not name and path_in_repository != "evalbot.yml":
        name = path_in_repository.rpartition(".")[0]
    return re.sub(r"[^\w .-]", ".", name)[-60:] if name else None


def _peek_name(config: Path) -> str:
    try:
        found = re.search(r"(?m)^name: *([^#\r\n]*)", read_text(config))
        return expand(found[1].strip(" \t'\""), os.environ) if found else ""
    except (EvalbotError, OSError):
        return ""


class Home(Record):
    default_branch: str | None = None


class Payload(Record):
    action: str | None = None
    changes: dict[str, Json] = Field(default_factory=dict)
    label: IssueLabel | None = None
    repository: Home | None = None
    pull_request: PullRequest | None = None
    merge_group: MergeGroup | None = None
    workflow_run: Run | None = None


@dataclass(frozen=True)
class Job:
    event: str
    payload: Payload
    repository: str
    commit: str
    ref: str
    run_id: int
    attempt: int
    workflow: str | None
    """The running workflow's file, relative to the repository."""
    workspace: Path
    scratch: Path
    server_url: str
    api_url: str
    results_url: str
    runtime_token: str = field(repr=False)
    token: str = field(repr=False)
    config: Path
    shard: str
    merge: bool
    comment_author: str

    @cached_property
    def api(self) -> Api:
        return Api(self.api_url, self.repository, self.token)

    def is_ours(self, author: User | None) -> bool:
        if author is None:
            return False
        return author.login == self.comment_author or author.login == self._token_owner

    @cached_property
    def _token_owner(self) -> str | None:
        try:
            return self.api.login()
        except GitHubError as error:
            if error.passing:  # an outage must not make our comment look like a stranger's
                raise
            return None

    @cached_property
    def checkout(self) -> Repository:
        """It may sit in a folder of the workspace, or be a plain copy with no git."""
        found = Repository.around(self.config.parent, os.environ)
        inside = found is not None and found.root.is_relative_to(self.workspace)
        return found if found and inside else Repository(self.workspace, os.environ)

    @property
    def config_path(self) -> str:
        return self.in_repository(self.config)

    @cached_property
    def suite(self) -> str | None:
        return suite_of(self.config, self.config_path)

    @property
    def origin(self) -> Origin:
        return Origin(commit=self.commit, branch=self.branch, event=self.event)

    @cached_property
    def default_branch(self) -> str:
        if self.event == "schedule":  # its payload may lack the repository
            return self.branch
        home = self.payload.repository
        return (home and home.default_branch) or self.api.default_branch()

    @property
    def branch(self) -> str:
        return self.ref.removeprefix("refs/heads/")

    @property
    def on_default_branch(self) -> bool:
        return self.ref == f"refs/heads/{self.default_branch}"

    def run_url(self, run_id: int | None = None) -> str:
        return f"{self.server_url}/{self.repository}/actions/runs/{run_id or self.run_id}"

    def artifact_url(self, artifact: int | None, run_id: int | None = None) -> str:
        return f"{self.run_url(run_id)}/artifacts/{artifact}" if artifact else ""

    def in_repository(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.checkout.root)).as_posix()


def read_job(environ: Mapping[str, str]) -> Job:
    if not environ.get("GITHUB_EVENT_NAME") or not environ.get("GITHUB_REPOSITORY"):
        cause = say("github.not_a_workflow")
        raise BadInput(Problem(cause, say("github.not_a_workflow_fix")))
    workflow = re.search(r"/(\.github/workflows/.+?)@", environ.get("GITHUB_WORKFLOW_REF", ""))
    shard, merge = _input(environ, "shard"), _flag(environ, "merge")
    if shard and merge:
        raise BadInput(Problem(say("github.shard_and_merge")))
    return Job(
        event=environ["GITHUB_EVENT_NAME"],
        payload=_payload(environ.get("GITHUB_EVENT_PATH")),
        repository=environ["GITHUB_REPOSITORY"],
        commit=environ.get("GITHUB_SHA", ""),
        ref=environ.get("GITHUB_REF", ""),
        run_id=int(environ.get("GITHUB_RUN_ID") or 0),
        attempt=int(environ.get("GITHUB_RUN_ATTEMPT") or 1),
        workflow=workflow[1] if workflow else None,
        workspace=_workspace(environ),
        scratch=Path(environ.get("RUNNER_TEMP") or tempfile.gettempdir()),
        server_url=environ.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/"),
        api_url=environ.get("GITHUB_API_URL", "https://api.github.com").rstrip("/"),
        results_url=environ.get("ACTIONS_RESULTS_URL", ""),
        runtime_token=environ.get("ACTIONS_RUNTIME_TOKEN", ""),
        token=_input(environ, "github-token") or environ.get("GITHUB_TOKEN", ""),
        config=config_of(environ),
        shard=shard,
        merge=merge,
        comment_author=_input(environ, "comment-author") or "github-actions[bot]",
    )


def config_of(environ: Mapping[str, str]) -> Path:
    config = _workspace(environ) / (_input(environ, "config") or "evalbot.yml")
    return config.parent.resolve() / config.name


def _workspace(environ: Mapping[str, str]) -> Path:
    return Path(environ.get("GITHUB_WORKSPACE", ".")).resolve()


def _input(environ: Mapping[str, str], name: str) -> str:
    return environ.get(f"INPUT_{name.upper()}", "").strip()


def _flag(environ: Mapping[str, str], name: str) -> bool:
    value = _input(environ, name).lower()
    if value not in ("", "true", "false"):
        raise BadInput(
            Problem(say("github.not_a_flag", name=name, value=value), say("github.not_a_flag_fix"))
        )
    return value == "true"


def _payload(path: str | None) -> Payload:
    try:
        return Payload.model_validate_json(Path(path).read_bytes()) if path else Payload()
    except ValidationError as error:
        first = error.errors()[0]
        cause = say("github.not_an_event", place=".".join(map(str, first["loc"])), why=first["msg"])
        raise BadInput(Problem(cause, file=str(path))) from None
