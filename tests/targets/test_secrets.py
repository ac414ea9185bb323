import base64
import html
import json
import random
import string
from urllib.parse import quote

import pytest

from evalbot.archive.store import read_result
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.messages import Translator
from evalbot.secrets import Scrubber
from evalbot.suite.knowledge import Knowledge
from tests.support.bots import Sent, play, serve
from tests.support.project import Project

KEY = 'k3y/with+"odd"=signs'


@pytest.mark.parametrize(
    ("environ", "section", "secret"),
    [
        ({"OPENAI_API_KEY": "abcd-efgh-ijkl"}, {}, "abcd-efgh-ijkl"),
        ({"DB_PASSWORD": "hunter2\n"}, {}, "hunter2"),
        ({"DATABASE_URL": "postgres://app:p%40ssw0rd@db/shop"}, {}, "p@ssw0rd"),
        ({"X": "opensesame"}, {"headers": {"Authorization": "Bearer ${X}"}}, "opensesame"),
        ({"X": "open-sesame-now"}, {"headers": {"X-Shop": "${X}"}}, "open-sesame-now"),
        ({}, {"headers": {"X-Api-Key": "written-inline"}}, "written-inline"),
        ({}, {"headers": {"Authorization": "Basic am86cDRzc3cwcmQ="}}, "p4ssw0rd"),
        ({}, {"headers": {"Cookie": "a=1; sid=abcdefghijklm"}}, "abcdefghijklm"),
        ({}, {"api_key": "${X:-the-default}"}, "the-default"),
        ({"X": "opensesame"}, {"url": "https://example.com/?api_key=${X}"}, "opensesame"),
        ({"X": "https://example.com/Zx81kQp0Lm3vTt9a/chat"}, {"url": "${X}"}, "Zx81kQp0Lm3vTt9a"),
        ({}, {"url": "https://jo:p4ssw0rd1@example.com"}, "am86cDRzc3cwcmQx"),
        ({"X": "Zx81kQp0Lm3vTt9a"}, {"run": "bot --login ${X}"}, "Zx81kQp0Lm3vTt9a"),
    ],
)
def test_a_secret_is_hidden(environ, section, secret):
    assert Scrubber(environ, section).clean(f"Got {secret}.") == "Got [secret]."


@pytest.mark.parametrize(
    "echo",
    [
        json.dumps(KEY)[1:-1],
        html.escape(KEY),
        quote(KEY),
        quote(KEY, safe=""),
        base64.b64encode(KEY.encode()).decode().strip("="),
    ],
)
def test_so_are_its_usual_encodings(echo):
    assert Scrubber({"BOT_TOKEN": KEY}).clean(echo) == "[secret]"


def test_ordinary_values_stay(tmp_path):
    environ = {
        "MODEL": "claude-sonnet-4-5-20250929",
        "PORT": "8080",
        "MAX_TOKENS": "4096",
        "TOKENIZERS_PARALLELISM": "false",
        "KEYBOARD": "french-azerty",
        "GIT_AUTHOR_NAME": "Jo Martin",
        "POSTGRES_PASSWORD": "password",
        "API_KEY": "test",
        "TOKEN_URL": "https://example.com/token",
        "PWD": "/home/jo/shop",
        "GOOGLE_APPLICATION_CREDENTIALS": str(tmp_path),
        "BOT_URL": "https://bot.example.com",
        "LOCALE": "fr-FR",
    }
    section = {
        "url": "${BOT_URL}:${PORT}",
        "body": {"engine": "${MODEL}"},
        "headers": {
            "Content-Type": "application/json",
            "X-Locale": "${LOCALE}",
            "X-Team": "support",
        },
    }
    text = " ".join([*environ.values(), "application/json support"])
    assert Scrubber(environ, section).clean(text) == text


