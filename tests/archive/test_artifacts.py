"""`evalbot archive` on a repository that has only its artifacts."""

import os

import pytest

from evalbot.archive import index
from evalbot.archive.store import read_result
from evalbot.github.archives import RemoteRepository
from tests.support.archived import Team
from tests.support.github import GitHub, rezip, unzip
from tests.support.hosted import BAD, SHOP
from tests.support.project import Project


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A push to main, then a pull request that is blocked."""
    folder = tmp_path_factory.mktemp("busy")
    with GitHub(folder / "github") as github:
        team = Team(github, folder)
        team.main = team.push(SHOP).trigger.sha
        team.pull = team.open({"prompt.txt": BAD})
        team.play(team.pull)
        yield team


def listed(team, *args):
    return [run["kind"] for run in team.ask("archive", "list", "--format", "json", *args).json]


def test_list_narrows(busy):
    assert listed(busy) == ["review", "push"]
    assert listed(busy, "--verdict", "blocked") == listed(busy, "--pr", 1) == ["review"]
    assert listed(busy, "--branch", "main") == listed(busy, "--commit", busy.main[:7]) == ["push"]
    assert listed(busy, "--until", "2001") == []
    assert listed(busy, "--date", f"{busy.github.now:%Y}", "--limit", 1) == ["review"]
    assert "#1" in busy.ask("archive", "list").out


def test_get_finds_a_result_by_any_of_its_names(busy, tmp_path):
    [artifact] = busy.github.named("-pr1-")
    head = busy.pull["head"]["sha"]
    wanted = {"latest": busy.main, "pr1": head, "#1": head, head[:9]: head, artifact["name"]: head}
    for which, commit in wanted.items():
        assert busy.ask("archive", "get", which, "--out", tmp_path).status == 0
        assert read_result(tmp_path).commit == commit
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == unzip(artifact)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["get", "2999-01"], "The last one before is of"),
        (["get", "2026-13"], "is not a date"),
        (["get", "yesterday"], "names no result"),
        (["list", "--since", "02/03/2026"], "is not a date"),
        (["list", "--repo", "shop"], "OWNER/NAME"),
        (["list", "--from", "branch"], "archive.branch"),
        (["list", "--from", "nowhere"], "no such folder"),
    ],
)
def test_a_wrong_request_is_explained(busy, args, message):
    done = busy.ask("archive", *args)
    assert (done.status, message in done.err) == (2, True), done.err


def test_the_token_may_come_from_gh(busy, tmp_path):
    for script, status in (("echo personal", 0), ("exit 1", 3), ("echo revoked", 3)):
        Project(tmp_path, {"gh": f"#!/bin/sh\n{script}\n"})
        (tmp_path / "gh").chmod(0o755)
        done = busy.ask("archive", "list", GITHUB_TOKEN="", PATH=f"{tmp_path}:{os.environ['PATH']}")
        assert (done.status, "token" in done.err) == (status, bool(status))


@pytest.mark.parametrize(
    ("origin", "repository"),
    [
        ("git@github.com:acme/shop.git", "acme/shop"),
        ("https://github.com/acme/shop.js/", "acme/shop.js"),
        ("ssh://git@github.com:22/acme/shop", "acme/shop"),
        ("https://notgithub.com/acme/shop", None),
    ],
)
def test_the_repository_is_read_from_origin(origin, repository):
    hub = RemoteRepository.find(None, origin, {})
    assert (hub and hub.repository) == repository


def test_a_fork_cannot_pass_for_main_nor_bring_its_own_page(team, tmp_path):
    main = team.push(SHOP).trigger.sha
    [real] = team.github.named("-main-")
    run = team.github.add_run("pull_request", "main", "f" * 40, fork=True)
    rezip(team.github.add_artifact(run, real["name"], b""), unzip(real) | {"report.html": "Theirs"})
    assert [each["commit"] for each in team.ask("history", "--format", "json").json["runs"]] == [
        main
    ]
    assert team.ask("archive", "get", "fffffff", "--out", tmp_path / "out").status == 0
    assert "Content-Security-Policy" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_unpacking_stays_in_its_folder_and_within_bounds(team, tmp_path, monkeypatch):
    team.push(SHOP)
    [artifact] = team.github.named("-main-")
    files, out = unzip(artifact), tmp_path / "deep" / "out"
    rezip(artifact, files | {"../escaped": "x", f"{tmp_path}/deep/absolute": "x", "run.sh": "x"})
    assert team.ask("archive", "get", "--out", out).status == 0
    assert {each.name for each in out.parent.rglob("*")} == {"out", *files}
    monkeypatch.setattr(index, "MAX_BYTES", 2**20)
    rezip(artifact, files | {"report.csv": " " * 2**20})
    done = team.ask("archive", "get", "--out", tmp_path / "large")
    assert (done.status, "limit of 1 MiB" in done.err) == (2, True)
    assert not (tmp_path / "large").exists()
