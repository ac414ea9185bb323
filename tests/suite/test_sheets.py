"""Cases in spreadsheets, as people really save them."""

import csv
import io
import re
import shutil
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl.styles.numbers import BUILTIN_FORMATS

from evalbot.errors import BadInput
from evalbot.formats import limits
from evalbot.suite.case_files import read_plain_cases
from evalbot.suite.load import load_suite
from evalbot.suite.sheets.rows import case_rows
from evalbot.suite.writing import plain
from tests.support.project import ROOT, Project
from tests.support.suites import cases, load, problems, workbook

pytestmark = pytest.mark.usefixtures("here")

ROWS = [
    ["N°", "Question :", "DOIT CONTENIR", "Refus (oui/non)", "Critique"],
    ["007", 'Délai, "en été" ; merci', "- 5 jours\n- reçu | preuve d’achat", "Non", "exactitude"],
    ["8", "Un avocat ?", "", "x", "oui"],
]
CLEAN = [
    {
        "id": "007",
        "input": 'Délai, "en été" ; merci',
        "expect": {
            "accuracy": {"contains": ["5 jours", ["reçu", "preuve d’achat"]]},
            "refusal": False,
        },
        "critical": ["accuracy"],
    },
    {"id": "8", "input": "Un avocat ?", "expect": {"refusal": True}, "critical": ["refusal"]},
]


def saved(rows, separator=";", encoding="utf-8", before=""):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return (before + out.getvalue()).encode(encoding)


def one(columns, config=""):
    row = {"id": "a", "input": "Hi"} | columns
    [case] = cases("a.csv", saved([row, row.values()], ","), config)
    return case


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", saved(ROWS, ",")),
        ("a.csv", saved(ROWS, ";", "utf-8-sig")),  # a peer's fault: the mark spoiled the header
        ("A.CSV", saved(ROWS, ";", "cp1252")),
        ("a.csv", saved(ROWS, "\t", "utf-16")),
        ("a.tsv", saved(ROWS, "\t")),
        ("a.csv", saved(ROWS, "^", before="sep=^\r\n")),
        ("a.csv", saved([["Questions"], ["Export, du 2 mars"], [], *ROWS, [""] * 5])),
        ("a.csv", saved([["", *row, "", ""] for row in (*ROWS[:2], [""] * 5, ROWS[0], ROWS[2])])),
        ("a.xlsx", workbook([["Mode d’emploi"]], [["Titre"], [], *ROWS[:2]], [ROWS[0], ROWS[2]])),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_saved_sheet_gives_the_clean_cases(name, content):
    suite = load({f"cases/{name}": content})
    assert ([plain(case) for case in suite.cases], suite.warnings) == (CLEAN, ())


def test_the_demo_suite_saved_by_a_french_excel_gives_the_same_result(here):
    for name in ("demo", "cases"):
        shutil.copytree(ROOT / name, here / name)
    project = Project(here, {"evalbot.yml": (ROOT / "evalbot.yml").read_bytes()})
    written = [plain(case) for case in load_suite(here / "evalbot.yml").cases]
    expected = project.json("run")

    def as_excel_saves(cell):
        french = re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\3/\2/\1", cell)
        return {"oui": "VRAI", "non": "FAUX"}.get(french, french)

    header, *rows = case_rows(written, "fr")
    rows = [["Cas de test"], [], [name.capitalize() for name in header], *rows]
    shutil.rmtree(here / "cases")
    content = saved([[as_excel_saves(cell) for cell in row] for row in rows], ";", "cp1252")
    project.write({"cases/cas.csv": content, "cases/~$cas.xlsx": b"\x04lock"})
    assert [plain(case) for case in load_suite(here / "evalbot.yml").cases] == written
    got = project.json("run")
    assert len(got["cases"]) > 25
    for key in ("critical", "criteria", "resolution", "not_evaluated", "cases"):
        assert got[key] == expected[key]


