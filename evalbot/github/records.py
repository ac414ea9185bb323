"""The few fields that evalbot reads of GitHub's objects, from the API or an event's payload."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True, defer_build=True)


class User(Record):
    login: str


class IssueLabel(Record):
    name: str


class RepositoryId(Record):
    id: int


class PullRequestRef(Record):
    ref: str
    sha: str
    repo: RepositoryId | None = None
    """`None` once a fork is deleted."""


class PullRequest(Record):
    number: int
    head: PullRequestRef
    base: PullRequestRef
    labels: tuple[IssueLabel, ...] = ()

    @property
    def is_fork(self) -> bool:
        return self.head.repo != self.base.repo


class MergeGroup(Record):
    head_ref: str
    base_ref: str
    base_sha: str


class Comment(Record):
    id: int
    user: User | None
    body: str = ""
    updated_at: datetime


class Issue(Record):
    number: int
    user: User | None
    body: str | None = None


class Labelling(Record):
    actor: User | None
    created_at: datetime


class Run(Record):
    id: int
    event: str
    head_sha: str
    head_branch: str | None
    head_repository: RepositoryId | None = None


class ArtifactRun(Record):
    """What a listing of artifacts tells of the run behind one."""

    id: int
    repository_id: int
    head_repository_id: int | None
    head_branch: str | None
    head_sha: str

    @property
    def is_fork(self) -> bool:
        return self.head_repository_id != self.repository_id


class Artifact(Record):
    id: int
    name: str
    expired: bool
    created_at: datetime
    workflow_run: ArtifactRun | None = None
