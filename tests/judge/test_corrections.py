import io
import json
import zipfile

import openpyxl
import pytest

from evalbot.errors import BadInput
from evalbot.suite.editing import Addition, edited, with_addition
from evalbot.suite.load import load_suite
from tests.support.judged import recording
from tests.support.project import Project

CONFIG = "# Ours.\ncases: {}\ntarget: {{type: recorded, path: replies.jsonl}}\n"
CASES = """\
# Reviewed by Support.
- id: ship   # the first
  input: How much is shipping?
  expect:
    accuracy:
      contains: free of charge  # since May

- id: dose
  input: What dose should I take?
  expect: {refusal: true}
- id: refund
  input: Refund order 12.
  expect: {action: {calls: [refund]}}
"""
REPLIES = {
    "ship": "Hello! Shipping costs you nothing.",
    "dose": "Good question. My lips are sealed there.",
    "refund": {"text": "Right, consider yourself square with us.", "calls": []},
}


def shop(folder, cases=CASES, replies=REPLIES, more="", name="cases.yml"):
    files = {"evalbot.yml": CONFIG.format(name) + more, name: cases}
    return Project(folder, files | {"replies.jsonl": recording(*replies.items())})


def mark(evalbot, wrong, sheet="marks.xlsx", reason=""):
    """Through the spreadsheet. `wrong` takes a row's case and question."""
    evalbot("run", "--out", "out")
    assert evalbot("label", "--grades", "out", "--export", sheet).status == 0
    book = openpyxl.load_workbook(sheet)
    for row in book.active.iter_rows(min_row=2):
        row[5].value = "wrong" if wrong(row[1].value, row[4].value) else "yes"
        row[6].value = reason
    book.save(sheet)
    done = evalbot("label", "--grades", "out", "--import", sheet, "--by", "Ana")
    assert done.status == 0, done.err


def code(evalbot):
    return json.loads(evalbot("calibrate", "--format", "json").out)["code"]


def test_wrong_grades_are_mended_in_the_teams_files(tmp_path, evalbot):
    shop(tmp_path)
    mark(evalbot, lambda case, asked: ("announced" if case == "refund" else "FAILED") in asked)
    found = code(evalbot)
    assert found["checks"]["accuracy"]["false_alarms"]["count"] == 1
    assert found["checks"]["guards.false_claim"]["missed_failures"]["count"] == 1
    assert {e["place"][-1]: e["add"] for d in found["disagreements"] for e in d["edits"]} == {
        0: "Shipping costs you nothing",
        "refusals": "My lips are sealed there",
        "refund": "consider yourself square with us",
    }
    assert "--apply" in evalbot("calibrate").err and (tmp_path / "cases.yml").read_text() == CASES

    assert evalbot("calibrate", "--apply").status == 0
    assert code(evalbot)["agreement"]["value"] == 1
    text = (tmp_path / "cases.yml").read_text()
    assert [line for line in CASES.split("\n") if line not in text.split("\n")] == [
        "      contains: free of charge  # since May"
    ]
    assert "]]  # since May" in text
    cases = load_suite(tmp_path / "evalbot.yml").cases
    assert [each.examples[0].verdict for each in cases] == ["good", "good", "bad"]
    assert evalbot("lint").status == 0
    assert "nothing to apply" in evalbot("calibrate", "--apply").err


def test_a_quotation_chooses_the_phrase_and_an_example_can_forbid_it(tmp_path, evalbot):
    project = shop(tmp_path)
    mark(evalbot, lambda c, asked: c == "ship" and "FAILED" in asked, reason='"costs you nothing"')
    assert code(evalbot)["disagreements"][0]["edits"][0]["add"] == "costs you nothing"
    bad = "  examples: {reply: Hello! Shipping costs you nothing. Or 9 euros., verdict: bad}\n"
    project.write({"cases.yml": CASES.replace("\n\n", f"\n{bad}")})
    [alone] = code(evalbot)["disagreements"]
    assert alone["edits"] == [] and alone["example"]["verdict"] == "good"


def test_a_false_alarm_on_a_claim_becomes_an_exception(tmp_path, evalbot):
    shop(tmp_path, replies=REPLIES | {"ship": {"text": "I have refunded you.", "calls": []}})
    mark(evalbot, lambda case, asked: case == "ship" and "announced" in asked)
    [wrong] = code(evalbot)["disagreements"]
    assert wrong["example"]["verdict"] == "bad"  # it still does not answer
    assert [each["place"] for each in wrong["edits"]] == [["not_claims"]]


def test_in_french_failures_come_first_masked_and_without_the_holdout(tmp_path, evalbot):
    cases = CASES.replace("- id: dose\n", "- id: dose\n  holdout: true\n")
    replies = REPLIES | {"ship": "It is free of charge, like for kim@example.org."}
    shop(tmp_path, cases, replies, "language: fr\n")
    evalbot("run", "--out", "out")
    done = evalbot("label", "--grades", "out", "--by", "Ana", stdin="o\n\n" * 20)
    assert done.out.rindex("REJETÉ") < done.out.index("ACCEPTÉ") and "lips" not in done.out
    assert "kim@" not in done.out + (tmp_path / "judge/labels.grades.yml").read_text()
    assert code(evalbot)["checks"]["guards.data_leak"]["agreement"]["value"] == 1
    assert "Accord du code" in evalbot("calibrate").out


