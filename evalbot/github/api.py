"""One repository's REST API. Every method may raise `GitHubError`, and nothing else.

A lazy object is completed before pydantic reads it, or GitHub's refusal would pass for bad data.
"""

from collections.abc import Callable, Iterable
from itertools import islice

import httpx
from github import Auth, Github

from evalbot.github.failures import GitHubError, check, patient
from evalbot.github.records import Artifact, Comment, Issue, Labelling, PullRequest, Run, User

LARGEST_DOWNLOAD = 256 * 2**20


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

    @patient
    def default_branch(self) -> str:
        return self._repo.default_branch

    @patient
    def login(self) -> str:
        """Whose token this is. GitHub refuses to say for a workflow's or an app's."""
        return self._github.get_user().login

    @patient
    def can_write(self, user: User) -> bool:
        return self._repo.get_collaborator_permission(user.login) in ("admin", "write")

    @patient
    def merge_base(self, base: str, head: str) -> str:
        return self._repo.compare(base, head).merge_base_commit.sha

    @patient
    def pull_request(self, number: int) -> PullRequest:
        return PullRequest.model_validate(self._repo.get_pull(number).complete())

    @patient
    def last_labelling(self, number: int, label: str) -> Labelling | None:
        labellings = [
            Labelling.model_validate(event)
            for event in self._repo.get_issue(number).get_events()
            if event.event == "labeled" and event.label and event.label.name.lower() == label
        ]
        return max(labellings, key=lambda labelling: labelling.created_at, default=None)

    @patient
    def open_pull_requests(self) -> list[PullRequest]:
        return [PullRequest.model_validate(each) for each in self._repo.get_pulls(state="open")]

    @patient
    def comments(self, number: int) -> list[Comment]:
        return self._comments(number)

    def add_comment(self, number: int, body: str) -> None:
        _once(
            create=lambda: self._repo.get_issue(number).create_comment(body),
            exists=lambda: any(_same(each.body, body) for each in self._comments(number)),
        )

    @patient
    def edit_comment(self, number: int, comment: Comment, body: str) -> None:
        self._repo.get_issue(number).get_comment(comment.id).edit(body)

    @patient
    def open_issues(self) -> list[Issue]:
        return self._open_issues()

    def add_issue(self, title: str, body: str) -> None:
        _once(
            create=lambda: self._repo.create_issue(title, body),
            exists=lambda: any(_same(each.body or "", body) for each in self._open_issues()),
        )

    @patient
    def edit_issue(self, issue: Issue, body: str, *, close: bool = False) -> None:
        self._repo.get_issue(issue.number).edit(body=body, state="closed" if close else "open")

    @patient
    def run(self, run_id: int) -> Run:
        return Run.model_validate(self._repo.get_workflow_run(run_id).complete())

    @patient
    def pushes_of(self, commit: str) -> list[Run]:
        runs = self._repo.get_workflow_runs(event="push", head_sha=commit)
        return [Run.model_validate(run) for run in runs]

    @patient
    def artifacts(self, name: str | None = None, *, limit: int | None = None) -> list[Artifact]:
        """The repository's artifacts, or those of exactly this name."""
        listing = self._repo.get_artifacts(name) if name else self._repo.get_artifacts()
        return _newest_first(islice(listing, limit))

    @patient
    def artifact(self, artifact_id: int) -> Artifact:
        return Artifact.model_validate(self._repo.get_artifact(artifact_id))

    @patient
    def artifacts_of(self, run_id: int) -> list[Artifact]:
        return _newest_first(self._repo.get_workflow_run(run_id).get_artifacts())

    @patient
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
                    raise GitHubError(f"It is larger than {LARGEST_DOWNLOAD >> 20} MB.", 413)
        return bytes(data)

    def _comments(self, number: int) -> list[Comment]:
        listing = self._repo.get_issue(number).get_comments()
        return [Comment.model_validate(comment) for comment in listing]

    def _open_issues(self) -> list[Issue]:
        return [Issue.model_validate(issue) for issue in self._repo.get_issues(state="open")]


def _once(create: Callable[[], object], exists: Callable[[], bool]) -> None:
    """A creation that was answered with a 502 may have taken place: look before trying again."""
    tried = False

    @patient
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
