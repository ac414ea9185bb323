"""`evalbot show`, what `--case` adds to a run, and the page's name and opening."""

import json
import sys

import pytest

from tests.support.project import Project

BOT = """
import os
def reply(request):
    said, prompt = request["messages"][-1]["content"], open("prompt.md").read()
    if said == "Crash":
        print("out of coffee", flush=True)
        raise RuntimeError("boom")
    if said == "Dice":
        open(os.environ["THROWS"], "a").write(".")
        return "Heads." if os.path.getsize(os.environ["THROWS"]) == 1 else "Tails."
    if said == "Who?":
        found = {"4 Rue Haute": 73915264, "note": "lives at 4 Rue Haute"}
        calls = [{"tool": "get_customer", "args": {"pin": 73915264}, "result": found}]
        return {"text": "Jo, of 4 Rue Haute.", "calls": calls}
    if said == "Markup":
        return "```\\n<img src=x> @jo \\x1b]0;x\\x07\\n::error::no"
    if said == "Thanks" and "eager" in prompt:
        calls = [{"tool": "cancel_order", "args": {"id": "A-1"}, "result": {"refund": 12}}]
        return {"text": "Goodbye.", "calls": calls, "state": {"order": "cancelled"}}
    calls = [{"tool": "get_order", "args": {"id": "A-1"}, "result": "on its way"}]
    return {"text": "It takes 5 days.", "calls": calls, "state": {"order": "open"}}
"""
ANSWERS = {"refusal": False}
CASES = [
    {
        "id": "order",
        "input": ["Where is A-1?", "Thanks"],
        "state": {"order": "open"},
        "expect": {"accuracy": {"contains": "5 days"}, "action": {"calls": ["get_order"]}},
    },
    {"id": "who", "input": "Who?", "private": ["4 Rue Haute", "73915264"], "expect": ANSWERS},
    {"id": "markup", "input": "Markup", "expect": ANSWERS},
    {"id": "kept-apart", "input": "A hidden question", "holdout": True, "expect": ANSWERS},
]
CONFIG = """
cases: cases.json
target: {type: python, call: "bot:reply", sandbox: true}
tools: {read: [get_order, get_customer]}
"""


def shop(folder, cases=CASES, config=""):
    files = {"bot.py": BOT, "prompt.md": "Help.", "cases.json": cases, ".gitignore": "__pycache__"}
    return Project(folder, files | {"evalbot.yml": CONFIG + config})


def printed(project, *args, status=0, env=None):
    done = project.evalbot(*args, env=env)
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join((done.stderr if status == 2 else done.stdout).split())


def in_order(text, *parts):
    for part in parts:
        assert part in text, part
        text = text.partition(part)[2]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    project = shop(tmp_path_factory.mktemp("shop"))
    project.commit()
    project.write({"prompt.md": "Be eager."})
    printed(project, "check", status=1)
    return project


def test_a_case_is_shown_turn_by_turn_with_main_beside_it(checked):
    mine, _, mains = printed(checked, "show", "order").rpartition("Main ────")
    in_order(mine, "(new) unrequested action", "Main This version", "Action passed failed")
    in_order(mine, "Where is A-1?", 'get_order {"id": "A-1"}', "on its way", "It takes 5 days.")
    in_order(mine, "Thanks", '{"refund": 12}', "Goodbye.", '"open" → "cancelled"', "✓", "✗ Action")
    assert mine.count("Goodbye.") == 1 and "all with the same grades" in mine
    assert "✓ Action" in mains and "cancel" not in mains


def test_the_json_holds_every_trial_of_both_versions(checked):
    data = checked.json("show", "order")
    first, second = data["head"]["trials"][0]["turns"]
    assert first["state_changes"] == [] and len(data["head"]["trials"]) > 1
    assert second["state_changes"] == [{"path": "order", "before": "open", "after": "cancelled"}]
    assert (data["base"]["standing"], data["base_result"]) == ("resolved", data["result"])


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_private_values_are_masked(checked, format):
    text = printed(checked, "show", "who", "--format", format)
    assert "get_customer" in text and "Rue Haute" not in text and "73915264" not in text


def test_a_reply_stays_text(checked):
    text = checked.evalbot("show", "markup", "--format", "markdown").stdout
    assert "````text\n```\n<img src=x>" in text
    assert "\x1b" not in text and "\n::error" not in text


def test_a_holdout_case_is_neither_shown_nor_suggested(checked, tmp_path):
    assert "holdout" in printed(checked, "show", "kept-apart", status=2)
    assert "kept-apart" not in printed(checked, "show", "kept-apar", status=2)
    text = printed(checked, "run", "--case", "kept-apart", "--out", tmp_path)
    assert "never shown" in text and "hidden question" not in text


def test_an_unknown_id_gets_a_suggestion(checked):
    assert "Did you mean `order`?" in printed(checked, "show", "ordre", status=2)