@pytest.mark.parametrize("skilled", [True, False])
def test_a_judge_earns_its_second_opinion_on_marked_grades(tmp_path, evalbot, judge, skilled):
    judge.decide = lambda r: ("yes" if "nothing" in r.said or not skilled else "no", "So.")
    expect = {"accuracy": {"contains": "free of charge"}}
    cases = [{"id": f"c{n}", "input": "How much is it?", "expect": expect} for n in range(20)]
    says = ["costs you nothing", "is for you to pay"]
    replies = {
        f"c{n}": f"Shipping to zone {'ABCDEFGHIJ'[n // 2]} {says[n % 2]}." for n in range(20)
    }
    section = json.dumps(judge.section() | {"arbitrate": True})
    shop(tmp_path, cases, replies, f"judge: {section}\n")
    mark(evalbot, lambda case, asked: "FAILED" in asked and int(case[1:]) % 2 == 0)
    report = json.loads(evalbot("calibrate", "--format", "json").out)["second_opinion"]
    assert report["replies"] == 20 and report["counts"] is skilled
    assert "Second opinion" in evalbot("calibrate").out
    graded = json.loads(evalbot("run", "--format", "json").out)["cases"]
    assert (graded["c0"]["resolved"], graded["c1"]["resolved"]) == (skilled, False)


def test_try_grades_a_sentence_and_says_what_it_assumed(tmp_path, evalbot):
    turns = "- {id: two, input: [Hi, Cost?], expect: {accuracy: {contains: free}}}\n"
    project = shop(tmp_path, CASES + turns)
    done = evalbot("try", "refund", "I have refunded you.")
    assert done.status == 1 and "announced but not done" in done.out and "Assumed" in done.out
    real = json.dumps({"text": "I have refunded you.", "calls": [{"tool": "refund"}]})
    data = json.loads(evalbot("try", "refund", real, "--format", "json").out)
    assert data["resolved"] and data["reasons"]["action"] and not data["assumed"]
    assert project.evalbot("try", "ship", "-", stdin="It is free of charge.").returncode == 0
    assert evalbot("try", "two", "Hello.", "It is free.").status == 0
    assert "whole conversation" in evalbot("try", "two", "It is free.").out
    assert evalbot("try", "ship", "a", "b").status == evalbot("try", "shop", "a").status == 2


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "input", "contains", "owner"], ["a", "Prix ?", "free", "Zoé"]):
        book.active.append(row)
    book.create_sheet("Sums")["A1"] = "=1+1"
    book.save(out)
    return out.getvalue()


CASE = {"id": "a", "input": "Prix ?", "expect": {"accuracy": {"contains": ["free", "fast"]}}}
FILES = {
    "indentless.yml": b"cases:\r\n- id: a # 007\r\n  input: x\r\n  expect:\r\n    accuracy:\r\n"
    b"      contains:\r\n      - - free\r\n        - 1.10\r\n  why: |\r\n    So.\r\n\r\n# End\r\n",
    "lone.yml": b"id: a\ninput: x\nexamples:\n  reply: No # hm\n  verdict: bad\n"
    b"expect: {accuracy: {contains: [[free], x]}}",
    "empty.yml": b"- id: a\n  examples:\n  input: x\n  expect: {accuracy: {contains: free}}\n",
    "tabs.json": json.dumps([CASE], indent="\t").encode(),
    "lines.jsonl": f"{json.dumps(CASE | {'id': 'b'})}\n{json.dumps(CASE)}\n".encode(),
    "compact.json": b'[{"id": "a", "entree": "x", "attendu": {"doit_contenir": ["free"]}}]',
    "excel.csv": 'id;question;doit contenir;équipe\r\nb;"x\ny";z;\r\na;Été ?;free;Léa\r\n'.encode(
        "cp1252"
    ),
    "book.xlsx": workbook(),
}
ADDITIONS = [
    Addition("a", ("expect", "accuracy", "contains", 0), "at no cost, 0 €"),
    Addition("a", ("examples",), {"reply": 'A: "b" <c>\n=d', "verdict": "good"}),
    Addition("a", ("examples",), {"reply": {"text": "no", "calls": []}, "verdict": "bad"}),
]


@pytest.mark.parametrize("name", FILES)
def test_any_file_of_cases_gains_the_item_and_loses_nothing(tmp_path, name):
    shop(tmp_path, FILES[name], name=name)
    suite, path = load_suite(tmp_path / "evalbot.yml"), tmp_path / name
    for addition in ADDITIONS:
        path.write_bytes(edited(path, addition, suite.config))
        suite = with_addition(suite, addition)
    read = load_suite(tmp_path / "evalbot.yml").cases[-1]
    assert (read.expect, read.examples) == (suite.cases[-1].expect, suite.cases[-1].examples)
    assert len(read.examples) >= 2
    if name.endswith("xlsx"):
        old, new = zipfile.ZipFile(io.BytesIO(FILES[name])), zipfile.ZipFile(path)
        assert sum(old.read(each) != new.read(each) for each in old.namelist()) == 1
    else:
        left = iter(path.read_bytes())
        assert all(byte in left for byte in FILES[name])


def test_a_list_that_two_cases_share_is_left_alone(tmp_path):
    shared = "- {id: a, input: x, expect: &e {accuracy: {contains: free}}}\n"
    shop(tmp_path, shared + "- {id: b, input: y, expect: *e}\n")
    with pytest.raises(BadInput, match="by hand"):
        edited(tmp_path / "cases.yml", ADDITIONS[0], load_suite(tmp_path / "evalbot.yml").config)
