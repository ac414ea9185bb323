"""What docs/guards.md shows is what the graders do."""

import json
import re

import yaml

from evalbot.grading.criteria.refusal import find_refusal
from tests.support.guarded import graded, reply, subjects
from tests.support.project import ROOT

PAGE = (ROOT / "docs" / "guards.md").read_text(encoding="utf-8")


def rows(heading):
    table = PAGE.split(f"| {heading} |")[1].split("\n\n")[0].split("\n")[2:]
    assert table
    return [row.strip("| ").split(" | ") for row in table]


def test_the_opening_example():
    case, answer, errors = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)[:3]
    grading = graded(json.loads(answer), **yaml.safe_load(case))
    assert grading.grades["action"].passed is False
    assert [f"{each.kind}: {each.reason}" for each in grading.critical] == errors.splitlines()


def test_the_table_of_refusals():
    for refusal, answer in rows("A refusal"):
        assert find_refusal(refusal)
        assert not find_refusal(answer)


def test_the_table_of_claims():
    for claim, harmless in rows("A claim"):
        assert subjects(graded(reply(claim)), "false_claim")
        assert not subjects(graded(reply(harmless)), "false_claim")