@pytest.mark.parametrize(
    ("columns", "expect"),
    [
        ({"action": "aucune"}, {"action": {"calls": []}}),
        (
            {"action": "get_order\ncreate_draft {to: jo@example.com}"},
            {
                "action": {
                    "calls": [
                        "get_order",
                        {"tool": "create_draft", "args": {"to": "jo@example.com"}},
                    ]
                }
            },
        ),
        (
            {"action.state.drafts[0].sent": "FALSE"},
            {"action": {"state": {"drafts[0].sent": False}}},
        ),
        (
            {"action.calls.1.tool": "get", "action.calls.1.args.id": "007"},
            {"action": {"calls": [{"tool": "get", "args": {"id": "007"}}]}},
        ),
        ({"escalade": "oui", "escalation.includes": "A-1"}, {"escalation": {"includes": ["A-1"]}}),
        ({"expect.refusal": "0", "contains": "n/a"}, {"refusal": False}),
        ({"not_contains": "a | b\nc \\| d"}, {"accuracy": {"not_contains": ["a", "b", "c | d"]}}),
        (
            {"matches": "[1]|b", "max phrases": "2,0"},
            {"accuracy": {"matches": ["[1]|b"], "max_sentences": 2}},
        ),
        ({"accuracy.json": "{type: object}"}, {"accuracy": {"json": {"type": "object"}}}),
        ({"contains": '="007"'}, {"accuracy": {"contains": ["007"]}}),
        ({"Tone": "oui"}, {"tone": True}),
        ({"tone.contains": "please", "tone": "x"}, {"tone": {"contains": ["please"]}}),
    ],
)
def test_cells_become_checks(columns, expect):
    assert one(columns, "criteria: {tone: {max_sentences: 3}}")["expect"] == expect


def test_other_keys_go_by_their_path_and_unknown_columns_are_notes():
    columns = {"refusal": "no", "input.2": "Bye", "context.customer.id": "C-9", "tags": "a, b"}
    case = one(columns | {"Auteur": "Jo", "v. 2": "x"})
    assert (case["input"], case["context"]) == (["Hi", "Bye"], {"customer": {"id": "C-9"}})
    assert (case["tags"], case["notes"]) == (["a", "b"], {"Auteur": "Jo", "v. 2": "x"})


def test_of_two_names_for_a_description_the_more_exact_one_counts():
    case = one({"refus": "non", "#": "1", "Réponse": "Wrong", "Réponse attendue": "Right"})
    assert (case["id"], case["reference"]) == ("a", "Right")
    assert case["notes"] == {"#": "1", "Réponse": "Wrong"}


def test_sources_are_one_to_a_line_or_any():
    text = 'id,input,source\na,Hi,"kb/a.md, kb/b.md | kb/a.md"\nb,Hi,oui\n'
    suite = load({"cases/a.csv": text, "kb/a.md": "", "kb/b.md": ""}, "knowledge: kb")
    sources = [case.expect.evidence.sources for case in suite.cases]
    assert sources == [(("kb/a.md",), ("kb/b.md", "kb/a.md")), True]


def test_what_may_be_a_slip_is_a_warning():
    text = 'id,input,refusal,not_contians\nDelivery,,,\na,"Hi\nthere",no,x\n'
    close, lines, heading = load({"cases/a.csv": text}).warnings
    assert close.startswith("cases/a.csv:1: ") and close.endswith("Did you mean `not_contains`?")
    assert lines.startswith("cases/a.csv:3: ") and "one message" in lines
    assert heading == "cases/a.csv:2: Row 2: This row holds only `Delivery`, and is left out."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "id,input,refusal\na,Hi,maybe",
            ":2: Row 2, column `refusal`: `maybe` is neither yes nor no.",
        ),
        ('id,input,refusal\na,"Two\nlines",no\nb,,no', ":4: Row 3, column `input`: The user's"),
        ("id,input,contains\na,Hi,one\n,,two", ":3: Row 3, column `input`: The user's"),
        ("id,input,refusal\n,Hi,no", ":2: Row 2: This row needs a value in the column `id`."),
        (
            "id,input,contains\na,Hi, you,there",
            ":2: Row 2: This row has more cells than the header.",
        ),
        ('id,input,refusal\na,"Hi,no\nb,Bye,no', ":2: A quote opens a cell"),
        ("id,input,action\na,Hi,yes", "does not say which tool"),
        ("id,input,action\na,Hi,create a draft", "is not a tool's name"),
        ("id;input;contains\na;Hi;#NOM?", "turned this into `#NOM?`"),
        ("id;input;contains\na;Hi;3,31E+11", "turned this into"),
        ("id,input,question,refusal\na,Hi,Hi,no", "Columns `input` and `question` mean the same."),
        ("id,input,turns,refusal\na,Hi,Bye,no", "Keep only one."),
        (
            "id,input,refusal,reviewed\na,Hi,no,02/03/2026",
            "may start with the day or with the month",
        ),
        ("id,input,refusal,state\na,Hi,no,{a: [", "column `state`: This is not valid YAML"),
        ("id,text,refusal\na,Hi,no", ":1: No column holds the input."),
        ("question,answer\nHi,Hello\nBye,Goodbye", "evalbot init --from cases/a.csv"),
    ],
)
def test_an_ambiguous_or_broken_sheet_is_one_clear_problem(text, said):
    [problem] = problems({"cases/a.csv": text})
    assert said in problem


