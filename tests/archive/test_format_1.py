"""What was stored in format 1 must always open. If this fails, migrate on reading."""

import pytest

from evalbot.archive.entry import entry_of
from evalbot.archive.store import read_result
from evalbot.values import Count
from tests.support.project import ROOT
from tests.support.stored import evalbot

FOLDER = ROOT / "tests" / "fixtures" / "format-1"


@pytest.mark.parametrize(
    ("name", "target"),
    [("result", "http"), ("base", "openai"), *((n, n) for n in ("command", "python", "recorded"))],
)
def test_it_opens_with_any_target(name, target):
    assert read_result(FOLDER / f"{name}.json").suite.config.target.type == target


def test_its_grades_are_as_they_were():
    entry = entry_of(read_result(FOLDER), "stored")
    assert entry.critical == Count(seen=1, of=2)
    assert set(entry.errors["delivery"]) == {"wrong_fact", "unrequested_action", "data_leak"}


def test_its_traces_are_still_found_and_every_report_is_made(tmp_path):
    found = evalbot(tmp_path, "report", FOLDER, "--out", tmp_path, "--format", "json").json
    assert (found["verdict"], found["head"]["not_evaluated"]) == ("blocked", [])
    assert {"case": "delivery", "kind": "wrong_fact"}.items() <= next(
        each for each in found["new_critical"] if each["kind"] == "wrong_fact"
    ).items()
    assert "48 hours" in (tmp_path / "report.html").read_text(encoding="utf-8")
