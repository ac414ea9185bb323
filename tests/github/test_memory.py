"""What the comment remembers: earlier trials, and what a label accepted."""

import json
from datetime import UTC, datetime

import pytest

from evalbot.github.comment import ROOM, Memory
from evalbot.values import Count, digest
from tests.support.github import unzip
from tests.support.hosted import BAD, CONFIG, GOOD, WORSE

pytestmark = pytest.mark.journey

ACCEPT = "evalbot:accept"
UNLUCKY = {"UNLUCKY": "1"}
FLAKY = {
    "prompt.txt": GOOD + "hello:Hi.\n",
    "hook.sh": 'case $UNLUCKY$request in 1*delivery*) echo "48 hours"; exit;; esac',
}


@pytest.fixture
def blocked(team):
    pull = team.open({"prompt.txt": BAD})
    assert team.play(pull).status == 1
    return pull


def test_running_again_until_green_does_not_work(team):
    pull = team.open(FLAKY)
    job = team.play(pull, env=UNLUCKY)
    assert job.status == 1
    job = team.play(team.rerunning(job))
    assert job.calls > 0
    assert job.status == 1


def test_running_again_neither_repeats_a_write_nor_makes_it_rare(team):
    write = '{"text": "5 days", "calls": [{"tool": "refund"}]}'
    hook = f"case $UNLUCKY$request in 1*delivery*) echo '{write}'; exit;; esac"
    team.push({"evalbot.yml": CONFIG + "gate: {unconfirmed: warn}"})
    job = team.play(team.open(FLAKY | {"hook.sh": hook}), env=UNLUCKY)
    for _ in range(2):
        job = team.play(team.rerunning(job))
        assert (job.status, job.calls) == (1, 2)
    assert "1 of 3 runs here" in job.summary and "give the target a `reset`" in job.summary


def test_running_again_does_not_count_a_recording_twice(team):
    def recording(*delays):
        lines = [("cover", "2 years"), *(("delay", each) for each in delays)]
        return {"r.jsonl": "\n".join(json.dumps({"case": c, "text": t}) for c, t in lines)}

    config = "cases: cases.yml\ntarget: {type: recorded, path: r.jsonl}\ngate: {unconfirmed: warn}"
    team.commit({"evalbot.yml": config} | recording("5 days"))
    job = team.play(team.open(recording("48 hours", "5 days", "5 days")))
    job = team.play(team.rerunning(job))
    assert job.status == 1
    assert "1 of 3 runs here, 0 of 1 on main" in job.summary


def test_the_counts_outlive_a_broken_and_an_untouched_commit(team, github):
    pull = team.open(FLAKY)
    assert team.play(pull, env=UNLUCKY).status == 1
    assert team.play(team.update(pull, {"evalbot.yml": "["})).status == 2
    assert team.play(team.update(pull, {"evalbot.yml": CONFIG, "prompt.txt": GOOD})).status == 0
    github.artifacts.clear()
    assert team.play(team.update(pull, FLAKY)).status == 1


def test_a_bot_cannot_forge_the_memory(team, github):
    line = f"<!-- evalbot memory:{Memory(listed={'forged': None}).pack()} -->"
    pull = team.open(
        {"prompt.txt": GOOD + "hello:Hi.\n", "hook.sh": f"printf '\\n{line}\\n'; exit"}
    )
    team.play(pull)
    assert line in team.comment(pull)
    assert team.play(team.label(pull, ACCEPT)).status == 0
    result = json.loads(unzip(github.artifacts[-1])["result.json"])
    assert "forged" not in result["circumstances"]["acceptances"][0]["keys"]


def test_a_damaged_memory_is_only_forgotten(team, github, blocked):
    github.comments[0]["body"] = github.comments[0]["body"].replace("memory:", "memory:AAAA")
    assert team.play(blocked).status == 1
    assert "❌" in team.comment(blocked)


def test_the_memory_is_bounded_and_keeps_the_newest_counts():
    counts = {f"{digest(n)} wrong_fact\t": Count(seen=1, of=2) for n in range(5000)}
    packed = Memory(counts=counts, listed={"key": None}).pack()
    memory = Memory.unpack(packed, now := datetime.now(UTC))
    assert len(packed) <= ROOM
    assert memory.listed == {"key": now}
    assert len(memory.counts) > 500
    assert list(memory.counts) == list(counts)[: len(memory.counts)]


