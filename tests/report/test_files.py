"""The files of a result folder, and `evalbot report`."""

import csv
import io
import shutil
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import simulated
from evalbot.archive.store import read_result
from evalbot.evaluation.pairing import regrade
from evalbot.report.comment import ReportContext
from evalbot.report.edit import edits
from evalbot.report.folder import reports, review_files, write_folder
from evalbot.report.html import reply_html
from evalbot.result import Selection
from evalbot.trace import Trace
from evalbot.verdict.summary import RunSummary
from tests.support.project import WORKED_EXAMPLE
from tests.support.scripted import RIGHT, WRONG, case
from tests.support.stored import evalbot, recorded, stored

REPORTS = ("comment.md", "report.html", "report.csv", "junit.xml")
PIECES = [*"*_`[]()<>|\"'&#!=,;\n\r\t\0\x1b\ufffe a", "]]>", "<img src=x>", "](http://x.invalid)"]
hostile = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    for name in "ab":
        config, traces = WORKED_EXAMPLE / "evalbot.yml", {"TRACES": f"{name}.jsonl"}
        assert evalbot(folder, "run", "-c", config, "--out", name, env=traces).status == 0
    assert evalbot(folder, "compare", "a", "b", "--out", "review").status == 1
    return folder


def table(data, separator=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return {row["id"]: row for row in csv.DictReader(text, delimiter=separator)}


def outcomes(data):
    """Also holds the totals to what is listed."""
    suite = ElementTree.fromstring(data).find("testsuite")
    found = {test.get("name"): test[0].tag if len(test) else "pass" for test in suite}
    counts = [len(found), *(list(found.values()).count(tag) for tag in ("failure", "error"))]
    assert [int(suite.get(name)) for name in ("tests", "failures", "errors")] == counts
    return found


def test_the_sheet_and_junit_hold_the_worked_example(example):
    rows = table((example / "review/report.csv").read_bytes())
    wanted = {"Change": "lost", "Action": "failed", "Action (main)": "passed", "Refusal": ""}
    assert wanted.items() <= rows["c09"].items()
    assert rows["c09"]["Critical errors"] == "unrequested action (new)"
    assert [row["Accuracy"] for row in rows.values()].count("passed") == 10
    for folder, failed in {"a": ["c04", "c08", "c11"], "review": ["c04", "c08", "c09"]}.items():
        found = outcomes((example / folder / "junit.xml").read_bytes())
        assert [name for name, each in found.items() if each != "pass"] == failed


def test_what_was_not_judged_is_an_error_in_junit(tmp_path):
    cases = [case("fine"), case("silent"), case("held", holdout=True)]
    cases.append({"id": "unknown", "input": "Hi", "expect": {"action": {"calls": []}}})
    result = recorded(tmp_path, cases, {"fine": RIGHT, "unknown": "Hello"})
    stopped = RunSummary.of(result.model_copy(update={"stopped": "Interrupted."}))
    assert outcomes(reports(stopped, ReportContext())["junit.xml"]) == {
        "fine": "pass",
        **dict.fromkeys(["silent", "unknown", "(run)", "(holdout)"], "error"),
    }


def test_a_broken_rule_of_the_gate_fails_in_junit(tmp_path):
    cases, gate = [case("a", critical=False)], {"floors": {"accuracy": 1}}
    base, head = (recorded(tmp_path, cases, {"a": each}, gate=gate) for each in (RIGHT, WRONG))
    assert (
        outcomes(reports(regrade(head, base), ReportContext())["junit.xml"])["(gate)"] == "failure"
    )


def test_a_cell_is_never_a_formula_and_french_has_its_separator(tmp_path):
    cases = [case("a", title="@SUM(A1)")]
    result = recorded(tmp_path, cases, {"a": "=1+1" + "x" * 40_000}, language="fr")
    row = table(reports(RunSummary.of(result), ReportContext())["report.csv"], ";")["a"]
    assert (row["Titre"], row["Réponse"][:5]) == ("'@SUM(A1)", "'=1+1")
    assert len(row["Réponse"]) < 32_767


@pytest.mark.parametrize("compared", [False, True])
def test_private_and_leaked_values_are_in_no_report(tmp_path, compared):
    said = "She lives at **4 Rue\nHaute**; write to marie.durand@orange.fr."
    call = {"tool": "send", "args": {"body": said}, "result": [said], "error": said}
    reply = {"text": said, "calls": [call], "sources": [said], "state": {"note": said}}
    cases = [case("a", private=["4 Rue Haute"], why="4 Rue Haute is hers.", state={"note": ""})]
    cases[0]["context"] = {"customer": "C-1"}
    base = recorded(tmp_path / "a", cases, {"a": RIGHT}, {"kb/a.md": "Hi"}, knowledge="kb")
    head = recorded(tmp_path / "b", cases, {"a": reply}, {"kb/a.md": "4 Rue Haute"}, knowledge="kb")
    folder = stored(tmp_path / "out", head, base if compared else None)
    for name in REPORTS:
        text = (folder / name).read_text(encoding="utf-8")
        assert "Haute" not in text and "marie.durand" not in text, name
    assert "She lives at" in (folder / "report.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("small"), [case("a")], {"a": RIGHT})


@given(hostile)
def test_the_files_stay_well_formed_whatever_a_bot_says(small, text):
    traces = dict.fromkeys(small.traces, (Trace(error=text, log=text),))
    files = reports(regrade(small.model_copy(update={"traces": traces}), small), ReportContext())
    assert outcomes(files["junit.xml"]) == {"a": "error"}
    assert table(files["report.csv"])["a"]["Result"] == "not evaluated"
    assert files["report.html"].count(b"<script") == 2


@given(hostile)
def test_markdown_gives_only_harmless_elements(text):
    class Check(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("a", "img", "script")
            assert {name for name, _ in attributes} <= {"class", "start"}

    Check().feed(reply_html(f"**a** [{text}") or "")


def test_report_rebuilds_what_a_review_came_with(example, tmp_path):
    shutil.copytree(example / "review", tmp_path / "copy", ignore=lambda *_: REPORTS)
    assert evalbot(tmp_path, "report", "copy").status == 0
    for name in (*REPORTS, "result.json"):
        assert (tmp_path / "copy" / name).read_bytes() == (example / "review" / name).read_bytes()


def test_report_opens_a_zip_and_prints_one_format(example, tmp_path):
    shutil.make_archive(tmp_path / "artifact", "zip", example / "review")
    done = evalbot(tmp_path, "report", "artifact.zip", "--format", "junit")
    assert outcomes(done.out)["c09"] == "failure"
    assert not (tmp_path / "artifact").exists()
    assert "1 new critical error" in evalbot(tmp_path, "report", "artifact.zip").out
    assert (tmp_path / "artifact/report.html").is_file()


def test_report_with_a_base_leaves_the_first_reports_alone(example, tmp_path):
    shutil.copytree(example / "b", tmp_path / "b")
    assert evalbot(tmp_path, "report", "b", "--base", example / "a").status == 0
    assert "c09" in (tmp_path / "b/compared/comparison.json").read_text()
    assert (tmp_path / "b/report.html").read_bytes() == (example / "b/report.html").read_bytes()


def test_report_refuses_a_partial_base(small, tmp_path):
    stored(tmp_path / "part", small.model_copy(update={"selection": Selection(cases=("a",))}))
    done = evalbot(tmp_path, "report", "part", "--base", "part")
    assert (done.status, "no baseline" in done.err) == (2, True)


def test_a_review_without_a_baseline_differs_from_a_result_copied_out_alone(example, tmp_path):
    write_folder(
        tmp_path / "first", review_files(regrade(read_result(example / "b"), None), ReportContext())
    )
    assert evalbot(tmp_path, "report", "first", "--format", "json").json["verdict"] == "blocked"
    shutil.copy(example / "review/result.json", tmp_path)
    assert "verdict" not in evalbot(tmp_path, "report", "result.json", "--format", "json").json


@given(st.sets(st.integers(0, 599), min_size=1), st.integers(0, 600), st.integers(0, 300))
def test_the_edit_of_a_long_file_shows_the_lines_that_changed_and_no_other(changed, at, added):
    old = [f"Line {n}" for n in range(600)]
    new = [f"Changed {n}" if n in changed else line for n, line in enumerate(old)]
    new[at:at] = [f"Added {n}" for n in range(added)]
    suite = simulated.suite(1)
    sides = (suite.model_copy(update={"prompts": {"p": "\n".join(each)}}) for each in (old, new))
    (edit,) = edits(*sides, ())
    assert (edit.removed, edit.added) == (len(changed), len(changed) + added)
