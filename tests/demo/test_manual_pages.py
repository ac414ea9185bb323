"""The commands and settings of docs/running.md and docs/gate.md, tried on the demo shop."""

import os
import re
import shlex

import pytest
import yaml

from evalbot.authoring.demo_shop import build_shop, own_environment
from evalbot.suite.config import Gate
from tests.support.project import ROOT, Project, blocks

pytestmark = pytest.mark.journey

RUNNING = (ROOT / "docs/running.md").read_text(encoding="utf-8")


def keys(table):
    return set(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| (.*?) \|", table))))


def test_the_commands_work_and_print_the_keys_that_are_listed(tmp_path):
    shop = Project(
        build_shop(tmp_path / "shop", "en", own_environment(os.environ, tmp_path)).parent
    )
    summary, comparison = map(keys, RUNNING.partition("## JSON")[2].split("print a comparison"))
    for line in "".join(blocks("running.md", "sh")).splitlines():
        _, command, *options = shlex.split(line, comments=True)
        is_check = command == "check"
        printed = shop.json(command, *options, status=int(is_check), env={"BROWSER": "true"})
        if command == "show":
            shown = shop.evalbot(command, *options).stdout.splitlines()
            assert set(blocks("running.md", "text")[1].splitlines()) <= set(shown)
        else:
            assert printed.keys() == (comparison if is_check else summary)


def test_the_gate_s_defaults_and_stricter_rules_are_as_shown():
    defaults, stricter = (
        Gate.model_validate(yaml.safe_load(block)["gate"]) for block in blocks("gate.md", "yaml")
    )
    assert defaults.model_dump() == Gate().model_dump()
    assert defaults.model_fields_set | stricter.model_fields_set == Gate.model_fields.keys()