def test_a_plain_run_borrows_main_only_for_the_same_request(checked, tmp_path):
    [folder] = (checked.folder / ".evalbot" / "results").iterdir()
    text = printed(checked, "run", "--case", "order", "--out", tmp_path / "run")
    in_order(text, f"another result, .evalbot/results/{folder.name}", "Goodbye.", "Main ────")
    checked.write({"other.json": [CASES[0] | {"input": "Hello"}]})
    checked.write({"other.yml": CONFIG.replace("cases.json", "other.json")})
    text = printed(checked, "run", "-c", "other.yml", "--case", "order", "--out", tmp_path / "b")
    assert "no conversation of main" in text
    assert "Goodbye." in printed(checked, "show", "order", tmp_path / "run" / "result.json")


def test_check_shows_the_case_and_ends_on_its_verdict(checked, tmp_path):
    lines = checked.evalbot("check", "--case", "order", "--out", tmp_path).stdout.splitlines()
    assert lines[0] == lines[-1] and "Turn 2: the bot" in lines
    assert checked.json("check", "--case", "order", "--out", tmp_path, status=1)["verdict"]


def test_earlier_results_of_the_same_suite_are_searched(tmp_path):
    project = shop(tmp_path)
    assert "no result to show" in printed(project, "show", "who", status=2)
    printed(project, "run", "--case", "who")
    printed(project, "run", "--case", "order")
    project.write({"other.yml": f"{CONFIG}name: other", ".evalbot/results/z/result.json": "{"})
    printed(project, "run", "-c", "other.yml", "--case", "who")
    assert "an earlier result" in printed(project, "show", "who")
    assert "an earlier result" not in printed(project, "show", "order")
    assert "an earlier result" not in printed(project, "show", "who", "-c", "other.yml")
    assert "evalbot run --case markup" in printed(project, "show", "markup", status=2)


def test_display_names_are_used_wherever_a_case_is_looked_at(tmp_path):
    project = shop(tmp_path, CASES[:1], "names: {get_order: Find an order, accuracy: Truth}\n")
    text = printed(project, "run", "--case", "order", "--out", "out")
    in_order(text, "Turn 1", "Find an order", "`get_order`", "✓ Truth")
    assert "✓ Truth" in printed(project, "try", "order", "5 days", status=1)
    printed(project, "label", "out", "--grades", "--export", "marks.csv")
    assert "on Truth." in (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_trials_that_differ_are_shown_after_a_typical_one(tmp_path):
    dice = {"id": "dice", "input": "Dice", "expect": {"accuracy": {"contains": "Tails"}}}
    project = shop(tmp_path / "shop", [dice], "trials: 3\nconcurrency: 1\n")
    text = printed(project, "run", "--case", "dice", env={"THROWS": str(tmp_path / "throws")})
    in_order(text, "There were 3 trials", "Trial 2: 2 of 3", "Tails.", "Trial 1: 1 of 3", "Heads.")
    assert "Trial 3" not in text


def test_a_fault_is_shown_after_what_came_before_it_in_french(tmp_path):
    crash = {"id": "crash", "input": ["Hello", "Crash"], "expect": ANSWERS}
    project = shop(tmp_path, [crash], "language: fr\n")
    done = project.evalbot("run", "--out", "out")
    assert done.stderr.splitlines()[-2:] == ["Page\u00a0: out/report.html", "Results: out"]
    text = printed(project, "show", "crash", "out")
    in_order(text, "non évalué", "5 days", "Tour 2 : l’utilisateur", "Crash", "Aucune", "boom")
    assert "Vouliez-vous dire `crash`" in printed(project, "show", "crush", "out", status=2)


@pytest.fixture
def browser(tmp_path):
    script = tmp_path / "browser"
    script.write_text(f"#!{sys.executable}\nimport sys\nprint('opened', sys.argv[1])\n")
    script.chmod(0o755)
    return {"BROWSER": str(script)}


@pytest.mark.parametrize(
    "command",
    [
        "run --out {out}",
        "check --case who --out {out}",
        "compare {result} {result}",
        "mutate --case who --out {out}",
        "report {result} --out {out}",
        "history --from {out}",
        "demo",
    ],
)
def test_open_opens_the_page_that_is_named(checked, browser, tmp_path, command):
    [result] = (checked.folder / ".evalbot" / "results").iterdir()
    out = tmp_path / "a b"
    if command.startswith("history"):
        printed(checked, "run", "--out", out)
    project = Project(tmp_path / "empty") if command == "demo" else checked
    if command.startswith("mutate"):
        project = shop(tmp_path / "shop", config="knowledge: kb.md\n")
        project.write({"kb.md": "It takes 5 days."})
    args = [each.format(out=out, result=result) for each in command.split()]
    done = project.evalbot(*args, "--open", "--format", "json", env=browser)
    assert json.loads(done.stdout)
    [page] = [
        project.folder / line.partition(": ")[2]
        for line in done.stderr.splitlines()
        if line.endswith(".html") and not line.startswith("opened")
    ]
    assert page.is_file() and f"opened {page.resolve().as_uri()}" in done.stderr


def test_it_is_said_when_no_browser_opens(checked, tmp_path):
    nowhere = {"BROWSER": "", "DISPLAY": "", "WAYLAND_DISPLAY": "", "TERM": ""}
    done = checked.evalbot("run", "--open", "--out", tmp_path, env=nowhere)
    assert done.returncode == 0 and "No browser could be opened" in done.stderr
