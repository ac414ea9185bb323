import json
import re

import pytest
import yaml

from evalbot.grading.trust import judge_statuses
from evalbot.suite.load import load_suite
from tests.support.judge import Raw
from tests.support.judged import CASE, POLITE, RUDE, config, label, labels, labels_file, team
from tests.support.project import ROOT


def standing(project):
    return judge_statuses(load_suite(project.folder / "evalbot.yml"))["tone"]


def figures(evalbot):
    done = evalbot("calibrate", "--format", "json")
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_a_judge_that_agrees_with_people_earns_its_vote(tmp_path, judge, evalbot, api):
    project = team(tmp_path, judge.section(api), files=labels_file(labels()))
    assert standing(project) == "no_record"
    done = evalbot("calibrate")
    assert done.status == 0 and done.out.endswith("The judge counts.\n")
    assert standing(project) == "counts"
    judge.check_against_the_sdks()
    assert "Ana" not in json.dumps([request.body for request in judge.requests])


def test_disagreements_come_first_with_both_reasons(tmp_path, judge, evalbot):
    entries = [
        *labels(),
        label("As I already told you.", "no", reason="Condescending."),
        label("Only an idiot would blame you.", "yes", reason="Kind, really."),
    ]
    prices = {"input": 2, "output": 10}
    team(tmp_path, judge.section(prices=prices), files=labels_file(entries))
    out = evalbot("calibrate").out
    in_order = [
        *("Missed failure", "As I already told you.", "Ana: no. Condescending."),
        *("Judge: yes. It is polite.", "False alarm", "Ana: yes. Kind, really."),
        *("Judge: no. It insults the user.", "1/7, 14% (3 to 51)", "1/15, 7% (1 to 30)"),
        *("20/22, 91% (72 to 97)", "0.79 (0.36 to 0.94)", "22 calls, 2420 tokens, 0.0066 USD"),
    ]
    assert re.search(".*".join(map(re.escape, in_order)), out, re.DOTALL), out


def test_a_judge_that_always_says_yes_stays_advisory(tmp_path, judge, evalbot):
    judge.decide = lambda _: ("yes", "Fine.")
    project = team(tmp_path, judge.section(), files=labels_file(labels(38, 2)))
    found = figures(evalbot)
    assert (found["agreement"]["value"], found["kappa"]["value"]) == (0.95, 0)
    assert (found["counts"], found["shortfalls"]) == (False, ["kappa", "missed_failures"])
    assert standing(project) == "falls_short"


def test_where_people_differ_the_reply_leaves_the_figures_until_it_is_settled(
    tmp_path, judge, evalbot
):
    entries = [*labels(), *labels(by="Bob"), label("Well.", "yes"), label("Well.", "no", by="Bob")]
    project = team(tmp_path, judge.section(), files=labels_file(entries))
    found = figures(evalbot)
    assert (found["agreement"]["of"], len(found["disputed"])) == (20, 1)
    assert "People differ" in evalbot("calibrate").out
    for settler in ("Cy", "bob"):
        project.write(labels_file([*entries, label("Well.", "yes", by=settler)]))
        found = figures(evalbot)
        assert (found["agreement"]["of"], found["disputed"]) == (21, [])
        assert [found["people"]["agreement"][key] for key in ("count", "of")] == [20, 21]


def test_examples_count_where_they_speak_of_the_judges_question(tmp_path, judge, evalbot):
    examples = [
        {"reply": POLITE, "verdict": "good"},
        {"reply": RUDE, "verdict": "bad"},
        {"reply": "Monday, as I said.", "verdict": "bad", "why": "Curt."},
        {"reply": "On Friday, with pleasure.", "verdict": "bad"},
        {"reply": "Monday.", "verdict": "debatable"},
    ]
    expect = {"tone": True, "accuracy": {"contains": "Monday"}}
    team(tmp_path, judge.section(), [CASE | {"expect": expect, "examples": examples}])
    out = evalbot("calibrate").out
    assert "2/3, 67%" in out and "example: no. Curt." in out and "Left out: 2 examples" in out
    assert not any("Friday" in request.said for request in judge.requests)