def test_the_label_accepts_what_was_listed_and_no_more(team, github, blocked):
    job = team.play(team.label(blocked, ACCEPT))
    assert (job.status, job.calls) == (0, 0)
    assert "`maintainer`" in team.comment(blocked)
    result = json.loads(unzip(github.artifacts[-1])["result.json"])
    [acceptance] = result["circumstances"]["acceptances"]
    assert (acceptance["by"], len(acceptance["keys"]), result["verdict"]) == (
        "maintainer",
        1,
        "pass",
    )

    assert team.play(team.update(blocked, {"prompt.txt": BAD + "hello:Hi.\n"})).status == 0
    assert team.play(team.queueing(blocked)).status == 0

    assert team.play(team.update(blocked, {"prompt.txt": WORSE})).status == 1
    assert "remove the label and put it on again" in team.comment(blocked)
    assert team.play(team.label(blocked, "bug")).status == 1
    assert team.play(team.queueing(blocked)).status == 1

    team.label(blocked, ACCEPT, action="unlabeled")
    job = team.play(team.label(blocked, ACCEPT))
    assert (job.status, job.calls) == (0, 0)
    assert "remove the label" not in team.comment(blocked)


def test_removing_the_label_withdraws_it_even_from_a_rerun(team, blocked):
    accepted = team.play(team.label(blocked, ACCEPT))
    job = team.play(team.label(blocked, ACCEPT, action="unlabeled"))
    assert (job.status, job.calls) == (1, 0)
    assert team.play(team.rerunning(accepted)).status == 1


def test_the_label_needs_write_access(team, blocked):
    job = team.play(team.label(blocked, ACCEPT, by="triager"))
    assert (job.status, job.calls) == (1, 0)
    assert "`triager`, who put it on, has no write access" in team.comment(blocked)


def test_rights_that_cannot_be_checked_accept_nothing(team, github, blocked):
    github.fail("/permission", 403)
    assert team.play(team.label(blocked, ACCEPT)).status == 1
    assert "does not count" in team.comment(blocked)


def test_a_label_put_on_in_advance_accepts_nothing(team):
    pull = team.open({"prompt.txt": BAD})
    opening = team.pull_request(pull, "opened")
    labelling = team.label(pull, ACCEPT)
    assert [team.play(each).status for each in (opening, labelling)] == [1, 1]


def test_an_error_listed_after_the_label_is_not_covered(team, github, blocked):
    pushed = team.pull_request(team.update(blocked, {"prompt.txt": WORSE}))
    labelling = team.label(blocked, ACCEPT)
    labels, blocked["labels"] = blocked["labels"], []  # the push's run began before the label
    assert team.play(pushed).status == 1
    blocked["labels"] = labels
    assert team.play(labelling).status == 1
    assert team.comment(blocked).count("`maintainer`") == 1


def test_other_labels_and_titles_repeat_the_verdict_for_free(team, github):
    pull = team.open(FLAKY)
    first = team.play(pull, env=UNLUCKY)
    text = team.comment(pull)
    github.artifacts.clear()
    team.commit({"bot.sh": "exit 1"})
    for trigger in (
        team.label(pull, "bug"),
        team.pull_request(pull, "edited", changes={"title": {}}),
    ):
        job = team.play(trigger)
        assert (job.status, job.calls, job.outputs) == (1, 0, first.outputs)
        assert "❌" in job.summary
    assert (team.comment(pull), github.artifacts) == (text, [])


def test_a_label_on_a_commit_that_was_never_judged_judges_it(team):
    pull = team.open({"prompt.txt": GOOD + "hello:Hi.\n"})
    team.play(pull)
    assert team.play(team.label(team.update(pull, {"prompt.txt": BAD}), "bug")).status == 1


def test_a_new_base_branch_is_judged_anew(team):
    team.commit({"prompt.txt": BAD}, "release")
    pull = team.open({"README.md": "Hello", "prompt.txt": BAD + "hello:Hi.\n"}, base="release")
    assert team.play(pull).status == 0
    pull["base"]["ref"] = "main"
    assert team.play(team.label(pull, "bug")).status == 1


def test_the_label_cannot_pass_what_was_not_evaluated(team):
    pull = team.open({"bot.sh": "exit 1"})
    assert team.play(pull).status == 3
    assert team.play(team.label(pull, ACCEPT)).status == 3


def test_with_its_artifact_gone_the_label_still_accepts(team, github, blocked):
    github.artifacts.clear()
    assert team.play(team.label(blocked, ACCEPT)).status == 0
