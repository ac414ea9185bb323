from datetime import timedelta

import pytest

from tests.support.github import USUAL
from tests.support.hosted import BAD, GOOD

DRIFTED = {"DRIFTED": "1"}
HOOK = 'case $DRIFTED$request in 1*delivery*) echo "48 hours"; exit;; 2*) exit 1;; esac'


@pytest.fixture
def team(team):
    team.permissions = USUAL | {"issues: write"}
    team.push({"hook.sh": HOOK})
    return team


def test_a_drift_opens_one_issue_and_recovery_closes_it(team, github):
    job = team.play(team.scheduling())
    assert (job.status, job.calls, github.issues) == (0, 2, [])

    for _ in range(2):
        job = team.play(team.scheduling(), env=DRIFTED)
        assert job.status == 1
    [issue] = github.issues
    assert issue["title"] == "evalbot: the bot has drifted from its baseline"
    assert job.outputs["artifact-url"] in issue["body"]
    assert len(github.named("baseline")) == 1

    assert team.play(team.scheduling(), env={"DRIFTED": "2"}).status == 3
    assert issue["state"] == "open"
    assert team.play(team.scheduling("workflow_dispatch")).status == 0
    assert issue["state"] == "closed"


def test_a_drift_is_neither_blamed_on_a_pull_request_nor_made_normal_by_a_push(team):
    assert team.play(team.open({"prompt.txt": GOOD + "hello:Hi.\n"}), env=DRIFTED).status == 0
    assert team.push({"README.md": "Hello"}, env=DRIFTED).calls == 0
    assert team.play(team.scheduling(), env=DRIFTED).status == 1


def test_a_quiet_repository_keeps_its_baseline_from_one_drift_run_to_the_next(team, github):
    team.push({"prompt.txt": BAD})
    for _ in range(3):
        github.now += timedelta(days=60)
        assert team.play(team.scheduling()).status == 0
    assert team.push({"README.md": "Hello"}).calls == 0


def test_a_manual_run_on_another_branch_opens_no_issue(team, github):
    team.commit({"prompt.txt": BAD}, "feature")
    job = team.play(team.scheduling("workflow_dispatch", "feature"))
    assert (job.status, github.issues) == (1, [])
    assert "may come from an edit" in job.summary


def test_someone_else_s_issue_is_left_alone(team, github):
    team.play(team.scheduling(), env=DRIFTED)
    github.issues[0]["user"] = {"login": "stranger"}
    team.play(team.scheduling())
    assert github.issues[0]["state"] == "open"


def test_without_the_right_to_write_issues_a_drift_still_fails(team):
    team.permissions = USUAL
    job = team.play(team.scheduling(), env=DRIFTED)
    assert job.status == 1
    assert "needs the permission `issues: write`" in job.log
