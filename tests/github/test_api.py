import os
import time

import pytest

from evalbot.github import api as failures
from evalbot.github import artifacts
from evalbot.github.api import Api, GitHubError
from tests.support.github import READ_ONLY, REPOSITORY, USUAL, unzip


@pytest.fixture
def api(github):
    github.tokens["t"] = USUAL | {"issues: write"}
    return Api(github.url, REPOSITORY, "t")


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(failures.time, "sleep", waited.append)
    return waited


@pytest.mark.parametrize("took_place", [True, False])
def test_a_502_leaves_exactly_one_comment_and_one_issue(api, github, took_place):
    github.fail("POST .*/comments", 502, after_acting=took_place)
    github.fail("POST .*/issues$", 502, after_acting=took_place)
    api.add_comment(1, "Hello\n")
    api.add_issue("Drift", "Hello\n")
    assert (len(github.comments), len(github.issues)) == (1, 1)


def test_an_edit_is_tried_again(api, github):
    github.add_comment(1, "Old")
    github.fail("PATCH", 502, times=2)
    api.edit_comment(1, api.comments(1)[0], "New")
    assert github.comments[0]["body"] == "New"


@pytest.mark.parametrize(
    ("status", "message", "headers", "wait"),
    [
        (429, "Slow down", {"Retry-After": "7"}, 7),
        (403, "You have exceeded a secondary rate limit", None, 60),
        (429, "Slow down", None, 60),
        (403, "Limit", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1"}, 1),
    ],
)
def test_a_rate_limit_is_waited_out(api, github, waits, status, message, headers, wait):
    github.fail("GET", status, message=message, headers=headers)
    assert api.comments(1) == []
    assert waits == [wait]


def test_a_long_rate_limit_is_not_waited_for_or_taken_for_a_permission(api, github, waits):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)}
    github.fail("GET", 403, message="API rate limit exceeded", headers=headers)
    with pytest.raises(GitHubError) as caught:
        api.comments(1)
    assert caught.value.advice("actions: read") == "GitHub answered 403: API rate limit exceeded."
    assert waits == []


def test_a_denial_names_the_permission_at_once(api, github):
    github.tokens["t"] = READ_ONLY
    with pytest.raises(GitHubError) as caught:
        api.add_comment(1, "Hello")
    assert "needs the permission `pull-requests: write`" in caught.value.advice(
        "pull-requests: write"
    )
    assert len(github.requests) == 1


@pytest.mark.parametrize("method", ["pull_request", "run"])
def test_a_denial_of_one_object_is_not_taken_for_an_outage(api, github, waits, method):
    github.tokens["t"] = set()
    with pytest.raises(GitHubError) as caught:
        getattr(api, method)(1)
    assert (caught.value.code, waits) == (403, [])


def test_an_outage_ends_in_our_own_error(api, github, waits):
    github.fail("GET", 503, times=99, headers={"Server": "down"})
    with pytest.raises(GitHubError, match="503"):
        api.artifacts()
    assert waits == list(failures.PAUSES)


def test_artifacts_come_newest_first_from_every_page_without_the_expired(api, github):
    run = github.add_run("push", "main", "a" * 40)
    made = [github.add_artifact(run, "same", b"") for _ in range(230)]
    made[-1]["expires"] = github.now
    github.artifacts.sort(key=lambda artifact: artifact["id"] * 37 % 101)
    assert [each.id for each in api.artifacts("same")] == [each["id"] for each in made[-2::-1]]


def test_an_upload_of_several_blocks_comes_back_whole(api, github, monkeypatch):
    monkeypatch.setattr(artifacts, "BLOCK", 1000)
    files = {"result.json": os.urandom(12_000), "base/é.md": b"text"}
    token = github.runtime_token(github.add_run("push", "main", "a" * 40), 1)
    github.fail("PUT", 503)
    github.fail("Finalize", 500)
    artifact_id = artifacts.upload(f"{github.url}/some/path/", token, "evalbot-x", files)
    [artifact] = api.artifacts("evalbot-x")
    assert artifact.id == artifact_id
    assert unzip({"data": api.download(artifact)}) == files


def test_a_failed_upload_does_not_quote_its_signed_address(github):
    token = github.runtime_token(github.add_run("push", "main", "a" * 40), 1)
    github.fail("PUT", 403)
    with pytest.raises(GitHubError) as caught:
        artifacts.upload(github.url, token, "evalbot-x", {"a": b""})
    assert str(caught.value) == "GitHub answered 403: No."


@pytest.mark.parametrize("token", ["", "plain", "a.!!!.c", "a.e30.c"])
def test_a_token_that_allows_no_upload_is_said_so(github, token):
    with pytest.raises(GitHubError, match="does not allow uploads"):
        artifacts.upload(github.url, token, "evalbot-x", {})
