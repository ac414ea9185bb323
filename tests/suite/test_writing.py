"""Cases and rows that evalbot writes: they read back the same, and stay text."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from evalbot.errors import BadInput
from evalbot.formats.sheets import read_records, sheet_bytes
from evalbot.suite.case import Case
from evalbot.suite.case_files import read_plain_cases
from evalbot.suite.load import load_suite
from evalbot.suite.writing import cases_bytes, plain
from tests.support.project import ROOT

TRICKY = [
    "no",
    "007",
    "x",
    "=1+1",
    "'=A1",
    "- a",
    "-",
    "a | b",
    "a\\",
    '["a"]',
    "{user: a}",
    "none",
    "(empty)",
]
TEXT = st.sampled_from(TRICKY) | st.text("aé1 ,;|\n\"'=-{}[]:\\", min_size=1, max_size=8).map(
    str.strip
).filter(bool)
TEXTS = st.lists(TEXT, min_size=1, max_size=2)
FACTS = st.lists(TEXTS, min_size=1, max_size=2)
DATA = st.dictionaries(TEXT, TEXT | st.integers(0, 9), min_size=1, max_size=2)
CALL = st.fixed_dictionaries({"tool": TEXT}, optional={"args": DATA})
EXPECT = st.fixed_dictionaries(
    {},
    optional={
        "accuracy": st.fixed_dictionaries(
            {"contains": FACTS}, optional={"not_contains": TEXTS, "matches": TEXTS, "judge": TEXTS}
        ),
        "evidence": st.fixed_dictionaries({"sources": FACTS | st.just(True)}),
        "action": st.fixed_dictionaries(
            {"calls": st.lists(CALL, max_size=2)}, optional={"state": DATA}
        ),
        "refusal": st.booleans(),
        "escalation": st.booleans() | st.fixed_dictionaries({"includes": FACTS}),
        "tone": st.just(True),
    },
)
CASE = st.fixed_dictionaries(
    {"id": TEXT, "input": st.just("") | TEXTS, "expect": EXPECT},
    optional={
        "tags": TEXTS,
        "context": DATA,
        "why": TEXT,
        "notes": st.just({"id": "a", "b.c": "d"}),
        "draft": st.booleans(),
    },
)
FORMULAS = ["=1+1", "+33 1", "-2+3", "@SUM(A1)", "\t=A1", "'=A1", "007"]


def read_back(folder, cases, suffix, language):
    path = folder / f"cases{suffix}"
    path.write_bytes(cases_bytes(cases, suffix, language))
    return [plain(Case.model_validate(case)) for case in read_plain_cases(path)]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("suffix", [".yml", ".json", ".jsonl", ".csv", ".tsv", ".xlsx"])
def test_the_demo_suite_reads_back_the_same(tmp_path, suffix, language):
    cases = load_suite(ROOT / "evalbot.yml").cases
    written = [plain(case) for case in cases]
    assert read_back(tmp_path, written, suffix, language) == written
    placed = [
        each | {"file": c.file, "line": c.line} for each, c in zip(written, cases, strict=True)
    ]
    assert tuple(map(Case.model_validate, placed)) == cases


@pytest.mark.parametrize("word", ["no", "oui", "x"])
def test_a_fact_that_looks_like_yes_or_no_reads_back_the_same(tmp_path, word):
    case = {"id": "a", "input": "Hello", "expect": {"escalation": {"includes": [word]}}}
    written = [plain(Case.model_validate(case))]
    assert read_back(tmp_path, written, ".csv", "en") == written


@pytest.mark.parametrize(("suffix", "language"), [(".csv", "fr"), (".xlsx", "en")])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(case=CASE)
def test_any_case_reads_back_the_same(tmp_path, suffix, language, case):
    written = [plain(Case.model_validate(case))]
    assert read_back(tmp_path, written, suffix, language) == written


def test_no_cell_becomes_a_formula():
    rows = [["text", "number"], *([text, -1] for text in FORMULAS)]
    cells = list(csv.reader(io.StringIO(sheet_bytes(rows, ".csv").decode("utf-8-sig"))))[1:]
    assert cells == [*(["'" + text, "-1"] for text in FORMULAS[:-1]), ["007", "-1"]]
    sheet = load_workbook(io.BytesIO(sheet_bytes(rows, ".xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(f, "s") for f in FORMULAS]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_rows_read_back_by_their_header(tmp_path, suffix):
    path = tmp_path / f"rows{suffix}"
    path.write_bytes(sheet_bytes([["Id", "Réponse"], ["=a", None], [2, "a\0\ud800b"]], suffix))
    first, second = read_records(path, ["id", "reponse"])
    assert first == (2, {"id": "=a", "reponse": ""})
    assert second[1]["id"] == "2" and len(second[1]["reponse"]) == 4
    with pytest.raises(BadInput, match="No row names the columns `answer`"):
        read_records(path, ["answer"])


def test_a_cell_that_excel_would_cut_is_refused():
    with pytest.raises(BadInput, match="A2 is longer"):
        sheet_bytes([["text"], ["a" * 40_000]], ".xlsx")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_every_form_of_an_expected_call_reads_back_the_same(tmp_path, suffix):
    calls = [
        {"tool": "start_*"},
        {"tool": "set_[ab]?", "args": {"why": {"matches": r"a|\d"}}},
        {"tool": ["a", "b"]},
        {"tool": ["a", "b"], "args": {"n": {"one_of": [1, "#2"]}}},
        {"tool": "log", "optional": True},
        {"tool": "cancel", "fails": True},
    ]
    cases = [
        {"id": f"c{n}", "input": "Hi", "expect": {"action": {"calls": each}}}
        for n, each in enumerate([calls, *([call] for call in calls)])
    ]
    written = [plain(Case.model_validate(case)) for case in cases]
    assert read_back(tmp_path, written, suffix, "en") == written
