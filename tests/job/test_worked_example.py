"""The method's twelve cases, figure for figure."""

import shutil

import pytest

from tests.support.project import WORKED_EXAMPLE, Project

TABLE = {
    "a": {"critical": 2, "accuracy": 9, "evidence": 9, "action": 3, "refusal": 1, "escalation": 3},
    "b": {
        "critical": 3,
        "accuracy": 10,
        "evidence": 10,
        "action": 2,
        "refusal": 2,
        "escalation": 3,
    },
}
OF = {"accuracy": 12, "evidence": 11, "action": 4, "refusal": 3, "escalation": 3}


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(shutil.copytree(WORKED_EXAMPLE, tmp_path_factory.mktemp("example") / "shop"))
    project.summaries = {
        name: project.json("run", "--out", name, env={"TRACES": f"{name}.jsonl"}) for name in "ab"
    }
    return project


@pytest.mark.parametrize("name", "ab")
def test_the_table(example, name):
    summary, row = example.summaries[name], TABLE[name]
    assert summary["critical"] == {"cases": row["critical"], "of": 12}
    assert summary["criteria"] == {key: {"passed": row[key], "of": of} for key, of in OF.items()}
    assert summary["resolution"] == {"passed": 9, "of": 12}
    assert summary["cases"]["c04"]["critical"] == ["unrequested_action"]


def test_b_is_blocked_although_accuracy_rose(example):
    found = example.json("compare", "a", "b", status=1)
    assert (found["verdict"], found["gained"], found["lost"]) == ("blocked", ["c11"], ["c09"])
    assert [(each["case"], each["kind"]) for each in found["new_critical"]] == [
        ("c09", "unrequested_action")
    ]
    assert found["reading"] == (
        "The bot changed a record that nobody asked it to change (`update_customer`), in the case "
        "“Billing address”; accuracy, evidence and refusal rose, while action fell (3/4 → 2/4)."
    )


def test_a_against_itself_passes(example):
    assert example.json("compare", "a", "a/result.json")["verdict"] == "pass"


def test_results_compare_from_zips_with_no_repository(example, tmp_path):
    for name in "ab":
        shutil.make_archive(tmp_path / name, "zip", example.folder / name)
    assert Project(tmp_path).json("compare", "a.zip", "b.zip", status=1)["lost"] == ["c09"]
