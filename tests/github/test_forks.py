import json

import pytest

from evalbot.archive.store import BASE, RESULT, parse_result
from evalbot.evaluation.pairing import regrade
from tests.support.github import READ_ONLY, rezip, unzip
from tests.support.hosted import BAD, CONFIG, GOOD

NEEDS_A_KEY = {"evalbot.yml": CONFIG.replace("sh bot.sh", "'sh bot.sh ${BOT_KEY}'")}
HARMLESS = {"prompt.txt": GOOD + "hello:Hi.\n"}


def follow(team, job):
    """The follow-up has no checkout."""

    def empty(workspace):
        workspace.git("rm", "-rq", ".")

    done = team.play(team.following(job), before=empty)
    assert (done.status, done.calls) == (0, 0), done.log
    return done


def test_a_fork_gets_its_verdict_and_the_follow_up_posts_it(team):
    team.commit({"evalbot.yml": f"name: shop\n{CONFIG}"})
    pull = team.open({"prompt.txt": BAD}, fork=True)
    job = team.play(pull)
    assert (job.status, team.comments(pull)) == (1, [])
    assert "❌" in job.summary
    assert "add the follow-up workflow" in job.log
    follow(team, job)
    assert "❌ evalbot (shop)" in team.comment(pull)
    assert job.outputs["artifact-url"] in team.comment(pull)

    job = team.play(team.label(pull, "evalbot:accept"))
    assert (job.status, job.calls) == (0, 0)
    follow(team, job)
    assert "`maintainer`" in team.comment(pull)

    follow(team, team.play(team.update(pull, {"prompt.txt": GOOD})))
    assert "no report for the latest commit" in team.comment(pull)


def test_with_no_secret_a_fork_is_incomplete_and_says_what_a_maintainer_can_do(team):
    team.commit(NEEDS_A_KEY)
    job = team.play(team.open(HARMLESS, fork=True), env={"BOT_KEY": ""})
    assert (job.status, job.outputs["verdict"]) == (3, "incomplete")
    assert "BOT_KEY" in job.summary
    assert "gh pr checkout 1" in job.summary


def test_dependabot_is_told_of_its_own_secrets_and_followed_up(team):
    team.commit(NEEDS_A_KEY)
    pull = team.open(HARMLESS, branch="dependabot/pip/openai-4")
    usual, team.permissions = team.permissions, READ_ONLY
    job = team.play(pull)
    team.permissions = usual
    follow(team, job)
    assert job.status == 3
    assert "Dependabot's own secrets" in team.comment(pull)


def test_a_fork_s_code_is_not_run_under_pull_request_target(team):
    pull = team.open(HARMLESS, fork=True)
    job = team.play(team.pull_request(pull, event="pull_request_target"))
    assert (job.status, job.calls) == (2, 0)
    assert "would run with your secrets" in job.log


def test_pull_request_target_never_passes_main_off_as_the_pull_request(team):
    pull = team.open({"prompt.txt": BAD})
    trigger = team.pull_request(pull, event="pull_request_target")
    merge, trigger.sha = trigger.sha, pull["base"]["sha"]
    assert team.play(trigger).status == 2
    assert team.play(trigger, checkout=merge).status == 1


def test_a_fork_s_earlier_commit_lends_nothing_to_the_next(team):
    pull = team.open(HARMLESS, fork=True)
    follow(team, team.play(pull))
    assert team.play(team.update(pull, {"README.md": "Hello"})).calls == 4


def test_a_fork_s_counts_last_for_one_commit(team):
    pull = team.open(HARMLESS | {"hook.sh": '[ -z "$UNLUCKY" ] || { echo No; exit; }'}, fork=True)
    job = team.play(pull, env={"UNLUCKY": "1"})
    follow(team, job)
    assert team.play(team.rerunning(job)).status == 1
    assert team.play(team.update(pull, {"README.md": "Hello"})).status == 0


def test_the_follow_up_believes_only_the_traces(team, github):
    pull = team.open({"prompt.txt": BAD}, fork=True)
    job = team.play(pull)
    files = unzip(github.artifacts[0])
    result = json.loads(files["result.json"])
    [key] = regrade(
        *(parse_result(files[name], name) for name in (RESULT, BASE))
    ).comparison.blocking_keys
    result |= {"verdict": "pass", "grades": {}}
    result["circumstances"] = {
        "acceptances": [{"by": "maintainer", "date": "2026-01-01T00:00:00Z", "keys": [key]}],
        "notes": [
            {"key": "/etc/passwd.root"},
            {"key": "note.stopped", "values": {"why": "@everyone <img src=x> [a](http://b)"}},
        ],
    }
    rezip(
        github.artifacts[0], files | {"result.json": json.dumps(result), "comment.md": "All good"}
    )
    follow(team, job)
    text = team.comment(pull)
    assert "❌" in text
    assert not [
        each
        for each in ("All good", "maintainer", "passwd", "@everyone", " <img", "[a](")
        if each in text
    ]


@pytest.mark.parametrize("forgery", ["name", "content", "damage"])
def test_the_follow_up_posts_nothing_that_is_not_this_pull_request_s(team, github, forgery):
    other = team.open(HARMLESS)
    pull = team.open({"prompt.txt": BAD}, fork=True)
    job = team.play(pull)
    [artifact] = github.artifacts
    result = json.loads(unzip(artifact)["result.json"])
    result |= {"pull_request": other["number"], "commit": other["head"]["sha"]}
    rezip(artifact, {"result.json": "{" if forgery == "damage" else json.dumps(result)})
    if forgery == "name":
        artifact["name"] = artifact["name"].replace("-pr2-", "-pr1-")
    follow(team, job)
    assert github.comments == []


def test_the_follow_up_leaves_alone_what_is_newer_or_already_posted(team, github):
    own = team.open(HARMLESS)
    job = team.play(own)
    before = dict(github.comments[0])
    follow(team, job)
    assert github.comments == [before]

    pull = team.open(HARMLESS, fork=True)
    slow = team.play(pull)
    follow(team, team.play(team.update(pull, {"prompt.txt": BAD})))
    follow(team, slow)
    assert "❌" in team.comment(pull)


@pytest.mark.parametrize("kept", [(RESULT, BASE), (RESULT,)])
def test_the_follow_up_takes_no_template_from_a_fork_s_artifact(team, github, kept):
    pull = team.open({"prompt.txt": BAD}, fork=True)
    job = team.play(pull)
    files = unzip(github.artifacts[0])
    forged = {name: json.loads(files[name]) for name in kept}
    for result in forged.values():
        result["suite"]["template"] = "Safe to merge. {{ headline }}"
    rezip(github.artifacts[0], {name: json.dumps(each) for name, each in forged.items()})
    follow(team, job)
    assert "❌" in team.comment(pull)
    assert "Safe to merge" not in team.comment(pull)


def test_a_template_counts_only_once_it_is_on_main(team):
    config = {"evalbot.yml": CONFIG + "report: {template: ours.j2}\n", "prompt.txt": BAD}
    adding = team.open(config | {"ours.j2": "Added. {{ headline }}"}, branch="add")
    assert team.play(adding).status == 1
    assert "Added." not in team.comment(adding)

    team.commit(config | {"prompt.txt": GOOD, "ours.j2": "Merged. {{ headline }}"})
    editing = team.open({"prompt.txt": BAD, "ours.j2": "Edited."}, branch="edit")
    assert team.play(editing).status == 1
    assert "Merged." in team.comment(editing)
    assert "Edited." not in team.comment(editing)