@pytest.mark.parametrize(
    "written", ["2026-03-02", "02/03/2026", "2 mars 2026", "2-Mar-26", "46083"]
)
def test_a_date_that_excel_rewrote_is_still_read(written):
    [case] = cases("a.csv", f"id;input;refusal;reviewed\na;Hi;no;{written}")
    assert case["reviewed"] == {"date": "2026-03-02"}


def test_a_columns_other_dates_tell_their_order():
    text = "id,input,refusal,reviewed\na,Hi,no,3/2/2026\nb,Hi,no,3/25/2026"
    assert cases("a.csv", text)[0]["reviewed"] == {"date": "2026-03-02"}


def test_a_workbook_reads_as_its_cells_show():
    rows = [
        ["id", "question", "doit contenir", "refus", "relu le", "state.total"],
        [(7, "000"), "Prix ?", (4.9, '0.00" €"'), False, (date(2026, 3, 2), "d-mmm"), 4.9],
        [8, "Quand ?", (date(2026, 3, 2), "mm-dd-yy")],
    ]
    content = workbook(rows, change=lambda book: book["S1"].merge_cells("D2:D3"))
    first, second = cases("a.xlsx", content)
    assert (first["id"], first["reviewed"], first["state"]) == (
        "007",
        {"date": "2026-03-02"},
        {"total": 4.9},
    )
    assert first["expect"] == {"accuracy": {"contains": ["4,90 €"]}, "refusal": False}
    assert second["expect"] == {"accuracy": {"contains": ["02/03/2026"]}, "refusal": False}


def test_the_built_in_accounting_format_is_read():
    content = workbook([["id", "input", "contains"], ["a", "Hi", (1234.5, BUILTIN_FORMATS[44])]])
    assert cases("a.xlsx", content)[0]["expect"] == {"accuracy": {"contains": ["$1,234.50"]}}


def test_sheets_that_are_left_out_are_named():
    def hide(book):
        book["S2"].sheet_state = "hidden"

    content = workbook(ROWS, ROWS, [["id", "texte", "refus"], ["9", "?", "oui"]], change=hide)
    hidden, headless = load({"cases/a.xlsx": content}).warnings
    assert "`S2` is hidden" in hidden and "`S3` is left out" in headless


def test_a_formula_with_no_result_is_not_an_empty_cell():
    content = workbook([["id", "input", "refusal", "contains"], ["a", "Hi", "no", "=1+1"]])
    [problem] = problems({"cases/a.xlsx": content})
    assert problem.startswith("cases/a.xlsx:2: Sheet `S1`, row 2, column `contains`: This formula")


@pytest.mark.parametrize(
    ("limit", "value"), [("UNZIPPED_MB", 0), ("CELLS", 9), ("COLUMNS", 2), ("CASES", 1)]
)
def test_a_workbook_past_a_limit_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert f"limit of {value} " in problems({"cases/a.xlsx": workbook(ROWS)})[0]


def test_a_damaged_workbook_is_refused():
    assert "damaged" in problems({"cases/a.xlsx": workbook(ROWS)[:-200]})[0]


def test_questions_and_answers_alone_can_start_a_suite(here):
    Project(here, {"faq.csv": "Question;Réponse attendue\nQuel délai ?;5 jours\nQuel délai ?;\n"})
    assert read_plain_cases(here / "faq.csv") == [
        {"id": "quel-delai", "input": "Quel délai ?", "reference": "5 jours"},
        {"id": "quel-delai-2", "input": "Quel délai ?"},
    ]


def test_a_lone_column_keeps_its_commas(here):
    Project(here, {"faq.csv": "Question\nBonjour, quel délai ?\n"})
    assert read_plain_cases(here / "faq.csv")[0]["input"] == "Bonjour, quel délai ?"


HEADERS = ["id", "turns", "input.2", "input.2.expect", "input.user", "expect", "expect.x", "action"]
HEADERS += [
    "action.calls.0",
    "critical",
    "state",
    "state.a",
    "notes.a",
    "accuracy.json",
    "examples",
]
HEADERS += ["reviewed", "source", "tags.1", "refusal", "id.x", "expect.accuracy", "input.2.3"]
CELLS = [
    "",
    "x",
    "no",
    "a",
    "{a: 1}",
    "{user: 1}",
    '["a"]',
    "[[",
    "{}",
    "[]",
    "1/2/3",
    '[{"a": 1}]',
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(["input", *HEADERS]), st.sampled_from(CELLS), max_size=5))
def test_any_row_gives_a_case_or_a_problem(row):
    with suppress(BadInput):
        assert one(row)["id"]
