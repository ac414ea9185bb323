"""No green that was not earned, whatever GitHub hands to a run or fails to answer."""

import json
import os

import pytest

from evalbot import keys
from evalbot.archive.branch import open_branch
from evalbot.archive.entry import entry_of
from evalbot.archive.store import parse_result
from evalbot.github import api
from evalbot.github.comment import Memory
from tests.support.github import USUAL, Answer, Fault, unzip
from tests.support.hosted import BAD, CONFIG, GOOD
from tests.support.project import Project

pytestmark = pytest.mark.journey

ACCEPT = "evalbot:accept"
HARMLESS = {"prompt.txt": GOOD + "hello:Hi.\n"}
WRITE = '{"text": "5 days", "calls": [{"tool": "refund"}]}'
UNLUCKY = {"UNLUCKY": "1"}
WRITING = {"hook.sh": f"case $UNLUCKY$request in 1*delivery*) echo '{WRITE}'; exit;; esac"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(api, "PAUSES", ())


def sticky_memory(team, pull):
    return Memory.unpack(team.comment(pull).split()[2].removeprefix("memory:"), team.github.now)


def version(number):
    return {"prompt.txt": GOOD + f"version:{number}\n"}


# The test merge


def test_the_merge_of_a_former_head_gives_no_verdict(team):
    pull = team.open(HARMLESS)
    old = team.play(pull).trigger.sha
    trigger = team.pull_request(team.update(pull, {"prompt.txt": BAD}))
    trigger.sha = old
    assert team.play(trigger).status == 3
    assert "outdated test merge" in team.comment(pull)
    assert team.play(team.label(pull, "docs")).status == 1


def test_the_merge_into_a_former_base_gives_no_verdict(team):
    team.commit({"prompt.txt": BAD}, "stack")
    pull = team.open({"prompt.txt": BAD + "hello:Hi.\n"}, base="stack")
    old = team.play(pull).trigger.sha
    pull["base"] |= {"ref": "main", "sha": team.clone.git("rev-parse", "main")}
    trigger = team.pull_request(pull, "edited", changes={"base": {}})
    trigger.sha = old
    assert team.play(trigger).status == 3
    assert team.play(team.label(pull, "docs")).status == 1


def test_a_merge_newer_than_its_event_is_judged(team):
    pull = team.open(HARMLESS)
    trigger = team.pull_request(pull)
    trigger.sha = team.pull_request(team.update(pull, {"prompt.txt": BAD})).sha
    assert (team.play(trigger).status, team.comments(pull)) == (1, [])


def test_a_merged_pull_request_may_get_a_commit_of_main(team):
    trigger = team.label(team.open(HARMLESS) | {"state": "closed"}, "docs")
    trigger.sha = team.commit(HARMLESS)
    assert team.play(trigger).status == 0


# The queue


def test_the_last_entry_answers_for_those_ahead_with_their_acceptances(team):
    pulls = [team.open(each) for each in ({"prompt.txt": BAD}, {"a.md": "A"}, {"b.md": "B"})]
    team.play(pulls[0])
    last = None
    for pull in pulls:
        last = team.queueing(pull, behind=last)
    assert team.play(last).status == 1
    team.play(team.label(pulls[0], ACCEPT))
    assert team.play(last).status == 0


def test_a_broad_rise_is_accepted_like_an_error(team):
    case = {"expect": {"accuracy": {"contains": "5 days"}}, "critical": ["accuracy"]}
    cases = [case | {"id": f"c{n}", "input": f"delivery q{n}q"} for n in range(20)]
    # Each case is wrong on one call in four.
    hook = """
        n=${request#*delivery q}; n=${n%%q*}
        echo >> "$RUNNER_TEMP/q$n"
        [ $(( ($(wc -l < "$RUNNER_TEMP/q$n") + n) % 4 )) != 0 ] || { echo "48 hours"; exit; }
    """
    config = CONFIG + "gate: {unconfirmed: warn}\n"
    team.push({"cases.yml": json.dumps(cases), "evalbot.yml": config})
    pull = team.open(HARMLESS | {"hook.sh": hook})
    assert team.play(pull).status == 1
    [key] = sticky_memory(team, pull).listed
    assert key == keys.violation("gate.broad", {})
    assert team.play(team.queueing(pull)).status == 1
    assert team.play(team.label(pull, ACCEPT)).status == 0
    assert team.play(team.queueing(pull)).status == 0


# A GitHub that fails


@pytest.mark.parametrize("label", ["docs", ACCEPT])
def test_a_label_never_repeats_an_older_green(team, github, label):
    team.push({"prompt.txt": BAD})
    pull = team.open({"bot.sh": "echo 48 hours, 2 years"})
    assert team.play(pull).status == 0
    team.push({"prompt.txt": GOOD + "mended:Yes.\n"})
    github.fail("PATCH|CreateArtifact", 502, times=99)
    assert team.play(team.pull_request(pull, "reopened")).status == 1
    github.faults.clear()
    assert team.play(team.label(pull, label)).status == 1


@pytest.mark.parametrize("read", ["/comments$", r"/pulls/\d+$", r"/pulls/\d+$|/events$"])
@pytest.mark.parametrize("answer", [Answer(502), Answer(200, b"null")], ids=["502", "null"])
def test_a_failed_read_erases_no_acceptance(team, github, read, answer):
    pull = team.open({"prompt.txt": BAD})
    first = team.play(pull)
    team.play(team.label(pull, ACCEPT))
    github.faults.append(Fault(f"GET .*({read})", answer, read.count("$"), False))
    team.play(team.rerunning(first))
    assert team.play(team.label(pull, "docs")).status == 0


def test_a_failed_read_erases_no_count(team, github):
    pull = team.open(
        HARMLESS | {"hook.sh": "case $UNLUCKY$request in 1*delivery*) echo No; exit;; esac"}
    )
    job = team.play(pull, env=UNLUCKY)
    github.fail("GET .*/comments$", 502)
    team.play(team.rerunning(job))
    assert team.play(team.rerunning(job)).status == 1


@pytest.mark.parametrize("body", [b"null", b"[]", b"[1]", b"{}", b"<html>", b'{"ok": true}'])
def test_a_nonsensical_200_is_no_traceback_and_no_pass(team, github, body):
    pull = team.open({"prompt.txt": BAD})
    team.push({"README.md": "Main moves on"})
    for request in ("/repos/|/twirp/", "/repos/.*/(issues|runs|zip)|Finalize"):
        github.faults[:] = [Fault(request, Answer(200, body), 999, False)]
        assert team.play(team.label(pull, ACCEPT, by="triager")).status in (1, 3)


def test_a_server_with_no_artifact_service_is_named(team):
    assert "Enterprise Server" in team.push(env={"ACTIONS_RESULTS_URL": ""}).log


def test_a_sha256_repository_keeps_a_history(team, github, tmp_path):
    team.push()
    result = parse_result(unzip(github.artifacts[0])["result.json"], "")
    remote = Project(tmp_path / "sha256")
    remote.git("init", "-q", "--object-format=sha256")
    remote.commit({"README.md": "Hello"})
    who = {f"GIT_{a}_{b}": "a" for a in ("AUTHOR", "COMMITTER") for b in ("NAME", "EMAIL")}
    with open_branch(str(remote.folder), "history", None, os.environ | who) as branch:
        branch.append(entry_of(result, "first"), {}, lambda *_: {})
    assert "first" in remote.git("show", "history:index.jsonl")


# Main's memory


def live(team, luck):
    for number, unlucky in enumerate(luck):
        team.push(WRITING | version(number), env={"UNLUCKY": unlucky})


@pytest.mark.parametrize(("luck", "status"), [("01010", 0), ("011110", 1), ("000", 1)])
def test_a_write_is_known_only_if_it_comes_and_goes_on_main(team, luck, status):
    live(team, luck)
    assert team.play(team.open(HARMLESS), env=UNLUCKY).status == status


def test_an_older_baseline_comes_with_the_newest_memory(team):
    live(team, "01010")
    team.commit(version(0))
    assert team.play(team.open(HARMLESS), env=UNLUCKY).status == 0


def test_the_memory_outlives_artifacts_on_the_history_branch(team, github):
    team.permissions = USUAL | {"contents: write"}
    team.commit({"evalbot.yml": CONFIG + "archive: {branch: history}\n"})
    for number in range(2):
        github.artifacts.clear()
        team.push(version(number))
    result = json.loads(unzip(github.artifacts[-1])["result.json"])
    assert [each["trials"] for each in result["recent"].values()] == [2, 2]


@pytest.mark.parametrize("name_is_taken", [False, True])
def test_running_main_again_replaces_its_baseline(team, github, name_is_taken):
    outage = {"hook.sh": '[ -z "$OUTAGE" ] || { echo Later; exit; }'}
    trigger = team.push(outage, env={"OUTAGE": "1"}).trigger
    trigger.attempt += 1
    github.named("baseline")[0]["attempt"] += name_is_taken
    assert team.play(trigger).calls >= 2
    assert team.push({"README.md": "Hello"}).calls == 0
    result = json.loads(unzip(github.artifacts[-1])["result.json"])
    assert "Later" not in json.dumps(result["traces"])
    assert all(each["errors"] for each in result["recent"].values())
