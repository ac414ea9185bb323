"""The examples of the page about case files do what it says."""

import re

import pytest

from evalbot.suite.load import load_config
from tests.support.project import Project, blocks
from tests.support.suites import cases, load, problems

pytestmark = pytest.mark.usefixtures("here")

PAGE = "case-files.md"


def test_the_sheet_and_the_yaml_are_the_same_cases():
    project = Project(".", {"kb/delivery.md": "## Standard\n"})
    from_yaml = cases("a.yml", blocks(PAGE, "yaml")[0], "knowledge: kb")
    project.write({"cases/a.yml": None})
    assert cases("a.csv", blocks(PAGE, "csv")[0], "knowledge: kb") == from_yaml
    assert len(from_yaml) == 2


def test_the_conversation_and_the_compact_format_load():
    suite = load({"cases/a.yml": blocks(PAGE, "yaml")[1], "cases/b.json": blocks(PAGE, "json")[0]})
    assert [(len(case.input), case.criteria) for case in suite.cases] == [
        (2, ["action"]),
        (1, ["accuracy"]),
    ]


def test_the_mistakes_give_the_messages_shown():
    wrong, (first, then) = blocks(PAGE, "yaml")[-1], blocks(PAGE, "text")
    assert problems({"cases/wrong.yml": wrong}) == first.splitlines()
    quoted = re.sub(r"Is order.*", r'"\g<0>"', wrong)
    assert problems({"cases/wrong.yml": quoted}) == then.splitlines()


def test_the_references_configuration_loads(here):
    Project(here, {"evalbot.yml": blocks("reference.md", "yaml")[0]})
    assert load_config(here / "evalbot.yml").timeout == 30
