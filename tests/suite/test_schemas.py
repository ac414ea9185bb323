"""The JSON Schemas and the reference: current, and true to what the loader accepts."""

import json

import pytest
from jsonschema import Draft7Validator

from evalbot.formats.documents import parse_yaml, read_document
from evalbot.suite.schema import FILES
from scripts.generate import generated
from tests.support.project import ROOT, WORKED_EXAMPLE, Project


def accepts(subject, data):
    schema = json.loads((ROOT / "schemas" / FILES[subject]).read_text(encoding="utf-8"))
    return Draft7Validator(schema).is_valid(data)


def test_the_generated_files_are_current():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text("utf-8") != text]
    assert not stale, "Run `python scripts/generate.py`."


def test_the_command_prints_or_writes_valid_schemas(tmp_path):
    project = Project(tmp_path)
    printed = json.loads(project.evalbot("schema", "cases").stdout)
    assert project.evalbot("schema", "--out", "out").returncode == 0
    config, cases = (json.loads((tmp_path / "out" / name).read_bytes()) for name in FILES.values())
    assert printed == cases
    for schema in (config, cases):
        Draft7Validator.check_schema(schema)
    assert config["properties"]["timeout"]["description"] == "Seconds for one reply."


def test_the_real_suites_fit():
    for folder in (ROOT, WORKED_EXAMPLE):
        assert accepts("config", read_document(folder / "evalbot.yml").data)
    for path in [WORKED_EXAMPLE / "cases.yml", *ROOT.glob("cases/*.yml")]:
        assert accepts("cases", read_document(path).data), path


@pytest.mark.parametrize(
    ("subject", "text", "valid"),
    [
        (
            "cases",
            "[{id: 1, input: 2, tags: a, expect: {refusal: no, evidence: true, tone: true}}]",
            True,
        ),
        ("cases", "{id: a, input: [a, {user: b}], expect: {action: {calls: get}}}", True),
        (
            "cases",
            "cases: [{id: a, input: a, expect: {accuracy: {json: true, judge: tone}}}]",
            True,
        ),
        ("cases", "[{id: a, entree: a, attendu: {doit_contenir: [a]}}]", True),
        ("cases", "[{id: a, input: a, expect: {accuracy: {contain: a}}}]", False),
        ("cases", "[{id: a, input: a, expect: {refusal: perhaps}}]", False),
        ("cases", "[{id: a, input: a, line: 3}]", False),
        ("cases", "[{input: a}]", False),
        (
            "config",
            "{trials: '${N}', target: {type: http, url: a, method: get, reply: a, reset: a}}",
            True,
        ),
        ("config", "{trials: 0, target: {type: command, run: a}}", False),
        ("config", "{target: {type: command, url: a}}", False),
    ],
)
def test_short_forms_fit_and_slips_do_not(subject, text, valid):
    assert accepts(subject, parse_yaml(text, "f").data) == valid
