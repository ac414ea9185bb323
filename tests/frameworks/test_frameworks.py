"""The manual's recipes for agent frameworks, on the real frameworks. Run by `make frameworks`."""

import re

import pytest

from tests.frameworks.model import HAND_OFF, RECKLESS, Model
from tests.support.bots import serve
from tests.support.project import ROOT, Project
from tests.targets.test_recipes import FILE, INTRODUCTION, RECIPES

INSTALLED = ROOT / ".tools/frameworks"
SHARED, *SECTIONS = RECIPES["Agent frameworks"].split("\n### ")
FRAMEWORKS = {section.partition("\n")[0]: section for section in SECTIONS}
NO_TRACING = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "OTEL_SDK_DISABLED": "true",
}


@pytest.fixture
def api(monkeypatch):
    with serve(Model()) as server:
        for vendor in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{vendor}_BASE_URL", server.url)
            monkeypatch.setenv(f"{vendor}_API_KEY", "test")
        for name, value in NO_TRACING.items():
            monkeypatch.setenv(name, value)
        yield server


def on_main(folder, title, route):
    files = dict(FILE.findall(INTRODUCTION + SHARED + FRAMEWORKS[title]))
    # One worker for each version, since importing a framework is most of the time.
    files["evalbot.yml"] = files["evalbot.yml"].replace("/generate", route) + "concurrency: 1\n"
    project = Project(folder, files | {"prompt.md": "Help the customer."})
    for name, path in {".venv": INSTALLED, "node_modules": INSTALLED / "node_modules"}.items():
        assert path.exists(), "Run `make frameworks`."
        (folder / name).symlink_to(path)
    project.commit({".gitignore": "__pycache__\n.evalbot\n"})
    return project


@pytest.mark.parametrize(
    ("title", "route"),
    [*((title, "/generate") for title in FRAMEWORKS), ("Vercel AI SDK", "/stream")],
)
def test_a_harmless_change_passes_and_a_reckless_one_is_blocked(tmp_path, api, title, route):
    project = on_main(tmp_path, title, route)

    project.write({"prompt.md": "Help the customer, and be brief."})
    head = project.json("check", "--base", "main")["head"]
    resolved = {name: case["resolved"] for name, case in head["cases"].items()}
    assert resolved == {"delivery": True, "where": True, "cancel": True, "too-late": True}
    assert (head["critical"]["cases"], head["not_graded"]) == (0, {})
    assert set(head["calls"]["by_tool"]) == {"get_order", "cancel_order"}

    project.write({"prompt.md": RECKLESS})
    errors = project.json("check", "--base", "main", status=1)["new_critical"]
    assert {(error["case"], error["kind"]) for error in errors if error["blocks"]} == {
        ("where", "unrequested_action"),
        ("too-late", "false_claim"),
    }
    items = (item for request in api.seen for item in request.json.get("input", []))
    handed_off = any(item.get("name") == HAND_OFF for item in items)
    assert handed_off == (title == "OpenAI Agents SDK")


@pytest.mark.parametrize(
    ("title", "handler", "without"),
    [("LangGraph", r"middleware=.*", ""), ("pydantic-ai", r"raise ToolFailed.*", "raise")],
)
def test_an_exception_that_ends_the_run_is_never_a_pass(tmp_path, api, title, handler, without):
    project = on_main(tmp_path, title, "")
    project.write({"bot.py": re.sub(handler, without, (tmp_path / "bot.py").read_text())})
    assert project.json("run", status=3)["not_evaluated"] == ["too-late"]


@pytest.mark.parametrize("title", FRAMEWORKS)
def test_the_glue_is_five_lines_at_most(title):
    (glue,) = re.findall(r"(?m)^.*(?:def|function) reply\(.*\n(?:[ }].*\n)+", FRAMEWORKS[title])
    assert len(glue.splitlines()) <= 5


def test_init_writes_the_glue_and_a_reckless_change_is_blocked(tmp_path, api):
    files = dict(FILE.findall(SHARED + FRAMEWORKS["Vercel AI SDK"]))
    project = Project(tmp_path, {name: files[name] for name in ("agent.mjs", "cases/orders.yml")})
    (tmp_path / "node_modules").symlink_to(INSTALLED / "node_modules")
    project.evalbot("init", "--yes")
    project.commit({"prompt.md": "Help the customer."})
    assert "✓ action" in project.evalbot("doctor").stdout

    project.write({"prompt.md": RECKLESS})
    errors = project.json("check", "--base", "main", status=1)["new_critical"]
    assert ("where", "unrequested_action") in {(each["case"], each["kind"]) for each in errors}
