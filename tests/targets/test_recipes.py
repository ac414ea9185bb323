"""The files of docs/recipes.md, run as they are written. See also tests/frameworks/."""

import itertools
import json
import re
import shutil

import pytest

from tests.support.bots import Sent, serve
from tests.support.project import ROOT, Project

FILE = re.compile(r"```\w+\n(?:#|//) ([\w/]+\.\w+)\n(.*?)```", re.DOTALL)
INTRODUCTION, *SECTIONS = (ROOT / "docs/recipes.md").read_text().split("\n## ")
RECIPES = {section.partition("\n")[0]: section for section in SECTIONS}
ANSWER = "Delivery takes 5 business days."


def recipe(folder, title):
    return Project(folder, dict(FILE.findall(INTRODUCTION + RECIPES[title])))


def resolved(project, **env):
    """The cases that pass."""
    cases = project.json("run", "--out", "out", env=env)["cases"]
    return {name for name, case in cases.items() if case["resolved"]}


def first_reply(project, case):
    traces = json.loads((project.folder / "out/result.json").read_text())["traces"]
    return next(each for key, each in traces.items() if key.startswith(case))[0]["turns"][0][
        "reply"
    ]


def test_the_opening_example_of_the_targets_page(tmp_path):
    page = (ROOT / "docs/targets.md").read_text()
    project = Project(tmp_path, dict(FILE.findall(INTRODUCTION + page)))
    with serve(lambda request: {"answer": ANSWER}) as server:
        assert resolved(project, BOT_URL=server.url, BOT_TOKEN="t") == {"delivery"}
    assert server.seen[0].json == {"question": "How long does delivery take?"}


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_command(tmp_path):
    assert resolved(recipe(tmp_path, "A command, in any language")) == {"delivery"}


def test_a_python_function(tmp_path):
    project = recipe(tmp_path, "A Python function with its own dependencies")
    project.write({"requirements.txt": "httpx"})
    assert resolved(project, PIP_NO_INDEX="1", PIP_DISABLE_PIP_VERSION_CHECK="1") == {"delivery"}


def test_a_deployed_bot(tmp_path):
    def bot(request):
        steps = [{"action": "search", "input": {"q": "delivery"}, "output": 1}]
        data = {"answer": ANSWER, "documents": [{"path": "kb/a.md"}], "steps": steps}
        return {"commit": "abc1234"} if request.path == "/api/version" else {"data": data}

    project = recipe(tmp_path, "A deployed bot with its own JSON")
    with serve(bot) as server:
        env = {"PREVIEW_URL": server.url, "BOT_TOKEN": "t"}
        stale = project.evalbot("run", env=env | {"PREVIEW_SHA": "fedcba9"})
        resolved(project, **env, PREVIEW_SHA="abc1234")
    assert stale.returncode == 3
    assert "expected fedcba9, got abc1234" in " ".join((stale.stdout + stale.stderr).split())
    reply = first_reply(project, "delivery")
    assert (reply["text"], reply["sources"]) == (ANSWER, ["kb/a.md"])
    assert reply["calls"][0]["args"] == {"q": "delivery"}


def test_a_streamed_reply(tmp_path):
    events = [{"type": "token", "value": letter} for letter in ANSWER]
    events += [{"type": "end", "value": "stop", "documents": ["kb/a.md"]}]
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events)
    project = recipe(tmp_path, "A streamed reply")
    with serve(lambda _: Sent(stream, headers={"content-type": "text/event-stream"})) as server:
        assert resolved(project, PREVIEW_URL=server.url) == {"delivery"}
    assert first_reply(project, "delivery")["text"] == ANSWER


def test_a_fastapi_bot_that_only_says_it_cancelled_is_blocked(tmp_path):
    project = recipe(tmp_path, "A FastAPI bot, started from the checkout")
    project.commit()
    lazy = (tmp_path / "app.py").read_text().replace('store["order"] = "cancelled"', "pass")
    project.write({"app.py": lazy})
    comparison = project.json("check", "--base", "main", status=1)
    assert comparison["base"]["resolution"] == {"passed": 2, "of": 2}
    assert comparison["lost"] == ["cancel"]


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_prompts_on_a_model(tmp_path, vendor):
    project = recipe(tmp_path, "Prompts on a model, with no code")
    config = (tmp_path / "evalbot.yml").read_text().replace("type: openai", f"type: {vendor}")
    project.write({"evalbot.yml": config, "prompts/system.md": "Be brief.", "kb/a.md": ANSWER})
    blocks = {"content": [{"type": "text", "text": ANSWER}]}
    with serve(
        lambda _: blocks if vendor == "anthropic" else {"choices": [{"message": blocks}]}
    ) as api:
        assert resolved(project, **{f"{vendor.upper()}_BASE_URL": api.url}) == {"delivery"}
    assert len(api.seen[0].json["tools"]) == 3


def test_recorded_replies(tmp_path):
    project = recipe(tmp_path, title := "Replies recorded elsewhere")
    project.write({"replies.jsonl": RECIPES[title].split("```jsonl\n")[1].partition("```")[0]})
    assert resolved(project) == {"delivery"}


class Mailbox:
    """Gmail's drafts: an edit keeps the draft's id, and gives its message a new one."""

    def __init__(self):
        self.ids = (f"r{number}" for number in itertools.count())
        self.drafts = {"left-over": {}}

    def __call__(self, request):
        kind, _, name = request.path.partition("?")[0].strip("/").partition("/")
        if kind == "messages":
            return {"messages": [{"id": "sent-long-ago"}]}
        if request.method == "DELETE":
            del self.drafts[name]
            return ""
        if request.method in ("POST", "PUT"):
            name = name or next(self.ids)
            self.drafts[name] = request.json["message"] | {"id": next(self.ids)}
        if name:
            return {"id": name, "message": self.drafts[name]}
        return {"drafts": [{"id": each} for each in self.drafts]} if self.drafts else {}


MAIL_BOT = f"""
    import base64, os, httpx

    def reply(request):
        if "draft" not in request["messages"][-1]["content"]:
            return {{"text": "{ANSWER}", "calls": []}}
        api = httpx.Client(base_url=os.environ["MAILBOX_API"])
        draft = "/drafts/" + api.get("/drafts").json()["drafts"][0]["id"]
        raw = base64.urlsafe_b64decode(api.get(draft).json()["message"]["raw"])
        edited = {{"raw": base64.urlsafe_b64encode(raw.replace(b"Monday", b"Tuesday")).decode()}}
        if os.environ["HOW"] == "edit":
            api.put(draft, json={{"message": edited}})
        else:
            api.delete(draft), api.post("/drafts", json={{"message": edited}})
        return {{"text": "I have updated the draft.", "calls": [{{"tool": "update_draft"}}]}}
"""


@pytest.mark.parametrize(
    ("how", "passing"), [("edit", {"delivery", "edit-draft"}), ("replace", {"delivery"})]
)
def test_drafts_in_a_test_mailbox(tmp_path, how, passing):
    project = recipe(tmp_path, "Drafts in a test mailbox")
    project.write({"bot.py": MAIL_BOT})
    with serve(Mailbox()) as gmail:
        env = {"MAILBOX_API": gmail.url, "MAILBOX_TOKEN": "t", "TMPDIR": str(tmp_path)}
        assert resolved(project, **env, HOW=how) == passing
