import pytest
from pydantic import TypeAdapter, ValidationError

from evalbot.suite.target import Target

read = TypeAdapter(Target).validate_python
HTTP = {"type": "http", "url": "https://example.com/chat"}
MODEL = {"type": "anthropic", "model": "m", "prompt": "prompts/system.md"}


@pytest.mark.parametrize(
    ("target", "names"),
    [
        ({"type": "command", "run": "python bot.py --rules=conf/a.yml"}, ["bot.py", "conf/a.yml"]),
        ({"type": "command", "run": "cd app && node 'my bot.js'"}, ["app/my bot.js"]),
        ({"type": "command", "run": "python -m shop.bot"}, ["shop/bot.py", "shop/bot/__main__.py"]),
        (
            {"type": "command", "run": "./bot", "setup": "pip install -r req.txt"},
            ["bot", "req.txt"],
        ),
        ({"type": "command", "run": "python ${BOT:-bot.py}"}, ["${BOT:-bot.py}"]),
        ({"type": "python", "call": "shop.bot:reply"}, ["shop/bot.py", "src/shop/bot.py"]),
        (HTTP | {"start": "uvicorn app.main:app", "reset": "sh r.sh"}, ["app/main.py", "r.sh"]),
        (HTTP | {"start": "npm start"}, ["package.json"]),
        (MODEL, ["prompts/system.md"]),
        ({"type": "recorded", "path": "a.jsonl"}, ["a.jsonl"]),
    ],
)
def test_the_files_that_a_target_names(target, names):
    assert set(names) <= set(read(target).named_files())


def test_words_that_are_no_file_of_the_bot():
    run = "bot . --host 127.0.0.1 --docs https://example.com/a.md /etc/hosts 2> bot.log"
    assert read({"type": "command", "run": run}).named_files() == []


@pytest.mark.parametrize(
    ("target", "traits"),
    [
        (HTTP, {"unverified"}),
        (HTTP | {"sandbox": True, "version": {"url": "/version"}}, {"harmless"}),
        (HTTP | {"main_url": "https://example.org"}, {"runs_main", "unverified"}),
        (HTTP | {"start": "x", "state": "y"}, {"runs_main", "shares_environment"}),
        (HTTP | {"start": "x", "reset": "y"}, {"runs_main", "shares_environment", "harmless"}),
        (HTTP | {"start": "x", "reset": "y", "isolated": True}, {"runs_main", "harmless"}),
        (MODEL, {"runs_main", "harmless"}),
    ],
)
def test_what_the_pipeline_may_do_with_a_target(target, traits):
    names = ("harmless", "shares_environment", "runs_main", "unverified")
    assert {name for name in names if getattr(read(target), name)} == traits


@pytest.mark.parametrize(
    ("hook", "key"),
    [
        ("https://example.com/reset", "url"),
        ("${BOT_URL}/reset/{{ session }}", "url"),
        ("/test/reset", "url"),
        ("/api/v1.0/reset", "url"),
        ("${BOT_URL}/state.json", "url"),
        ("${PYTHON} reset.py", "run"),
        ("${HOME}/reset.sh", "run"),
        ("./reset", "run"),
    ],
)
def test_a_hook_in_one_line(hook, key):
    assert getattr(read(HTTP | {"reset": hook}).reset, key) == hook


@pytest.mark.parametrize(
    ("target", "why"),
    [
        (HTTP | {"body": {"q": ["{{prompt}}"]}}, "no `prompt` to send"),
        (HTTP | {"reply": {"text": "choices.0.text"}}, "not a JMESPath"),
        (HTTP | {"reset": {"method": "post"}}, "either `run`"),
        ({"type": "python", "call": "bot.reply"}, "module:function"),
        (MODEL | {"tools": {"t": {"get": "orders.{id}"}}}, "needs `id`"),
        (MODEL | {"tools": {"t": {"get": "a", "append": "b"}}}, "only one of"),
        (MODEL | {"tools": {"t": {"parameters": {"id": "text"}}}}, "`text` is no type"),
    ],
)
def test_a_slip_is_caught_before_any_call(target, why):
    with pytest.raises(ValidationError, match=why):
        read(target)