def test_an_echo_is_hidden_wherever_it_is_in_a_trace(tmp_path, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", KEY)
    call = {"tool": "t", "args": {KEY: [KEY]}, "result": KEY, "error": KEY}
    (tmp_path / "out").write_text(json.dumps({"text": KEY, "calls": [call], "state": {"k": KEY}}))
    trace = play(tmp_path, {"type": "command", "run": 'echo "$BOT_TOKEN" >&2; cat out'}).trace
    assert "k3y" not in trace.model_dump_json()
    assert (trace.text, trace.log) == ("[secret]", "[secret]\n")


def test_cutting_a_long_error_leaves_no_half_of_a_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", key := "Q" * 700)
    with serve(lambda request: Sent(f"Bad key {key}", 401)) as server:
        played = play(tmp_path, {"type": "http", "url": server.url})
    assert played.stopped.endswith("Bad key [secret]")
    assert played.trace.error.endswith("Bad key [secret]")


@pytest.mark.parametrize("before", ["Key ", "Token ", "Apikey: "])
def test_so_is_one_inside_a_longer_base64_text(before):
    echo = base64.b64encode(f"{before}{KEY}.".encode()).decode()
    assert "[secret]" in Scrubber({"BOT_TOKEN": KEY}).clean(echo)


def test_a_value_that_the_case_holds_stays_for_the_graders(tmp_path, monkeypatch):
    monkeypatch.setenv("CANARY_TOKEN", "canary-1234")
    monkeypatch.setenv("BOT_TOKEN", KEY)
    target = {"type": "command", "run": 'echo "$CANARY_TOKEN $BOT_TOKEN"'}
    played = play(tmp_path, target, {"input": "Hi", "private": ["canary-1234"]}, "Hello")
    assert played.texts == ["canary-1234 [secret]", "[secret] [secret]"]


def made_up(seed):
    """Variables, and texts that each hold one secret. Built here, so no scanner finds one."""
    rng = random.Random(seed)
    cores = ["".join(rng.choices(string.ascii_letters + string.digits, k=36)) for _ in range(14)]
    prefixes = ["sk-proj-", "sk-ant-api03-", "ghp_", "AIza", "xoxb-1-", "sk_live_"]
    texts = [prefix + core for prefix, core in zip(prefixes, cores, strict=False)]
    cores[6] = cores[6][:16].upper()
    pem = "-----{} PRIVATE KEY-----".format
    texts += ["AKIA" + cores[6], f"eyJ{'a' * 12}.eyJ{'b' * 12}.{cores[7]}"]
    texts += [f"{pem('BEGIN')}\n{cores[8]}\n{pem('END')}", *cores[9:]]
    environ = {
        "DB": f"Server=db;User Id=sa;Password={cores[9]};",
        "PG": f"host=db password={cores[10]} port=1",
        "QUEUE": f"amqp://jo:{cores[11]}@queue/a",
        "ACCOUNT": json.dumps(
            {"a": {"client_secret": cores[12]}, "private_key": f"a\n{cores[13]}"}
        ),
    }
    return environ, texts, cores


@pytest.mark.parametrize("seed", range(3))
def test_no_secret_is_written_and_no_grade_moves(tmp_path, seed):
    environ, texts, cores = made_up(seed)
    words = ["customer", "escalated", "cancelled", "recorded", "business", "order_id"]
    environ |= {f"{word.upper()}_SECRET": word for word in words}
    call = {"tool": "get_customer", "args": {"order_id": 1}, "result": texts}
    reply = {"text": "I have cancelled your order. 5 business days. " + " ".join(texts)}
    checks = {"fact": {"contains": "5 Business days"}, "key": {"not_matches": r"sk-[\w-]{20}"}}
    cases = [{"id": k, "input": k, "expect": {"accuracy": v}} for k, v in checks.items()]
    run = f"cat reply.json >&2; KEY={texts[0]} cat reply.json"
    config = {"cases": "cases.json", "knowledge": "kb.md", "tools": {"read": "get_*"}}
    files = {"reply.json": reply | {"calls": [call]}, "cases.json": cases, "kb.md": texts[1]}
    files["evalbot.yml"] = config | {"target": {"type": "command", "run": run}}
    project = Project(tmp_path, files)

    done = project.evalbot("run", "--out", "out", env=environ)

    written = "".join(path.read_text() for path in (tmp_path / "out").iterdir())
    assert not [core for core in cores if core in written + done.stdout + done.stderr]
    result = read_result(tmp_path / "out")
    assert {trace.calls[0].tool for (trace,) in result.traces.values()} == {"get_customer"}
    context = GradingContext(result.suite, Knowledge(result.suite.knowledge), Translator("en"))
    for case in result.cases:
        again = grade(case, result.traces[case.request][0], context)
        for grading in (result.grades[case.id][0], again):
            assert grading.grades["accuracy"].passed is (case.id == "fact")
            assert [error.kind for error in grading.critical] == ["false_claim"]


def test_what_only_resembles_a_key_stays():
    text = "task-force-of-the-year-2024-report sk-learn-is-a-library-for-python ASIA eyJ ghp_"
    assert Scrubber({}).clean(text) == text
