import json
import sys
from datetime import timedelta

import pytest

from tests.support.github import USUAL, rezip, unzip
from tests.support.hosted import (
    BAD,
    CASES,
    CONFIG,
    ENTRY_POINT,
    GOOD,
    ON_THE_RUNNER,
    SHOP,
    needs_node,
)

pytestmark = pytest.mark.journey

TIDIED = {"bot.sh": SHOP["bot.sh"] + "# tidied\n"}
MAIN_CANNOT_RUN = {"hook.sh": "[ -e .git ] || exit 1"}


def baseline_used(team, edit=TIDIED, **options):
    """The footer's first part, which says what the pull request was compared with."""
    pull = team.open(edit)
    team.play(pull, **options)
    return team.comment(pull).splitlines()[-1].partition(" · ")[0]


def edit_result(artifact, **changes):
    result = json.loads(unzip(artifact)["result.json"])
    rezip(artifact, {"result.json": json.dumps(result | changes)})


def test_a_baseline_serves_every_commit_with_the_same_watched_files(team):
    measured = team.push().trigger.sha
    team.commit({"README.md": "A commit whose run was cancelled"})
    pull = team.open(TIDIED)
    assert team.play(pull).calls == 2
    assert measured[:7] in team.comment(pull)


def test_a_baseline_with_generated_files_is_found_by_its_commit(team):
    def generate(workspace):
        workspace.write({"prompt.txt": GOOD + "built:Yes.\n"})

    measured = team.push(before=generate).trigger.sha
    used = baseline_used(team, before=generate)
    assert measured[:7] in used
    assert ", run on " not in used


@pytest.mark.parametrize(
    "run",
    [
        {"event": "pull_request", "branch": "main", "fork": True},
        {"event": "push", "branch": "main", "fork": True},
        {"event": "push", "branch": "feature"},
        {"event": "workflow_run", "branch": "main"},
        {"event": "schedule", "branch": "main"},
    ],
    ids=str,
)
def test_only_a_push_to_this_repository_s_main_makes_a_baseline(team, github, run):
    sha = team.push().trigger.sha
    [baseline] = github.named("baseline")
    baseline["run"] = github.add_run(sha=sha, **run)
    assert ", run on " in baseline_used(team)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda artifact: artifact.update(data=artifact["data"][:100]),
        lambda artifact: rezip(artifact, {"other.txt": ""}),
        lambda artifact: edit_result(artifact, format=99),
        lambda artifact: edit_result(artifact, selection={"tags": ["some"]}),
        lambda artifact: edit_result(artifact, stopped="Cancelled."),
        lambda artifact: edit_result(artifact, commit="f" * 40),
    ],
    ids=["cut", "empty", "newer", "partial", "stopped", "other commit"],
)
def test_an_unusable_baseline_is_passed_over_aloud(team, github, spoil):
    team.push()
    spoil(*github.named("baseline"))
    assert ", run on " in baseline_used(team)
    assert github.comments[-1]["body"].count("A stored baseline was passed over") == 1


def test_a_damaged_baseline_gives_way_to_an_older_twin(team, github):
    older = team.push().trigger.sha
    team.push({"README.md": "Hello"})
    github.named("baseline")[-1]["data"] = b"PK"
    assert older[:7] in baseline_used(team)


def test_if_main_cannot_be_run_the_newest_baseline_serves_and_then_none(team, github):
    team.push(MAIN_CANNOT_RUN)
    newest = team.push({"prompt.txt": BAD}).trigger.sha
    team.commit({"prompt.txt": BAD + "hello:Hi.\n"})
    pull = team.open(TIDIED)
    assert team.play(pull).status == 0
    assert "the newest baseline serves" in team.comment(pull)
    assert newest[:7] in team.comment(pull)

    github.now += timedelta(days=91)
    assert team.play(pull).status == 1
    assert "every critical error counts as new" in team.comment(pull)


def test_without_the_right_to_read_artifacts_main_is_run_and_the_right_is_named(team, github):
    team.push()
    team.permissions = USUAL - {"actions: read"}
    assert ", run on " in baseline_used(team)
    assert "needs the permission `actions: read`" in github.comments[-1]["body"]


