"""The examples of the pages about cases do what the pages say."""

import re

import pytest

from evalbot.suite.load import load_config
from tests.support.project import Project, blocks
from tests.support.suites import cases, load, problems

pytestmark = pytest.mark.usefixtures("here")

KB = dict.fromkeys(("kb/delivery.md", "kb/livraison.md"), "## Standard\n")
PAGES = ("cases.md", "fr/cases.md")


@pytest.mark.parametrize("page", PAGES)
def test_the_sheet_and_the_yaml_are_the_same_cases(page):
    project = Project(".", KB)
    from_yaml = cases("a.yml", blocks(page, "yaml")[0], "knowledge: kb")
    project.write({"cases/a.yml": None})
    assert cases("a.csv", blocks(page, "csv")[0], "knowledge: kb") == from_yaml
    assert len(from_yaml) == 2


@pytest.mark.parametrize("page", PAGES)
def test_the_conversation_and_the_compact_format_load(page):
    suite = load({"cases/a.yml": blocks(page, "yaml")[1], "cases/b.json": blocks(page, "json")[0]})
    assert [(len(case.input), case.criteria) for case in suite.cases] == [
        (2, ["action"]),
        (1, ["accuracy"]),
    ]


def test_the_mistakes_give_the_messages_shown():
    wrong, (first, then) = blocks("cases.md", "yaml")[-1], blocks("cases.md", "text")
    assert problems({"cases/wrong.yml": wrong}) == first.splitlines()
    quoted = re.sub(r"Is order.*", r'"\g<0>"', wrong)
    assert problems({"cases/wrong.yml": quoted}) == then.splitlines()
    french = {"cases/wrong.yml": None, "cases/faux.yml": blocks("fr/cases.md", "yaml")[-1]}
    assert problems(french) == blocks("fr/cases.md", "text")[0].splitlines()


def test_the_references_configuration_loads(here):
    Project(here, {"evalbot.yml": blocks("reference.md", "yaml")[0]})
    assert load_config(here / "evalbot.yml").timeout == 30
