import base64
import html
import json
from urllib.parse import quote

import pytest

from evalbot.secrets import Scrubber
from tests.support.bots import Sent, play, serve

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
