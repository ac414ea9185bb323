"""The examples of docs/graders.md are true."""

import re

import pytest
import yaml

from evalbot.language.facts import mentions, states
from tests.support.grading import graded
from tests.support.project import ROOT

PAGE = (ROOT / "docs" / "graders.md").read_text(encoding="utf-8")


def table(first_heading):
    _, _, *rows = re.search(rf"(?m)^\| {first_heading} \|.*(?:\n\|.*)+", PAGE)[0].splitlines()
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


@pytest.mark.parametrize(("reply", "verdict", "reason"), table("Reply"))
def test_the_opening_example(reply, verdict, reason):
    case = yaml.safe_load(re.search(r"(?s)```yaml\n(.*?)```", PAGE)[1])
    found = graded(case, reply).grades["accuracy"]
    assert (found.passed, found.reason) == (verdict == "passed", reason)


@pytest.mark.parametrize(("fact", "stated", "mentioned", "absent"), table("Fact"))
def test_the_table_of_facts(fact, stated, mentioned, absent):
    assert states(stated, fact)
    assert not mentioned or (mentions(mentioned, fact) and not states(mentioned, fact))
    assert not mentions(absent, fact)
