"""No column is dropped in silence, and none that was a note stops a suite from loading."""

from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evalbot.formats.sheets import sheet_bytes
from evalbot.lint.diagnostics import of_cells
from evalbot.suite.load import load_suite
from evalbot.suite.sheets.columns import PLACES, column
from evalbot.suite.writing import plain
from tests.support.project import Project

CONFIG = "language: fr\ncases: cases/\nknowledge: kb.md\ntarget: {type: command, run: bot}\n"
FIRM = {"id": "a", "Question": "Lunettes ?", "Doit contenir": "300 €"}


def loaded(folder, content, name="a.csv"):
    if isinstance(content, dict):
        content = sheet_bytes([[*content], [*content.values()]], ".csv", ";")
    Project(folder, {"evalbot.yml": CONFIG, "kb.md": "# Prix\n", f"cases/{name}": content})
    return load_suite(folder / "evalbot.yml", {})


def test_the_usual_french_headers(tmp_path):
    row = {
        "Erreur critique": "escalade",
        "Situation": "Prix",
        "Ne doit pas contenir": "gratuit",
        "Ne doit pas dire": "48 heures",
        "Hors périmètre": "non",
        "Données privées": "Marchal",
        "Source documentaire": "kb.md",
        "Aucun chiffre inventé": "oui",
        "À transmettre": "A-12",
        "Bon exemple": "300 €.",
        "Mauvaise réponse": "250 €.",
    }
    suite = loaded(tmp_path, FIRM | row)
    assert suite.warnings == ()
    assert plain(suite.cases[0]) == {
        "id": "a",
        "title": "Prix",
        "input": "Lunettes ?",
        "expect": {
            "accuracy": {"contains": ["300 €"], "not_contains": ["gratuit", "48 heures"]},
            "evidence": {"sources": ["kb.md"], "grounded": True},
            "refusal": False,
            "escalation": {"includes": ["A-12"]},
        },
        "critical": ["escalation"],
        "private": ["Marchal"],
        "examples": [{"reply": "300 €.", "verdict": "good"}, {"reply": "250 €.", "verdict": "bad"}],
    }


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Erreur critique", "Annoncer un autre prix"),
        ("Source documentaire", "Classeur bleu"),
        ("Hors périmètre", "à voir"),
        ("Données privées", "oui"),
        ("Doit demander", "le numéro"),
        ("Ne doit pas dire", "#REF!"),
    ],
)
def test_a_cell_that_cannot_be_read_stays_a_note_and_is_told(tmp_path, header, cell):
    suite = loaded(tmp_path, FIRM | {header: cell})
    assert suite.cases[0].notes == {header: cell} and suite.cases[0].criteria == ["accuracy"]
    [warning] = suite.warnings
    assert f"a.csv:2: Row 2: The cell under `{header}` stays a note" in warning


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    st.dictionaries(
        st.sampled_from([name for name in PLACES if column(name).lenient]),
        st.sampled_from(
            ["oui", "non", "-", "|", "refus", "a: b: c", '[{"a": 1}]', '[""]', "x -> y"]
        ),
    )
)
def test_whatever_stands_under_former_notes_loads(tmp_path, row):
    [case] = loaded(tmp_path, FIRM | {"Critique": "oui", "Refus": "non"} | row).cases
    assert case.expect.accuracy.contains[0] == ("300 €",)


def test_columns_kept_as_notes_are_listed(tmp_path):
    row = {"Auteur": "Jo", "Canal": "web", "Vide": "", "notes.Lot": "2", "Commentaire": "Vu"}
    [warning] = loaded(tmp_path, FIRM | row).warnings
    assert "check nothing: `Auteur`, `Canal`." in warning


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        ("48 heures ; 72 heures", 1),
        ("48 heures, 72 heures", 1),
        ("gratuit / offert", 1),
        ("48 heures\n72 heures", 0),
        ("4,90 €", 0),
        ("March 2, 2026", 0),
        ("Désolé, je ne peux pas répondre", 0),
    ],
)
def test_lint_sees_two_values_in_one_cell(tmp_path, cell, found):
    [case] = loaded(tmp_path, FIRM | {"Ne doit pas contenir": cell}).cases
    assert [each.kind for each in of_cells(case)] == ["two_values"] * found


@pytest.mark.parametrize("written", ["02/03/2026", "2 mars 2026", "{date: 2.3.2026}", "2026-03-02"])
def test_french_dates_outside_sheets(tmp_path, written):
    text = f"- {{id: a, input: b, expect: {{refusal: true}}, reviewed: {written}}}"
    assert loaded(tmp_path, text, "a.yml").cases[0].reviewed.date == date(2026, 3, 2)
