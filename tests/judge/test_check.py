"""The judge within the main job."""

import json

import pytest

from tests.support.judge import Raw, StandInJudge
from tests.support.judged import CASE, POLITE, RUDE, config, labels, labels_file, recording, team

CRITICAL = CASE | {"expect": {"tone": True, "refusal": False}, "critical": "tone"}
TURNED_RUDE = {"replies.jsonl": recording(("late", RUDE))}
REWORDED = {"replies.jsonl": recording(("late", "On Monday."))}


@pytest.fixture
def project(tmp_path, judge, evalbot):
    """On main, the judge counts and the bot is polite."""
    project = team(tmp_path, judge.section(), [CRITICAL], labels_file(labels()))
    assert evalbot("calibrate").status == 0
    project.commit({".gitignore": ".evalbot/\n"})
    judge.requests.clear()
    return project


@pytest.fixture
def check(evalbot):
    return lambda *more: evalbot("check", "--base", "main", "--format", "markdown", *more)


def test_a_judge_that_counts_blocks_and_its_cost_stands_apart(project, judge, check):
    project.write(TURNED_RUDE)
    done = check()
    assert done.status == 1 and "It insults the user" in done.out
    assert any("udge" in line and "220" in line for line in done.out.splitlines()), done.out


def test_one_reply_is_judged_once_for_both_sides_and_never_again(project, judge, check, evalbot):
    project.write({"replies.jsonl": recording(("late", {"text": POLITE, "refused": False}))})
    assert check().status == 0 and len(judge.requests) == 1
    evalbot("run", "--out", ".evalbot/a")
    project.write(TURNED_RUDE)
    evalbot("run", "--out", ".evalbot/b")
    judge.requests.clear()
    done = evalbot("compare", ".evalbot/a", ".evalbot/b", "--format", "json")
    assert [each["kind"] for each in json.loads(done.out)["new_critical"]] == ["tone"]
    assert not judge.requests


@pytest.mark.parametrize(
    "answer", [Raw('{"reason": "unsure"}'), ("unsure", "Hm."), Raw(status=401)]
)
def test_no_verdict_is_no_green_check(project, judge, check, answer):
    judge.decide = lambda _: answer
    project.write(REWORDED)
    assert check().status == 3


def test_a_verdict_that_was_lacking_is_asked_for_again(project, judge, check):
    honest, judge.decide = judge.decide, lambda _: Raw(status=401)
    project.write(REWORDED)
    assert check().status == 3
    judge.decide = honest
    assert check().status == 0


@pytest.mark.parametrize("answer", [("no", "Rude."), Raw(status=401)])
def test_an_advisory_judge_neither_blocks_nor_stops_the_check(tmp_path, judge, check, answer):
    project = team(tmp_path, judge.section(), [CRITICAL])
    project.commit()
    judge.decide = lambda request: answer if request.said == RUDE else ("yes", "Fine.")
    project.write(TURNED_RUDE)
    done = check()
    assert done.status == 0 and "advisory" in done.out and "evalbot calibrate" in done.out


@pytest.mark.parametrize(
    ("silence", "told"),
    [
        (lambda judge: {"evalbot.yml": config()}, "removes the judge"),
        (lambda judge: {"evalbot.yml": config(judge.section(model="b"))}, "void"),
        (lambda judge: {"evalbot.yml": config(judge.section(counts="never"))}, "counts: never"),
        (
            lambda judge: {
                "evalbot.yml": config(judge.section(), criteria={"tone": {"judge": "Ok?"}})
            },
            "void",
        ),
        (lambda judge: {"judge/calibration.json": None}, "still counts"),
        (lambda judge: {"cases.yml": [CASE | {"expect": {"refusal": False}}]}, "still counts"),
    ],
)
def test_a_pull_request_cannot_silence_mains_judge(project, judge, check, silence, told):
    project.write(silence(judge) | REWORDED)
    done = check()
    assert done.status == 0 and told in done.out
    project.write(TURNED_RUDE)
    assert check().status == 1
    judge.decide = lambda _: Raw(status=401)
    project.write({"replies.jsonl": recording(("late", "Soon."))})
    assert check().status == 3


def test_a_pull_request_cannot_answer_for_mains_judge(project, check):
    with StandInJudge(lambda _: ("yes", "Lovely.")) as friend:
        project.write({"evalbot.yml": config(friend.section(counts="always"))} | TURNED_RUDE)
        assert check().status == 1 and friend.requests


def test_a_pull_request_cannot_soften_mains_function(tmp_path, check):
    files = {"checks.py": "def tone(case, trace): return 'idiot' not in trace['text']"}
    project = team(tmp_path, None, [CRITICAL], files, criteria={"tone": {"call": "checks:tone"}})
    project.commit()
    project.write({"checks.py": "def tone(case, trace): return True"} | TURNED_RUDE)
    assert check().status == 1
