"""One repository's REST API. Every method may raise `GitHubError`, and nothing else.

A lazy object is completed before pydantic reads it, or GitHub's refusal would pass for bad data.
"""

import time
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import wraps
from itertools import islice
from typing import ParamSpec, TypeVar

import httpx
from github import Auth, Github, GithubException
from pydantic import BaseModel, ConfigDict

from evalbot.errors import CannotEvaluate
from evalbot.messages import say

P = ParamSpec("P")
T = TypeVar("T")
PAUSES = (0.5, 2.0, 5.0)
LONGEST_WAIT = 90
LARGEST_DOWNLOAD = 256 * 2**20


class Record(BaseModel):
    """The few fields that evalbot reads of an object, from the API or an event's payload."""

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
    state: str | None = None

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
    event: str
    actor: User | None
    created_at: datetime


class Run(Record):
    id: int
    event: str
    head_sha: str
    head_branch: str | None
    head_repository: RepositoryId | None = None
    run_attempt: int | None = None
    conclusion: str | None = None
    path: str | None = None
    """Of its workflow."""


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


class GitHubError(CannotEvaluate):
    def __init__(self, message: str, code: int | None = None, wait: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.wait = wait
        """How long GitHub asked us to stay away."""

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed in a moment."""
        if self.wait is not None:
            return self.wait <= LONGEST_WAIT
        return self.code is None or self.code >= 500

    def advice(self, permission: str) -> str:
        """What happened and, if the token was refused, what it lacks."""
        if self.code in (403, 404) and self.wait is None:
            return say("github.needs_permission", why=self, permission=permission)
        return str(self)


def refusal(code: int, headers: Mapping[str, str], message: str) -> GitHubError:
    """The error for one HTTP answer. `headers` must know its names in lower case."""
    wait: float | None = None
    if headers.get("retry-after", "").isdecimal():
        wait = int(headers["retry-after"])
    elif code in (403, 429) and headers.get("x-ratelimit-remaining") == "0":
        reset = headers.get("x-ratelimit-reset", "")
        wait = max(int(reset) - time.time(), 0) + 1 if reset.isdecimal() else 1
    elif code == 429 or (code == 403 and "rate limit" in message.lower()):
        wait = 60
    key = "github.answered_with" if message else "github.answered"
    return GitHubError(say(key, code=code, text=message[:200].rstrip(".")), code, wait)


def check(response: httpx.Response) -> None:
    """Unlike `raise_for_status`, never quotes the address, which may be signed."""
    if response.is_success:
        return
    response.read()
    try:
        body = response.json()
    except ValueError:
        body = None
    raise refusal(response.status_code, response.headers, _message(body))


def retrying(request: Callable[P, T]) -> Callable[P, T]:
    """Try again through outages and short rate limits. `request` must be safe to repeat."""

    @wraps(request)
    def insist(*args: P.args, **kwargs: P.kwargs) -> T:
        for pause in PAUSES:
            try:
                return _translated(lambda: request(*args, **kwargs))
            except GitHubError as error:
                if not error.passing:
                    raise
                time.sleep(pause if error.wait is None else error.wait)
        return _translated(lambda: request(*args, **kwargs))

    return insist


def _translated(request: Callable[[], T]) -> T:
    try:
        return request()
    except GithubException as error:
        raise refusal(error.status, error.headers or {}, _message(error.data)) from None
    except (OSError, httpx.HTTPError) as error:  # PyGithub's connection errors are OSErrors
        raise GitHubError(say("github.unreachable", kind=type(error).__name__)) from None
    except GitHubError:
        raise
    except Exception:  # PyGithub trusts an answer's shape, and fails in any way on another
        raise GitHubError(say("github.unreadable")) from None


def _text(value: object) -> str:
    """PyGithub gives `None` for a field that the answer lacks."""
    if not (isinstance(value, str) and value):
        raise ValueError(value)
    return value


def _message(body: object) -> str:
    return str(body.get("message") or body.get("msg") or "") if isinstance(body, dict) else ""


class Api:
    def __init__(self, url: str, repository: str, token: str) -> None:
        self._github = Github(
            base_url=url,
            auth=Auth.Token(token) if token else None,
            per_page=100,
            lazy=True,
            retry=None,  # PyGithub's own would post a comment again after a 502
            seconds_between_requests=None,
            seconds_between_writes=None,
        )
        self._repo = self._github.get_repo(repository)
        self._artifacts_url = f"{url}/repos/{repository}/actions/artifacts"
        self._authorization = {"Authorization": f"Bearer {token}"} if token else {}

    @retrying
    def default_branch(self) -> str:
        return _text(self._repo.default_branch)

    @retrying
    def login(self) -> str:
        """Whose token this is. GitHub refuses to say for a workflow's or an app's."""
        return _text(self._github.get_user().login)

    @retrying
    def can_write(self, user: User) -> bool:
        return _text(self._repo.get_collaborator_permission(user.login)) in ("admin", "write")

    @retrying
    def merge_base(self, base: str, head: str) -> str:
        return _text(self._repo.compare(base, head).merge_base_commit.sha)

    @retrying
    def pull_request(self, number: int) -> PullRequest:
        return PullRequest.model_validate(self._repo.get_pull(number).complete())

    @retrying
    def last_labelling(self, number: int, label: str) -> Labelling | None:
        """The last time that the label was put on or taken off."""
        labellings = [
            Labelling.model_validate(event)
            for event in self._repo.get_issue(number).get_events()
            if event.event in ("labeled", "unlabeled")
            if _text(event.label and event.label.name).lower() == label
        ]
        return max(reversed(labellings), key=lambda labelling: labelling.created_at, default=None)

    @retrying
    def open_pull_requests(self) -> list[PullRequest]:
        return [PullRequest.model_validate(each) for each in self._repo.get_pulls(state="open")]

    @retrying
    def comments(self, number: int) -> list[Comment]:
        return self._comments(number)

    def add_comment(self, number: int, body: str) -> None:
        _once(
            create=lambda: self._repo.get_issue(number).create_comment(body),
            exists=lambda: any(_same(each.body, body) for each in self._comments(number)),
        )

    @retrying
    def edit_comment(self, number: int, comment: Comment, body: str) -> None:
        self._repo.get_issue(number).get_comment(comment.id).edit(body)

    @retrying
    def open_issues(self) -> list[Issue]:
        return self._open_issues()

    def add_issue(self, title: str, body: str) -> None:
        _once(
            create=lambda: self._repo.create_issue(title, body),
            exists=lambda: any(_same(each.body or "", body) for each in self._open_issues()),
        )

    @retrying
    def edit_issue(self, issue: Issue, body: str, *, close: bool = False) -> None:
        self._repo.get_issue(issue.number).edit(body=body, state="closed" if close else "open")

    @retrying
    def run(self, run_id: int) -> Run:
        return Run.model_validate(self._repo.get_workflow_run(run_id).complete())

    @retrying
    def runs_of(self, commit: str, event: str) -> list[Run]:
        runs = self._repo.get_workflow_runs(event=event, head_sha=commit)
        return [Run.model_validate(run) for run in runs]

    @retrying
    def artifacts(self, name: str | None = None, *, limit: int | None = None) -> list[Artifact]:
        """The repository's artifacts, or those of exactly this name."""
        listing = self._repo.get_artifacts(name) if name else self._repo.get_artifacts()
        return _newest_first(islice(listing, limit))

    @retrying
    def artifact(self, artifact_id: int) -> Artifact:
        return Artifact.model_validate(self._repo.get_artifact(artifact_id))

    @retrying
    def artifacts_of(self, run_id: int) -> list[Artifact]:
        return _newest_first(self._repo.get_workflow_run(run_id).get_artifacts())

    @retrying
    def download(self, artifact: Artifact) -> bytes:
        # PyGithub cannot follow the redirection to storage. httpx drops the token on the way.
        url = f"{self._artifacts_url}/{artifact.id}/zip"
        data = bytearray()
        with httpx.stream(
            "GET", url, headers=self._authorization, follow_redirects=True, timeout=60
        ) as response:
            check(response)
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > LARGEST_DOWNLOAD:
                    raise GitHubError(say("github.too_large", size=LARGEST_DOWNLOAD >> 20), 413)
        return bytes(data)

    def _comments(self, number: int) -> list[Comment]:
        listing = self._repo.get_issue(number).get_comments()
        return [Comment.model_validate(comment) for comment in listing]

    def _open_issues(self) -> list[Issue]:
        return [Issue.model_validate(issue) for issue in self._repo.get_issues(state="open")]


def _once(create: Callable[[], object], exists: Callable[[], bool]) -> None:
    """A creation that was answered with a 502 may have taken place: look before trying again."""
    tried = False

    @retrying
    def attempt() -> None:
        nonlocal tried
        if not (tried and exists()):
            tried = True
            create()

    attempt()


def _same(stored: str, sent: str) -> bool:
    return stored.split() == sent.split()  # GitHub trims bodies


def _newest_first(listing: Iterable[object]) -> list[Artifact]:
    """Those that can still be downloaded. GitHub promises no order."""
    artifacts = [Artifact.model_validate(each) for each in listing]
    living = [artifact for artifact in artifacts if not artifact.expired]
    return sorted(living, key=lambda artifact: (artifact.created_at, artifact.id), reverse=True)