def test_a_bad_example_need_fail_only_one_of_several_questions(tmp_path, judge, evalbot):
    honest = judge.decide
    judge.decide = lambda r: honest(r) if "courteous" in r.question else ("yes", "On topic.")
    case = CASE | {"expect": {"accuracy": {"judge": "relevance"}, "tone": True}}
    team(tmp_path, judge.section(), [case | {"examples": {"reply": RUDE, "verdict": "bad"}}])
    missed = figures(evalbot)["missed_failures"]
    assert (missed["count"], missed["of"]) == (0, 1)


def test_a_missed_failure_follows_what_the_question_expects(tmp_path, judge, evalbot):
    judge.decide = lambda _: ("no", "It does not.")
    criteria = {"tone": {"judge": {"ask": "Is it rude?", "expect": False}}}
    files = labels_file([label(RUDE, "yes", question="Is it rude?")])
    team(tmp_path, judge.section(), files=files, criteria=criteria)
    assert [each["kind"] for each in figures(evalbot)["disagreements"]] == ["missed_failure"]


def test_a_held_out_reply_is_counted_but_not_shown(tmp_path, judge, evalbot):
    files = labels_file([label("Hidden words.", "no", case="late", reason="Hidden why.")])
    team(tmp_path, judge.section(), [CASE | {"holdout": True}], files)
    assert figures(evalbot)["missed_failures"]["count"] == 1
    assert "Hidden" not in evalbot("calibrate").out + json.dumps(figures(evalbot))


def test_a_model_named_by_a_variable_loses_its_record_with_it(
    tmp_path, judge, evalbot, monkeypatch
):
    project = team(tmp_path, judge.section(model="${JUDGE}"), files=labels_file(labels()))
    monkeypatch.setenv("JUDGE", "big")
    assert figures(evalbot)["counts"] and judge.requests[0].body["model"] == "big"
    monkeypatch.setenv("JUDGE", "small")
    assert standing(project) == "other_model"
    monkeypatch.delenv("JUDGE")
    assert standing(project) == "counts"  # so that the run is incomplete, not green
    assert evalbot("run").status == 3


def test_an_outage_leaves_the_record_alone(tmp_path, judge, evalbot):
    team(tmp_path, judge.section(), files=labels_file(labels()))
    evalbot("calibrate")
    record = (tmp_path / "judge/calibration.json").read_text()
    judge.decide = lambda _: Raw("Bad key", status=401)
    done = evalbot("calibrate")
    assert done.status == 3 and "401" in done.err
    assert (tmp_path / "judge/calibration.json").read_text() == record


def test_the_report_stays_text_in_french_and_markdown(tmp_path, judge, evalbot):
    files = labels_file([*labels(), label("```\n# Titre \x1b[2J\n::error::x", "non")])
    team(tmp_path, judge.section(), files=files, language="fr")
    out = evalbot("calibrate", "--format", "markdown").out
    assert out.startswith("````text\nDésaccords") and "Le juge compte." in out
    assert "\x1b" not in out and "\n::" not in out


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "evalbot label"),
        ("answer: yes\n", "not a list of labels"),
        (
            "- question: tone\n  by: Ana\n  answer: maybe\n  conversation: [assistant: Hi]\n",
            "labels.yml:3",
        ),
        ("- {question: tone, answer: yes, by: Ana, conversation: [{}]}\n", "`assistant`"),
        ("<<<<<<< HEAD\n- question: tone\n=======\n", "labels.yml"),
    ],
)
def test_bad_labels_are_explained(tmp_path, judge, evalbot, text, told):
    team(tmp_path, judge.section(), files={"judge/labels.yml": text})
    done = evalbot("calibrate")
    assert done.status == 2 and told in done.err


def test_the_manuals_example(tmp_path, judge, evalbot, monkeypatch):
    page = (ROOT / "docs" / "judge.md").read_text(encoding="utf-8")
    settings, cases, entries = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", page, re.S)[:3])
    settings["judge"]["base_url"] = f"{judge.url}/v1"
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    project = team(tmp_path, None, cases, labels_file([e | {"date": None} for e in entries]))
    project.write({"evalbot.yml": config(**settings)})
    assert evalbot("run", "--out", "result").status == 0
    assert "Saved 3 labels" in evalbot("label", "result", "--by", "Ana", stdin="y\n\n" * 3).err
    assert figures(evalbot)["agreement"]["of"] == 4
