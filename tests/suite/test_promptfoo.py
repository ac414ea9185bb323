"""promptfoo configurations keep their meaning, or say what they lose."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import regex
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalbot.authoring.promptfoo import convert
from evalbot.errors import BadInput
from evalbot.suite.writing import to_yaml
from tests.support.project import Project
from tests.support.suites import load, workbook

pytestmark = pytest.mark.usefixtures("here")
reuses_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

HELLO = [{"vars": {"prompt": "Hi"}, "assert": [{"type": "is-refusal"}]}]


def converted(source, files=None, variable=None):
    """Whatever is converted must also load."""
    name = "promptfooconfig.yaml" if isinstance(source, str) else "promptfooconfig.json"
    Project(".", {name: source, **(files or {})})
    result = convert(Path(name), variable)
    config = {"target": {"type": "recorded", "path": "replies.jsonl"}} | result.config
    written = {"evalbot.yml": to_yaml(config), "cases/a.yml": to_yaml(result.cases)}
    Project(".", {name: text.encode() for name, text in written.items()})
    suite = load({"evalbot.yml": written["evalbot.yml"].encode()}, cases_required=False)
    assert len(suite.cases) + len(suite.drafts) == len(result.cases)
    return result


def case_of(*assertions, **test):
    result = converted(
        {"tests": [{"vars": {"prompt": "Hi", "n": 5}, "assert": assertions, **test}]}
    )
    return result.cases[0], " ".join(result.dropped)


@pytest.mark.parametrize(
    ("name", "value", "accuracy"),
    [
        ("icontains", "{{n}} days", {"contains": ["5 days"]}),
        ("contains", 30, {"contains": ["30"]}),
        ("contains-all", 'a, "b, c"', {"contains": ["a", "b, c"]}),
        ("icontains-any", ["a", "b"], {"contains": [["a", "b"]]}),
        ("not-contains-any", ["a", "b"], {"not_contains": ["a", "b"]}),
        ("not-contains-all", ["a", "b"], {"not_matches": [r"(?s)\A(?=.*a)(?=.*b)"]}),
        ("icontains", "?", {"matches": [r"(?i)\?"]}),
        ("equals", {"a": 1}, {"json": {"const": {"a": 1}}}),
        ("not-starts-with", "Sorry.", {"not_matches": [r"\ASorry\."]}),
        ("regex", r"(?<w>\w)[^]\k<w>", {"matches": [r"(?a)(?<w>\w)[\s\S](?P=w)"]}),
        ("is-json", None, {"json": True}),
        ("is-json", {}, {"json": True}),
        (
            "is-json",
            {"$ref": "#/$defs/a", "$defs": {"a": {}}},
            {"json": {"$ref": "#/$defs/a", "$defs": {"a": {}}}},
        ),
        ("llm-rubric", "Is kind", {"judge": ["Does the reply meet this requirement? Is kind"]}),
        ("factuality", "Five days", {"judge": ["reference"]}),
    ],
)
def test_an_assertion_on_text_keeps_its_meaning(name, value, accuracy):
    case, _ = case_of({"type": name, "value": value})
    assert case == case | {"input": "Hi", "expect": {"accuracy": accuracy}}
    assert not case.keys() & {"notes", "draft", "context"}


@reuses_folder
@given(*[st.text("a .*\\\n\t(é\xa0", max_size=4)] * 2)
def test_equals_accepts_its_value_and_nothing_else(value, other):
    case_of({"type": "equals", "value": value})
    [pattern] = load({}).cases[0].expect.accuracy.matches
    assert regex.search(pattern, value)
    assert bool(regex.search(pattern, other)) == (other == value)


def test_assertions_on_tools_share_their_calls():
    case, _ = case_of(
        {"type": "trajectory:tool-used", "value": "get"},
        {"type": "trajectory:tool-args-match", "value": {"name": "get", "args": {"id": 1}}},
        {"type": "trajectory:tool-sequence", "value": {"steps": ["get", "draft"]}},
        {"type": "not-trajectory:tool-used", "value": ["send", "pay"]},
    )
    calls = [{"tool": "get", "args": {"id": 1}}, "draft"]
    assert case["expect"] == {
        "action": {"calls": calls, "ordered": True, "forbidden": ["send", "pay"]}
    }


@pytest.mark.parametrize(
    ("assertion", "said"),
    [
        ({"type": "python", "value": "file://check.py"}, "`python` is left out: it is code."),
        ({"type": "contains", "value": "file://check.py"}, "is code, which is never run"),
        ({"type": "contains", "value": "file://.env"}, "only hidden ones"),
        ({"type": "contains", "value": "{{ range(9) }}"}, "is code"),
        ({"type": "contains", "value": "{{ 9 ** 9 }}"}, "is code"),
        ({"type": "contains", "value": "{{ ''.__class__ }}"}, "is code"),
        ({"type": "contains", "value": "{{ order.total }}"}, "`{{order.total}}` has no value"),
        ({"type": "contains", "value": "a", "transform": "output.trim()"}, "its `transform`"),
        ({"type": "contains", "value": "a", "weight": 0}, "always passed"),
        ({"type": "assert-set", "threshold": 0.5, "assert": []}, "`assert-set` is left out"),
        ({"type": "regex", "value": "("}, "The pattern `(`"),
        ({"type": "trajectory:tool-used", "value": {"pattern": "a*"}}, "or a pattern"),
        ({"$ref": "https://example.invalid/a.yml"}, "never fetched"),
    ],
)
def test_what_is_not_converted_is_listed_and_never_run(here, assertion, said):
    Project(".", {"check.py": "open('ran', 'w')", ".env": "hush"})
    case, dropped = case_of(assertion, {"type": "assert-set", "assert": [{"type": "is-refusal"}]})
    assert case["expect"] == {"refusal": True}
    assert said in dropped and "promptfoo" in case["notes"]
    assert not (here / "ran").exists()


def test_a_test_with_a_score_or_no_check_is_a_draft():
    case, dropped = case_of({"type": "is-refusal"}, threshold=0.5)
    assert case["draft"] and "`threshold`" in dropped
    case, _ = case_of({"type": "similar", "value": "Hello"})
    assert (case["draft"], case["reference"]) == (True, "Hello")


def test_defaults_references_lists_and_scenarios_are_worked_out():
    source = """\
        prompts: [file://prompt.txt]
        assertionTemplates: {polite: {type: not-icontains, value: stupid}}
        defaultTest: {vars: {plan: free}, assert: [$ref: "#/assertionTemplates/polite"]}
        tests: file://tests/*.yaml
        scenarios:
          - config: [{vars: {plan: pro, price: 9}}]
            tests: [{vars: {question: Price?}, assert: [{type: contains, value: "{{price}}"}]}]
        """
    files = {
        "prompt.txt": "You help shoppers. " * 9 + "Plan: {{plan}}. Question: {{question}}",
        "tests/a.yaml": "- {description: Greets, vars: {question: [Hi, 'file://tests/q.txt']}}",
        "tests/q.txt": "Hello\n",
    }
    hi, hello, price = converted(source, files).cases
    assert (hi["input"], hello["input"], hi["context"]) == ("Hi", "Hello", {"plan": "free"})
    assert price["context"] == {"plan": "pro"}  # the bot must not see the expected price
    assert price["expect"] == {"accuracy": {"not_contains": ["stupid"], "contains": ["9"]}}
    reordered = {"tests/a.yaml": "- {description: Greets, vars: {question: [Hello, Hi]}}"}
    assert [case["id"] for case in converted(source, reordered).cases[:2]] == [
        hello["id"],
        hi["id"],
    ]


def test_the_message_is_a_short_prompt_or_a_named_variable():
    source = {"prompts": ["Weather in {{city}}?"], "tests": [{"vars": {"city": "Lyon"}}]}
    assert converted(source).cases[0]["input"] == "Weather in Lyon?"
    source = {"prompts": ["file://p.js"], "tests": [{"vars": {"a": "1", "b": "2"}}]}
    with pytest.raises(BadInput, match="`--variable`: a, b"):
        converted(source)
    assert converted(source, variable="b").cases[0]["input"] == "2"


def test_a_conversation_is_one_case_with_checks_on_each_turn():
    thread = {"metadata": {"conversationId": "late_order"}}
    [case] = converted({"tests": [HELLO[0] | thread, {"vars": {"prompt": "Bye"}} | thread]}).cases
    assert case == {
        "id": "late-order",
        "input": [{"user": "Hi", "expect": {"refusal": True}}, "Bye"],
    }


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx#S2"])
def test_tests_come_from_sheets(name):
    rows = [
        ["prompt", "__expected1", "__expected2", "__metadata:tags[]"],
        ["Hi", "Note: a", "not-icontains-any: b,c", "x,y"],
    ]
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    files = {"t.csv": text, "t.xlsx": workbook([["other"]], rows)}
    [case] = converted({"tests": f"file://{name}"}, files).cases
    assert case["expect"] == {"accuracy": {"matches": [r"\ANote: a\Z"], "not_contains": ["b", "c"]}}
    assert case["tags"] == ["x", "y"]


def test_the_http_provider_becomes_a_target_without_its_secret():
    config = {
        "url": "{{ env.BOT }}/chat",
        "queryParams": {"lang": "en gb"},
        "headers": {"X-Api-Key": "hush"},
        "body": '{"q": {{ prompt | dump }}, "user": "{{user}}"{% if image %}, "i": 1{% endif %}}',
        "transformResponse": "json.data['x-y'][0]",
        "sessionParser": "data.id",
    }
    source = {
        "providers": ["openai:gpt-4o", {"id": "https", "config": config}],
        "defaultTest": {"vars": {"user": "C-9"}, "options": {"transform": "output.text"}},
        "evaluateOptions": {"repeat": 3},
        "tests": HELLO,
    }
    result = converted(source)
    assert result.config == {
        "target": {
            "type": "http",
            "url": "${BOT}/chat?lang=en%20gb",
            "headers": {"X-Api-Key": "${BOT_X_API_KEY}"},
            "body": {"q": "{{message}}", "user": "{{context.user}}"},
            "reply": {"text": 'data."x-y"[0] | text'},
        },
        "trials": 3,
    }
    assert result.cases == [
        {"id": "hi", "input": "Hi", "expect": {"refusal": True}, "context": {"user": "C-9"}}
    ]
    dropped = " ".join(result.dropped)
    assert "`sessionParser`" in dropped and "`openai:gpt-4o`" in dropped and "hush" not in dropped


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("http://bot/?key=hush&lang=en", "http://bot/?key=${BOT_KEY}&lang=en"),
        ("http://jo:hush@bot:80/?to=a@b", "http://jo:${BOT_PASSWORD}@bot:80/?to=a@b"),
        ("http://bot:80?to=a@b&token={{env.T}}", "http://bot:80?to=a@b&token=${T}"),
    ],
)
def test_a_secret_in_the_url_is_not_copied(written, kept):
    assert converted({"providers": [written], "tests": HELLO}).config["target"]["url"] == kept


class Bot(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"answer": f"{asked['user']}: {asked['q']}"}).encode())


def test_a_converted_suite_passes_and_fails_where_promptfoo_would(here):
    with HTTPServer(("127.0.0.1", 0), Bot) as server:
        config = {
            "body": {"q": "{{prompt}}", "user": "{{user}}"},
            "transformResponse": "json.answer",
        }
        tests = [
            {"description": name, "vars": {"prompt": 'Say "hi"', "user": "Jo"}, "assert": [check]}
            for name, check in {
                "right": {"type": "equals", "value": '{{user}}: Say "hi"'},
                "wrong": {"type": "starts-with", "value": "Say"},
            }.items()
        ]
        provider = {"id": f"http://127.0.0.1:{server.server_port}", "config": config}
        converted({"providers": [provider], "tests": tests})
        Thread(target=server.serve_forever, daemon=True).start()
        outcomes = Project(here).json("run")["cases"]
        server.shutdown()
    assert {name: each["resolved"] for name, each in outcomes.items()} == {
        "right": True,
        "wrong": False,
    }


@pytest.mark.parametrize(
    ("config", "target"),
    [({}, {"type": "openai", "model": "m-1"}), ({"apiBaseUrl": "http://localhost:1"}, None)],
)
def test_a_model_is_kept_unless_it_is_on_another_server(config, target):
    Project(
        ".",
        {"p.json": {"providers": [{"id": "openai:chat:m-1", "config": config}], "tests": HELLO}},
    )
    assert convert(Path("p.json")).config.get("target") == target


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"redteam": {}}, "no test to convert. The section `redteam`"),
        ({"tests": "https://example.invalid/sheet"}, "never fetched"),
        ({"tests": [{"$ref": "#/tests"}]}, "in a circle"),
    ],
)
def test_nothing_to_convert_is_a_problem(source, said):
    with pytest.raises(BadInput, match=said):
        converted(source)


KEYS = ["vars", "assert", "type", "value", "options", "config", "id", "tests", "metadata", "body"]
WORDS = ["", " ", "a", "http", "contains", "contains-any", "is-json", "equals", "{{a}}", "file://x"]
WORDS += ["tool-call-f1", "trajectory:tool-sequence", "llm-rubric", "regex", "factuality"]
JUNK = st.recursive(
    st.sampled_from([None, 0, True, *WORDS]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(reuses_folder, max_examples=150)
@given(
    st.dictionaries(
        st.sampled_from(["prompts", "providers", "defaultTest", "scenarios"]), JUNK, max_size=1
    ),
    st.sampled_from(WORDS),
    JUNK,
)
def test_anything_converts_to_what_loads_or_is_refused(sections, name, value):
    source = sections | {"tests": [HELLO[0] | {"assert": [{"type": name, "value": value}]}]}
    Project(".", {"promptfooconfig.json": source})
    try:
        convert(Path("promptfooconfig.json"))
    except BadInput as error:
        assert error.problems[0].cause
    else:
        assert converted(source).cases
