"""`init --from` on other tools' files: what it writes loads, or it says why."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalbot.authoring.golden import read_set
from evalbot.errors import BadInput
from evalbot.suite.case import Case
from evalbot.suite.load import load_suite
from evalbot.suite.writing import plain
from tests.support.project import Project

Q, A = "How long does delivery take?", "It takes 5 days."
USER, BOT = {"role": "user", "content": Q}, {"role": "assistant", "content": A}
ADK = {"user_content": {"parts": [{"text": Q}]}, "final_response": {"parts": [{"text": A}]}}


def imported(folder, name, content, files=None):
    if name.endswith(".jsonl"):
        content = "".join(f"{json.dumps(line)}\n" for line in content)
    elif not isinstance(content, str):
        content = json.dumps(content)
    project = Project(folder, {name: content.encode(), **(files or {})})
    options = () if "config" in name else ("--target", "openai")
    done = project.evalbot("init", "--yes", "--from", name, *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def cases_in(folder):
    return [plain(case) for case in load_suite(folder / "evalbot.yml", {}).cases]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("own.yml", f"faq:\n- Question: {Q}\n  Réponse attendue: {A}\n"),
        ("own.json", {"tests": [{"id": 1, "question": Q, "answer": A, "tags": None}]}),
        ("groups.json", [{"topic": "Delivery", "questions": [{"q": Q, "a": A}]}]),
        ("deepeval.json", [{"input": Q, "expected_output": A, "context": ["Note: 5 days"]}]),
        ("deepeval.csv", f"input,expected_output,context\n{Q},{A},a: b: c|Prices\n"),
        ("ragas.jsonl", [{"user_input": Q, "reference": A, "reference_contexts": [A]}]),
        ("ragas.json", {"question": [Q], "answer": ["In 9 days."], "ground_truths": [[A]]}),
        ("evals.jsonl", [{"input": [{"role": "system", "content": "Hi"}, USER], "ideal": A}]),
        ("chats.jsonl", [{"messages": [USER, BOT]}]),
        ("adk.json", {"name": "", "eval_cases": [{"eval_id": "a", "conversation": [ADK]}]}),
        ("adk.test.json", [{"name": "a", "data": [{"query": Q, "reference": A}]}]),
        ("parts.json", [{"input": {"content": {"parts": [Q]}}, "answer": A}]),
        ("qna.json", {"qnaDocuments": [{"answer": A, "source": "Editorial", "questions": [Q]}]}),
        ("qna.tsv", f"Question\tAnswer\tSource\tQnaId\n{Q}\t{A}\tEditorial\t1\n"),
    ],
)
def test_each_shape_gives_the_same_case(tmp_path, name, content):
    assert "Next:" in imported(tmp_path, name, content)
    [case] = cases_in(tmp_path)
    assert (case["input"], case["reference"], case.get("context")) == (Q, A, None)
    assert case["expect"] == {"accuracy": {"contains": ["5 days"]}}


KEYS = "question questions input messages conversation data answer ideal context source notes role"
MORE = "content expected_tools name id tags critical refusal examples contains"
VALUES = st.recursive(
    st.sampled_from([None, True, 1, "", "user", "oui", Q]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(f"{KEYS} {MORE}".split()), inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(VALUES, st.booleans())
def test_any_data_gives_cases_or_an_error_in_words(tmp_path, data, asks):
    data = [{"query": Q} | data] if asks and isinstance(data, dict) else data
    (tmp_path / "set.json").write_text(json.dumps(data))
    try:
        cases = read_set(tmp_path / "set.json").cases
    except BadInput as error:
        assert error.problems[0].file
    else:
        assert all(Case.model_validate(case) for case in cases)


def test_turns_keep_their_calls_and_all_that_is_lost_is_said(tmp_path):
    calls = {"tool_uses": [{"id": "x", "name": "track", "args": {"order": 4}}]}
    turns = [ADK | {"intermediate_data": calls}, ADK]
    items = [{"conversation": turns, "level": 2}, {"answer": A}, {"input": Q, "ideal": ["5", "V"]}]
    printed = imported(tmp_path, "set.json", items)
    first, second = cases_in(tmp_path)
    assert first["input"] == [Q, Q] and first["notes"] == {"level": "2"}
    assert first["expect"]["action"] == {"calls": [{"tool": "track", "args": {"order": 4}}]}
    assert second["expect"] == {"accuracy": {"contains": [["5", "V"]]}}
    assert all(text in printed for text in ("left out: 2.", "`level`", "only the last"))


@pytest.mark.parametrize(
    ("item", "why"),
    [({"question": Q}, "but drafts"), ({"question": Q, "source": "gone.md"}, "`gone.md`")],
)
def test_a_suite_that_does_not_load_is_not_advised(tmp_path, item, why):
    printed = imported(tmp_path, "set.json", [item])
    assert why in printed.partition("cannot run")[2] and "Next:" not in printed


def test_a_mistake_that_stops_the_suite_fails_the_import(tmp_path):
    files = {"set.csv": f"question,answer\n{Q},{A}\n", "cases/old.yml": "- {id: a, inptu: Hi}"}
    done = Project(tmp_path, files).evalbot("init", "--yes", "--from", "set.csv")
    assert done.returncode == 2 and "`inptu`" in done.stdout
    assert (tmp_path / "cases/set.csv").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tests.csv", f"question,__expected\n{Q},not-icontains:soon\n"),
        ("tests.csv", f"Question;__expected;\n{Q};not-icontains:soon;\n"),
        ("tests.yml", [{"vars": {"q": Q}, "assert": [{"type": "not-contains", "value": "soon"}]}]),
    ],
)
def test_promptfoo_tests_alone_keep_a_ban(tmp_path, name, content):
    imported(tmp_path, name, content)
    [case] = cases_in(tmp_path)
    assert (case["input"], case["expect"]) == (Q, {"accuracy": {"not_contains": ["soon"]}})


RULES = "You answer for a bicycle shop. " * 5
CHAT = """[{"role": "system", "content": {{ rules | dump }}},
{% for m in history %}{"role": "{{m.role}}", "content": "{{m.content}}"},{% endfor %}
{"role": "user", "content": "{{question}}"}]"""


def configuration(prompt, **variables):
    test = {"vars": variables, "assert": [{"type": "is-refusal"}]}
    return {"prompts": [prompt], "providers": ["openai:gpt-4o"], "tests": [test]}


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (RULES + "\nCustomer: {{ question }}", {"prompts/promptfoo.md": RULES.strip()}),
        ("file://chat.json", {"prompts/promptfoo.md": RULES.strip()}),
        ("file://bot.txt", {"evals/bot.txt": RULES + "{{question}}"}),
    ],
)
def test_the_model_gets_promptfoos_prompt(tmp_path, prompt, expected):
    files = {"evals/chat.json": CHAT.encode(), "evals/bot.txt": RULES + "{{question}}"}
    source = configuration(prompt, question=Q, rules=RULES)
    imported(tmp_path, "evals/promptfooconfig.json", source, files)
    prompts = load_suite(tmp_path / "evalbot.yml", {}).prompts
    assert {name: text.strip() for name, text in prompts.items()} == expected


@pytest.mark.parametrize(
    "variables",
    [
        {"history": [USER, BOT], "question": "Why?"},
        {"history": [{"user": Q}, {"assistant": A}], "question": "Why?"},
        {"history": json.dumps([USER, BOT, {"role": "user", "content": "Why?"}])},
    ],
)
def test_a_chat_history_becomes_turns(tmp_path, variables):
    source = configuration("file://chat.json", **variables)
    printed = imported(tmp_path, "promptfooconfig.json", source, {"chat.json": CHAT.encode()})
    [case] = cases_in(tmp_path)
    assert case["input"] == [Q, {"user": "Why?", "expect": {"refusal": True}}]
    assert "context" not in case and "its own replies" in printed


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", f"question,Response\n{Q},{A}\n"), ("a.json", [{"question": Q, "response": A}])],
)
def test_a_response_that_gives_the_checks_is_not_said_to_check_nothing(tmp_path, name, content):
    assert "nothing" not in imported(tmp_path, name, content)
    [case] = cases_in(tmp_path)
    assert (case["reference"], case["expect"]) == (A, {"accuracy": {"contains": ["5 days"]}})
    assert "notes" not in case and not load_suite(tmp_path / "evalbot.yml", {}).warnings


def test_a_response_beside_a_reference_is_said_to_check_nothing(tmp_path):
    printed = imported(tmp_path, "a.csv", f"question,reference,response\n{Q},{A},Soon\n")
    assert printed.count("check nothing: `response`") == 1