def test_a_push_elsewhere_or_unanswered_saves_no_baseline(team, github):
    assert team.push({"README.md": "Hello"}, "feature").status == 0
    job = team.push({"bot.sh": "exit 1"})
    assert (job.status, job.outputs["verdict"]) == (3, "incomplete")
    assert "No baseline was saved" in job.log
    assert [each["name"].split("-")[4] for each in github.artifacts] == ["branch", "main"]


def test_a_refused_upload_on_main_is_said_and_fails_nothing(team, github):
    github.fail("CreateArtifact", 403, times=2, message="insufficient usage")
    job = team.push()
    assert job.status == 0
    assert "::warning title=evalbot::No baseline was saved" in job.log


def test_the_history_branch_outlives_artifacts_but_only_main_can_name_it(team, github):
    team.permissions = USUAL | {"contents: write"}
    with_history = {"evalbot.yml": CONFIG + "archive: {branch: history}\n"}
    measured = team.push(with_history).trigger.sha
    github.now += timedelta(days=91)
    assert f"{measured[:7]}, stored on" in baseline_used(team)
    team.commit({"evalbot.yml": CONFIG})
    assert ", run on " in baseline_used(team, TIDIED | with_history)


# Reuse


def test_main_pays_only_for_what_changed(team, github):
    assert team.push().calls == 2
    assert team.push({"README.md": "Hello"}).calls == 0
    assert team.push({"cases.yml": CASES.replace("2 years", "lasts")}).calls == 0
    new_case = "- {id: hi, input: Hello, expect: {accuracy: {contains: know}}}\n"
    assert team.push({"cases.yml": CASES + new_case}).calls == 1
    assert team.push(TIDIED).calls == 3
    assert len(github.named("baseline")) == 5


@pytest.mark.parametrize("busy", [False, True])
def test_a_pull_request_pays_once_for_one_version(team, github, busy):
    pull = team.open({"prompt.txt": BAD})
    assert team.play(pull).calls > 0
    for _ in range(600 * busy):
        github.add_artifact(github.add_run("push", "other", "a" * 40), "coverage", b"")
    job = team.play(team.update(pull, {"README.md": "Hello"}))
    assert (job.status, job.calls) == (1, 0)


@pytest.mark.parametrize(
    "maker", [{"branch": "other"}, {"branch": "change-1", "fork": True}], ids=str
)
def test_a_result_uploaded_from_elsewhere_is_not_reused(team, github, maker):
    pull = team.open(TIDIED)
    team.play(pull)
    github.artifacts[0]["run"] = github.add_run("pull_request", sha=pull["head"]["sha"], **maker)
    assert team.play(team.update(pull, {"README.md": "Hello"})).calls == 4


@pytest.mark.parametrize(
    ("on_main", "start"),
    [(True, ENTRY_POINT), pytest.param(False, ON_THE_RUNNER, marks=needs_node)],
)
def test_a_cancelled_job_keeps_its_finished_traces(team, github, on_main, start):
    hook = 'case $request in *warranty*) [ -z "$JOB" ] || { kill $JOB; sleep 60; };; esac'
    team.commit({"evalbot.yml": CONFIG + "concurrency: 1\n", "hook.sh": hook})
    if on_main:
        trigger = team.pushing()
    else:
        team.push()
        trigger = team.pull_request(pull := team.open(TIDIED))
        team.update(pull, {"README.md": "The push that cancels it"})
    tell_pid = (
        "import os, sys; os.environ['JOB'] = str(os.getpid()); os.execvp(sys.argv[1], sys.argv[1:])"
    )
    command = [sys.executable, "-c", tell_pid, *start]
    job = team.play(trigger, inputs={"python": sys.executable}, command=command)
    assert (job.status, job.outputs["verdict"]) == (3, "incomplete"), job.log
    assert not on_main or not github.named("baseline")
    job = team.push({"README.md": "Hello"}) if on_main else team.play(pull)
    assert (job.status, job.calls) == (0, 1)
