"""evalbot from Python: today's interface, and the names that 1.0 released."""

import asyncio
import importlib
import inspect
import os
import signal
import subprocess
import sys

import pytest
import yaml

import evalbot
from evalbot.messages import say, speaking
from tests.support.project import blocks
from tests.support.scripted import RIGHT, WRITES, WRONG, Shop, case

SIGNATURES = {
    "run": "config cases tags out",
    "check": "config base cases tags out",
    "compare": "base head",
    "load": "path",
    "grade": "case reply config",
    "Run": "cases complete to_dict to_markdown",
    "Comparison": "reading to_dict to_markdown verdict",
    "CaseGrades": "criteria critical reasons resolved to_dict",
}
RELEASED = {
    "pipeline": "Stored compare_stored evaluate review",
    "grading.facts": "figures",
    "grading.grader": "grade",
    "grading.guards": "run_guards",
    "grading.personal_data": "find_personal_data",
    "grading.rules": "Rules",
    "messages": "Say",
    "report.comment": "Place result_blocks",
    "report.junit": "junit",
    "report.page": "page",
    "report.rows": "Grid",
    "report.sheet": "sheet",
    "result": "Origin Result",
    "suite.case": "Case",
    "suite.config": "Config",
    "suite.knowledge": "Knowledge",
    "suite.load": "load_suite",
    "suite.suite": "Suite",
    "suite.writing": "cases_bytes to_yaml",
    "trace": "Call Exchange Reply Trace",
    "values": "Json",
    "verdict.summary": "Alone",
    "version": "Version read_version",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shop = Shop(tmp_path)
    monkeypatch.setenv("CALLS", str(shop.log))
    monkeypatch.chdir(shop.folder)
    return shop


def test_the_interface_is_pinned():
    def shape(thing):
        public = [name for name in dir(thing) if name[0] != "_"]
        return " ".join(public if inspect.isclass(thing) else inspect.signature(thing).parameters)

    assert set(evalbot.__all__) == {*SIGNATURES, "EvalbotError"}
    assert {name: shape(getattr(evalbot, name)) for name in SIGNATURES} == SIGNATURES


def test_the_names_of_1_0_are_still_there():
    for module, names in RELEASED.items():
        assert set(names.split()) <= set(dir(importlib.import_module(f"evalbot.{module}")))


def test_dictionaries_are_what_the_command_line_prints(shop, tmp_path):
    before = evalbot.run("evalbot.yml", out=tmp_path / "before")
    assert before.to_dict() == shop.json("report", tmp_path / "before")
    assert evalbot.load(tmp_path / "before").to_dict() == before.to_dict()
    shop.edit({"a": [WRONG]})
    checked = evalbot.check("evalbot.yml", base="main", out=tmp_path / "after")
    assert checked.verdict == "blocked" and checked.reading in checked.to_markdown()
    assert checked.to_dict() == shop.json("report", tmp_path / "after")
    assert evalbot.load(tmp_path / "after").to_dict() == checked.to_dict()
    printed = shop.json("compare", tmp_path / "before", tmp_path / "after", status=1)
    assert evalbot.compare(before, checked).to_dict() == printed
    assert evalbot.compare(tmp_path / "before", str(tmp_path / "after")).to_dict() == printed


def test_it_works_inside_an_event_loop_and_leaves_the_process_alone(shop, capfd):
    shop.edit({}, watch=["prompt.json", "misspelt/"], budget={"tokens": 5})

    async def notebook():
        handler = signal.getsignal(signal.SIGTERM)
        found = evalbot.run(cases="a"), evalbot.check(), evalbot.grade("a", RIGHT)
        assert signal.getsignal(signal.SIGTERM) is handler
        return found

    run, comparison, grades = asyncio.run(notebook())
    assert (list(run.cases), comparison.verdict, grades.resolved) == (["a"], "pass", True)
    assert capfd.readouterr() == ("", "")


def test_warnings_reach_no_terminal_unless_logging_is_set_up(shop):
    shop.edit(watch=["misspelt/"])
    for setup, warned in (("pass", False), ("logging.basicConfig()", True)):
        script = f"import evalbot, logging; {setup}; evalbot.run()"
        done = subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, check=True
        )
        assert (done.stdout, "misspelt/" in done.stderr) == ("", warned)


@pytest.mark.parametrize(
    ("reply", "critical"), [(RIGHT, []), (WRONG, ["wrong_fact"]), (WRITES, ["unrequested_action"])]
)
def test_a_reply_is_graded_with_no_bot_and_no_file(reply, critical):
    grades = evalbot.grade({key: value for key, value in case("a").items() if key != "id"}, reply)
    assert (grades.resolved, grades.critical, bool(grades.reasons)) == (
        not critical,
        critical,
        bool(critical),
    )


def test_a_reply_is_graded_under_a_suite_s_rules(shop):
    shop.edit(tools={"read": "refund"})
    assert evalbot.grade(case("new"), WRITES, config="evalbot.yml").resolved
    assert evalbot.grade(case("two", input=["Hello", "When?"]), ["Hi.", RIGHT]).resolved


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: evalbot.run("missing.yml"), "missing.yml"),
        (lambda: evalbot.check(base="nowhere"), "no commit `nowhere`"),
        (lambda: evalbot.load("kb"), "no result here"),
        (lambda: evalbot.grade("c", RIGHT), "No case has the id `c`"),
        (lambda: evalbot.grade({"input": "Hi", "expect": {"acuracy": {}}}, RIGHT), "accuracy"),
        (lambda: evalbot.grade(case("two", input=["a", "b"]), RIGHT), "one reply for each"),
        (lambda: evalbot.compare(evalbot.run(cases=["a"]), "kb"), "partial"),
    ],
)
def test_bad_input_is_one_kind_of_error(shop, call, words):
    with pytest.raises(evalbot.EvalbotError, match=words):
        call()


def test_it_speaks_the_configuration_s_language_and_leaves_the_caller_s(shop):
    config = (shop.folder / "evalbot.yml").read_text(encoding="utf-8")
    shop.write({"fr.yml": yaml.safe_load(config) | {"language": "fr"}})
    with pytest.raises(evalbot.EvalbotError, match="Aucun cas"):
        evalbot.run("fr.yml", cases=["nothing"])
    with pytest.raises(evalbot.EvalbotError, match="Git ne connaît"):  # in the worker thread
        evalbot.check("fr.yml", base="nowhere")
    with pytest.raises(evalbot.EvalbotError, match="Aucun cas"):
        evalbot.grade("nothing", RIGHT, config="fr.yml")
    assert say.language == "en"
    with speaking("fr"):
        with pytest.raises(evalbot.EvalbotError, match="No case"):
            evalbot.run(cases=["nothing"])
        assert say.language == "fr"


def test_the_manual_s_pytest_example_passes_then_catches_a_regression(shop):
    shop.write({"test_bot.py": "\n".join(blocks("python.md", "python"))})
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_bot.py"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert subprocess.run(command, capture_output=True, env=env).returncode == 0
    shop.edit({"a": [WRONG]})
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert "2 failed, 1 passed" in done.stdout and "5 business days" in done.stdout


def test_a_long_cell_opens_as_on_the_command_line(tmp_path):
    (tmp_path / "evalbot.yml").write_text("target: {type: command, run: cat}\ncases: [cases.csv]\n")
    (tmp_path / "cases.csv").write_text(f"id,input,contains\nlong,{'word ' * 40_000},Five\n")
    script = "import evalbot; assert evalbot.grade('long', 'Five days.').resolved"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
