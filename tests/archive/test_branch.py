"""The history branch: races, refusals, and the baseline of last resort."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from evalbot.archive.branch import open_branch
from evalbot.archive.entry import entry_of
from evalbot.report.history import branch_pages
from tests.support.archived import BRANCH, KEEPING
from tests.support.github import USUAL
from tests.support.hosted import BAD, CASES, GOOD
from tests.support.scripted import RIGHT, case
from tests.support.stored import recorded

AUTHOR = {
    f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
}


def opened(team):
    return open_branch(team.github.remote.as_uri(), BRANCH, None, os.environ | AUTHOR)


def entries(tmp_path, count):
    result = recorded(tmp_path / "bot", [case("a")], {"a": RIGHT})
    return [entry_of(result, "same-name", f"{job}/1") for job in range(count)]


def test_runs_that_race_are_all_kept(team, tmp_path):
    racers = entries(tmp_path, 3)
    with opened(team) as a, opened(team) as b, opened(team) as c, ThreadPoolExecutor() as pool:
        # All three have seen no branch, so two of them must lose at least once.
        pushes = [
            pool.submit(branch.append, entry, {"result.json": entry.job.encode()}, branch_pages)
            for branch, entry in zip((a, b, c), racers, strict=True)
        ]
        assert [push.result() for push in pushes] == [None] * 3
    with opened(team) as branch:
        kept = branch.entries()
        assert [list(entry.cases) for entry in kept] == [["a"]] * 3
        files = sorted(branch.files(entry, ["result.json"])["result.json"] for entry in kept)
    assert files == [b"0/1\n", b"1/1\n", b"2/1\n"]
    assert "history of 3 runs" in team.kept("README.md")


def test_adding_a_run_does_not_download_the_earlier_ones(team, tmp_path):
    first, second = entries(tmp_path, 2)
    with opened(team) as branch:
        branch.append(first, {"result.json": b"large"}, branch_pages)
    [path] = [each for each in team.kept() if each.endswith("result.json")]
    blob = team.remote("rev-parse", f"{BRANCH}:{path}").strip()
    (team.github.remote / "objects" / blob[:2] / blob[2:]).rename(tmp_path / "away")
    with opened(team) as branch:
        branch.append(second, {}, branch_pages)
    assert len(team.kept("index.jsonl").splitlines()) == 2


def test_a_push_whose_answer_was_lost_is_not_repeated(team):
    team.github.fail("POST .*/git-receive-pack", 502, after_acting=True)
    assert "::warning" not in team.push(KEEPING).log
    assert len(team.kept("index.jsonl").splitlines()) == 1


def test_without_permission_the_job_warns_and_passes(team):
    team.permissions = USUAL
    job = team.push(KEEPING)
    assert (job.status, "`contents: write`" in job.log) == (0, True)


def test_a_branch_of_code_is_never_written_to(team):
    job = team.push(KEEPING | {"evalbot.yml": KEEPING["evalbot.yml"].replace(BRANCH, "main")})
    assert "is not a history of evalbot" in job.log
    assert team.remote("rev-parse", "main").strip() == job.trigger.sha


def test_only_the_default_branch_is_kept(team):
    team.push(KEEPING)
    team.push({"prompt.txt": BAD}, branch="trial")
    team.play(team.open({"prompt.txt": BAD}))
    assert len(team.kept("index.jsonl").splitlines()) == 1


def test_without_traces_the_branch_holds_no_conversation_and_no_holdout_name(team):
    held = "- {id: unseen, input: Hi, holdout: true, expect: {accuracy: {contains: never}}}\n"
    config = f"{KEEPING['evalbot.yml']}  traces: false\n"
    team.push(KEEPING | {"evalbot.yml": config, "prompt.txt": BAD, "cases.yml": CASES + held})
    everything = "".join(map(team.kept, team.kept()))
    assert "delay" in everything
    assert not any(words in everything for words in ("48 hours", "How long", "unseen"))
    assert "traces: false" in team.ask("archive", "get", "--from", "branch").err
    assert "has failed since" in team.ask("history", "--from", "branch").words


def test_suites_share_a_branch_without_mixing(team):
    config = KEEPING["evalbot.yml"]
    team.push(KEEPING | {"other.yml": f"name: after sales\n{config}"})
    team.play(team.scheduling(), inputs={"config": "other.yml"})
    assert "](results/" in team.kept("after sales/README.md")
    for args, kind in (([], "push"), (["-c", "other.yml"], "drift")):
        [run] = team.ask("archive", "list", "--format", "json", *args).json
        assert (run["kind"], run["kept"]) == (kind, ["artifact", "branch"])


def test_the_branch_gives_a_baseline_once_the_artifact_is_gone(team):
    team.push(KEEPING)
    team.github.now += timedelta(days=200)
    job = team.play(team.open({"prompt.txt": f"{GOOD}hello:Hello.\n"}))
    assert (job.status, job.calls) == (0, 2)  # main was not run
    assert "stored on" in job.summary


def test_damage_on_the_branch_costs_only_what_is_damaged(team):
    team.push(KEEPING)
    [path] = [each for each in team.kept() if each.endswith("result.json")]
    newer = json.dumps(json.loads(team.kept("index.jsonl")) | {"from_a_later_release": 1})
    team.clone.git("fetch", "-q", str(team.github.remote), f"{BRANCH}:{BRANCH}")
    team.commit({path: team.kept(path)[:99], "index.jsonl": f"{{oops\n{newer}\n"}, BRANCH)
    team.github.now += timedelta(days=200)
    job = team.play(team.open({"prompt.txt": f"{GOOD}hello:Hello.\n"}))
    assert (job.status, job.calls) == (0, 4)  # main was run instead
    listed = team.ask("archive", "list", "--from", "branch", "--format", "json")
    assert (len(listed.json), "line 1 of index.jsonl" in listed.err) == (1, True)
    assert "cut off" in team.ask("archive", "get", "--from", "branch").err


def test_titles_are_written_once_and_follow_the_suite(team, tmp_path):
    def entry(job, title, **config):
        cases = [case("a", title=title), case("b", title="Unseen", holdout=True)]
        result = recorded(tmp_path / "bot", cases, {"a": RIGHT, "b": RIGHT}, **config)
        return entry_of(result, job, job)

    runs = [entry("1", "Delay"), entry("2", "Delay"), entry("3", ""), entry("4", "Parcel")]
    for each in [*runs, entry("5", "Quoted", archive={"traces": False})]:
        with opened(team) as branch:
            branch.append(each, {}, branch_pages)
    with opened(team) as branch:
        titles = [each.titles for each in branch.entries()]
    assert titles == [{"a": "Delay"}, {"a": "Delay"}, {}, {"a": "Parcel"}, {}]
    assert team.kept("index.jsonl").count("Delay") == 1
