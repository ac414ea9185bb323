"""What the configuration changes in how a suite is read, and what it is warned of."""

import pytest

from evalbot.errors import BadInput
from evalbot.grading.grades import CRITICAL_KINDS, GUARD_KINDS
from evalbot.suite.load import load_suite

CONFIG = "target: {type: command, run: bot}\n"
CASE = "- id: a\n  input: Hi\n  expect: {refusal: false}\n"


@pytest.fixture
def load(here):
    def load(config="", files=None, environ=None, **options):
        config = config if "target" in config else CONFIG + config
        for name, text in {"evalbot.yml": config, "cases/a.yml": CASE, **(files or {})}.items():
            (here / name).parent.mkdir(exist_ok=True)
            (here / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_suite(here / "evalbot.yml", environ or {}, **options)

    return load


def test_encoding_covers_cases_knowledge_and_prompts_and_spares_utf_8(load):
    files = {
        "cases/a.yml": CASE.replace("Hi", "5 €").encode("iso-8859-15"),
        "cases/b.csv": "id,input,refusal\nb,5 €,no".encode("iso-8859-15"),
        "cases/c.yml": CASE.replace("Hi", "5 €").replace("id: a", "id: c"),
        "kb.md": b"5 \xa4",
        "prompt.md": b"5 \xa4",
    }
    suite = load("encoding: ISO-8859-15\nknowledge: kb.md", files)
    assert [case.input[0].user for case in suite.cases] == ["5 €"] * 3
    assert suite.knowledge | suite.prompts == {"kb.md": "5 €", "prompt.md": "5 €"}


@pytest.mark.parametrize("name", ["klingon", "base64", '"a\\0"'])
def test_an_unknown_encoding_is_refused(load, name):
    with pytest.raises(BadInput, match=r"evalbot.yml:2: .* is no known encoding"):
        load(f"encoding: {name}")


def test_variables_come_from_the_environment_that_is_given(load, monkeypatch):
    monkeypatch.setenv("TRIALS", "9")
    assert load("trials: ${TRIALS}", environ={"TRIALS": "3"}).config.trials == 3


def test_a_price_that_stays_text_is_warned_of_unless_quoted(load):
    files = {
        "cases/a.yml": f"{CASE}  state:\n    cart: [49.95, 49.90, '1.10', 007]\n",
        "cases/b.csv": "id,input,refusal,context.a,state\nb,Hi,no,2.50,{v: '3.10'}",
    }
    suite = load("target: {type: http, url: 'http://localhost', body: {top_p: 0.90}}", files)
    assert suite.cases[0].state == {"cart": [49.95, "49.90", "1.10", "007"]}
    assert [each.partition(" reaches")[0] for each in suite.warnings] == [
        "cases/a.yml:5: `49.90`, under `state`,",
        "cases/b.csv:2: Row 2: `2.50`",
        "evalbot.yml:1: `0.90`, under `body`,",
    ]


def test_a_price_in_a_schema_is_a_number(load):
    schema = "{anyOf: [{maximum: 49.90}, {type: number, enum: [1.10]}, {const: 1.10}]}"
    case = CASE.replace("refusal: false", f"accuracy: {{json: {schema}}}")
    assert load("", {"cases/a.yml": case}).cases[0].expect.accuracy.json_schema == {
        "anyOf": [{"maximum": 49.9}, {"type": "number", "enum": [1.1]}, {"const": "1.10"}]
    }


@pytest.mark.parametrize("name", [*CRITICAL_KINDS.values(), *GUARD_KINDS, "critical"])
def test_a_criterion_named_like_an_error_loads_with_a_warning(load, name):
    [warning] = load(f"criteria:\n  {name}: {{contains: a}}").warnings
    assert warning.startswith(f"evalbot.yml:3: `{name}` is also")


def test_a_derived_case_has_its_own_request(load):
    [case] = load().cases
    assert case.request != case.model_copy(update={"state": {"a": 1}}).request
    assert case.request == case.model_copy(update={"title": "A"}).request


def test_the_template_is_watched_but_is_neither_prompt_nor_knowledge(load):
    config = "knowledge: kb/\nreport: {template: ./kb/prompt.md.j2}"
    suite = load(config, {"kb/prompt.md.j2": "{{ headline }}"})
    assert (suite.template, suite.knowledge, suite.prompts) == ("{{ headline }}", {}, {})
    assert "kb/prompt.md.j2" in suite.files


@pytest.mark.parametrize("name", ["gone.j2", "cases", ".env"])
def test_a_template_that_cannot_be_read_is_an_error_or_else_empty(load, name):
    config = f"report:\n  template: {name}"
    with pytest.raises(BadInput, match=r"evalbot.yml:3: The template"):
        load(config, {".env": "A=b"})
    assert load(config, check_sources=False).template == ""
