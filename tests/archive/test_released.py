"""What 1.0.0 left in teams' artifacts, comments and branches keeps its meaning.

If one of these fails, a stored digest or name has changed. Mend the code, never the fixtures.
"""

import json
import shutil
from datetime import timedelta

import pytest

from tests.support.github import GitHub, rezip, unzip
from tests.support.judge import StandInJudge
from tests.support.project import Project
from tests.support.released import BRANCH, FLAKY, FOLDER, GOOD, JUDGED, MADE, reaching, shop

TIDIED = {"prompt.txt": GOOD + "hello:Hi.\n"}
VERDICTS = {
    "polite": {"accuracy": True, "tone": True, "brief": True},
    "rude": {"tone": False, "brief": False},
}


def stored(name):
    return json.loads((FOLDER / name).read_bytes())


def verdicts(summary):
    return {case: each["criteria"] for case, each in summary["cases"].items()}


@pytest.fixture
def judged(tmp_path):
    for name in ("judge", "judged"):
        shutil.copytree(FOLDER / name, tmp_path / name)
    return Project(tmp_path, JUDGED)


@pytest.fixture
def judge():
    with StandInJudge() as server:
        yield server


def test_the_verdicts_of_a_judge_and_of_a_function_are_found_again(tmp_path):
    found = Project(tmp_path).json("compare", FOLDER / "judged", FOLDER / "judged")
    assert (found["verdict"], found["head"]["not_graded"]) == ("pass", {})
    assert verdicts(found["base"]) == verdicts(found["head"]) == VERDICTS


def test_those_verdicts_are_not_paid_for_twice(judged, judge):
    found = judged.json("run", "--resume", "--out", "judged", env=reaching(judge))
    assert verdicts(found) == VERDICTS
    assert judge.requests == []
    assert not (judged.folder / "asked.log").exists()


def test_the_labels_give_the_same_calibration(judged, judge):
    judged.write({"judge/calibration.json": None})
    assert judged.json("calibrate", env=reaching(judge))["counts"]
    record = json.loads((judged.folder / "judge" / "calibration.json").read_bytes())
    assert record | {"date": None} == stored("judge/calibration.json") | {"date": None}


@pytest.fixture
def team(tmp_path):
    """The repository a day later, with none of what evalbot stored."""
    with GitHub(tmp_path / "github") as github:
        github.now = MADE + timedelta(days=1)
        yield shop(github, tmp_path)


def restore_baseline(team):
    [path] = FOLDER.glob("evalbot-baseline-*/result.json")
    run = team.github.add_run("push", "main", stored(path)["commit"])
    rezip(team.github.add_artifact(run, path.parent.name, b""), {path.name: path.read_bytes()})


def restore_history(team):
    branch = Project(shutil.copytree(FOLDER / "history", team.folder / "history"))
    branch.commit()
    branch.git("push", "-q", str(team.github.remote), f"HEAD:refs/heads/{BRANCH}")
    return branch


@pytest.mark.parametrize("restore", [restore_baseline, restore_history])
def test_main_is_not_run_again(team, restore):
    restore(team)
    job = team.play(team.open(TIDIED))
    assert (job.temp / "calls").read_text().split() == ["head"] * 3
    assert f"main at {stored('history/index.jsonl')['commit'][:7]}, stored on" in job.summary


def test_the_history_goes_on_with_the_same_cases(team):
    branch = restore_history(team)
    assert team.push().status == 0
    branch.git("pull", "-q", "--ff-only", str(team.github.remote), BRANCH)
    old, new = map(json.loads, (branch.folder / "index.jsonl").read_bytes().splitlines())
    assert old == stored("history/index.jsonl")
    same = ("fingerprint", "annotations", "critical", "rates", "failing")
    assert [new[key] for key in same] == [old[key] for key in same]


@pytest.fixture
def later(team):
    """A lucky run of the pull request, of which nothing is left but its comment and its label."""
    github, pull = team.github, team.open(FLAKY)
    github.add_comment(pull["number"], (FOLDER / "comment.md").read_text(encoding="utf-8"))
    pull["labels"] = [{"name": "evalbot:accept"}]
    github.events.append((pull["number"], stored("labelling.json")))
    github.rights.clear()  # so that the label cannot be taken for a new acceptance
    job = team.play(pull)
    assert len(team.comments(pull)) == 1
    [artifact] = github.named(f"-pr{pull['number']}-")
    return job, json.loads(unzip(artifact)["comparison.json"])


def error_of(comparison, case):
    [error] = [each for each in comparison["new_critical"] if each["case"] == case]
    return error


def test_remembered_counts_are_pooled(later, team):
    job, comparison = later
    error = error_of(comparison, "cover")
    assert (job.status, error["blocks"], error["accepted_by"]) == (1, True, None)
    [artifact] = team.github.named("-pr")
    assert error["head"]["seen"] == 7 < error["head"]["of"]
    for side, name in (("head", "result.json"), ("base", "base.json")):
        traces = json.loads(unzip(artifact)[name])["traces"]
        assert error[side]["of"] > sum(len(each) for key, each in traces.items() if "cover" in key)


def test_an_accepted_error_and_an_accepted_rule_stay_accepted(later):
    job, comparison = later
    error = error_of(comparison, "delay")
    assert (error["blocks"], error["accepted_by"]) == (False, "maintainer")
    assert "(`gate.floors`). Accepted by `maintainer` on 2026-03-02." in job.summary
