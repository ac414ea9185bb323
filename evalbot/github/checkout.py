"""The version in the workspace, the commit to compare it with, and that commit's files."""

import base64
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from evalbot.console import log
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.git import GitError, Repository
from evalbot.github.api import GitHubError, PullRequest
from evalbot.github.job import Job
from evalbot.messages import say
from evalbot.result import Origin
from evalbot.version import Version, read_version

_GIVE_UP = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "60",
}
# A checkout with `lfs: true` requires git-lfs, which the image lacks. Pointers do instead.
_NO_LFS = {"filter.lfs.process": "", "filter.lfs.smudge": "", "filter.lfs.required": "false"}


def read_head(job: Job, origin: Origin) -> Version:
    if not any(job.workspace.iterdir()):
        raise BadInput(Problem(say("github.empty_workspace"), say("github.empty_workspace_fix")))
    if not job.config.is_relative_to(job.workspace):
        raise BadInput(Problem(say("github.config_outside", path=job.config)))
    workflows = [job.checkout.root / job.workflow] if job.workflow else []
    # Relative, so that messages name files as their authors know them.
    version = read_version(Path(os.path.relpath(job.config)), origin, workflows, os.environ)
    for warning in version.suite.warnings:
        log(warning)
    return version


def base_commit(job: Job, pull: PullRequest) -> str:
    """The first parent of the checked-out merge: the event's `base.sha` can be older."""
    head = (_has_git(job) and job.checkout.commit()) or job.commit
    if head == pull.head.sha:  # the workflow asked for the branch, not the merge
        try:
            return job.api.merge_base(pull.base.sha, head)
        except GitHubError:
            return pull.base.sha
    parents = _parents(job, head)
    if head == job.commit and job.event == "pull_request":
        # Once merged, a pull request's runs may get an ordinary commit of its base.
        if parents and pull.state != "closed":
            _require_current(job, pull, parents)
        return parents[0] if parents else pull.base.sha
    if parents[1:] == [pull.head.sha]:
        _require_current(job, pull, parents)
        return parents[0]
    cause = say("github.other_commit", commit=head[:7])
    raise BadInput(Problem(cause, say("github.other_commit_fix")))


def _require_current(job: Job, pull: PullRequest, parents: list[str]) -> None:
    """GitHub can give a run the test merge of a former head, or into a former base."""
    base, *merged = parents
    if merged != [pull.head.sha]:
        # The merge may be newer than the event. The comment is then left to the newer run.
        pull = job.api.pull_request(pull.number)
        if pull.state == "closed":
            return
    on_base = base == pull.base.sha or last_shared(job, pull.base.ref, base) == base
    if merged != [pull.head.sha] or not on_base:
        raise CannotEvaluate(
            say("github.outdated_merge", commit=pull.head.sha[:7], branch=pull.base.ref)
        )


def last_shared(job: Job, branch: str, commit: str) -> str:
    """The commit itself if the branch holds it, or else its last ancestor there."""
    try:
        return job.api.merge_base(branch, commit)
    except GitHubError as error:
        why = error.advice("contents: read")
        raise CannotEvaluate(say("github.no_base", branch=branch, why=why)) from None


def remote_branches(job: Job, pattern: str) -> dict[str, str]:
    """Each one's full name, by its commit."""
    with tempfile.TemporaryDirectory() as folder:  # the checkout may hold a header of its own
        listing = Repository(Path(folder), os.environ).git(
            "ls-remote", "--", remote_url(job), pattern, env=credentials(job.server_url, job.token)
        )
    return dict(line.split("\t", 1) for line in listing.splitlines())


def export(job: Job, commit: str, folder: Path) -> None:
    with _holding(job, commit) as repository:
        repository.export(commit, folder, _configured(_NO_LFS))


def remote_url(job: Job) -> str:
    try:
        origin = job.checkout.git("config", "--local", "remote.origin.url")
    except GitError:
        origin = ""
    usable = origin.startswith(("https://", "http://", "file://", "/"))  # the image has no ssh
    return origin if usable else f"{job.server_url}/{job.repository}"


def credentials(server_url: str, token: str) -> dict[str, str]:
    """An environment for git. The token stays off its command line, and goes to GitHub alone."""
    if not token:
        return _GIVE_UP
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    header = {f"http.{server_url}/.extraheader": f"AUTHORIZATION: basic {basic}"}
    return _GIVE_UP | _configured(header)


def _configured(settings: Mapping[str, str]) -> dict[str, str]:
    """Git's settings as variables, after those that the job already has."""
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for index, (key, value) in enumerate(settings.items(), first):
        variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return variables


def _parents(job: Job, commit: str) -> list[str]:
    # In a shallow checkout, only the commit's own text still names its parents.
    try:
        with _holding(job, commit) as repository:
            header = repository.git("cat-file", "commit", commit).partition("\n\n")[0]
    except GitError:
        return []
    return [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]


@contextmanager
def _holding(job: Job, commit: str) -> Iterator[Repository]:
    """A missing commit is fetched into a scratch repository: the checkout stays as it is."""
    if _has_git(job) and _is_whole(job.checkout, commit):
        yield job.checkout
        return
    with tempfile.TemporaryDirectory() as folder:
        scratch = Repository(Path(folder), os.environ)
        scratch.init(like=commit)
        fetch = "fetch", "--quiet", "--depth=1", "--no-tags", "--no-auto-gc", "--"
        scratch.git(*fetch, remote_url(job), commit, env=credentials(job.server_url, job.token))
        # The checkout, which has the submodules, borrows the objects that were fetched.
        lent = {
            **os.environ,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": str(scratch.root / ".git/objects"),
        }
        yield Repository(job.checkout.root, lent) if _has_git(job) else scratch


def _has_git(job: Job) -> bool:
    return (job.checkout.root / ".git").exists()


def _is_whole(repository: Repository, commit: str) -> bool:
    """A partial clone knows a commit without having its files."""
    try:
        objects = repository.git("rev-list", "--objects", "--missing=print", "--no-walk", commit)
    except GitError:
        return False
    return "\n?" not in objects
