"""Mistakes in files, as a French reader and the owner of a sheet are told them."""

import pytest

from evalbot.formats import limits
from evalbot.messages import speaking
from evalbot.suite.validation import pattern_fault
from evalbot.suite.writing import cases_bytes
from tests.support.project import Project
from tests.support.suites import load, problems, workbook

pytestmark = pytest.mark.usefixtures("here")


def in_french(files, config=""):
    with speaking("fr"):
        [problem] = problems(files, f"language: fr\n{config}")
    return problem.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("trails: 2", "La clé `trails` est inconnue. Vouliez-vous dire `trials`"),
        ("gate: [", "Ce YAML n’est pas valide"),
    ],
)
def test_a_broken_configuration_is_told_in_the_language_that_it_asks_for(config, said):
    done = Project(".", {"evalbot.yml": f"language: fr\n{config}\n"}).evalbot("lint")
    assert done.returncode == 2 and f"evalbot.yml:2: {said}" in done.stderr


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.yml", "- input: Objet: retour", "un deux-points figure là où"),
        ("a.yml", '- input: "Bonjour', "des guillemets ne sont pas refermés"),
        ("a.yml", "- id: a\n input: b", "une ligne est mal alignée"),
        ("a.yml", "- input: > 5 jours", "un signe que YAML réserve"),
        ("a.yml", "- {id: a, input: b, repeat: [non]}", "`true` ou `false`, et non une liste."),
        ("a.json", "[{'id': 1}]", "une clé entre guillemets droits est attendue"),
        ("a.json", '[{"id": oui}]', "une valeur manque"),
        ("a.xlsx", "rien", "Ce classeur est endommagé"),
        ("a.csv", "question;refus" + ";x" * (limits.COLUMNS + 1), "de 1\u202f000 colonnes"),
    ],
    ids=range(9),
)
def test_what_a_library_refuses_is_said_in_french(name, text, said):
    assert said in in_french({f"cases/{name}": text})


@pytest.mark.parametrize(
    ("header", "cell", "said"),
    [
        ("Max phrases", "deux", "Cette cellule doit être un nombre entier, et non `deux`."),
        ("Motif", "(a", "une parenthèse n’a pas sa paire"),
        ("Doit contenir", "|", "Cette cellule ne vérifie rien"),
        ("Critique", "preuve", "`preuve` n’est pas un critère que cette ligne vérifie. Choisi"),
        ("Juge", "reference", "dans la colonne `réponse attendue`."),
        ("Outils", "{tool: x, argz: 1}", "La clé `argz` est inconnue. Vouliez-vous dire `args`"),
        ("action.ordered", "oui", "dans la colonne `action`, ou écrivez-y `aucune`"),
    ],
)
def test_a_sheet_is_spoken_of_by_its_row_and_its_own_header(header, cell, said):
    rows = [["Question", "Refus", header], ["Deux\nlignes", "non"], ["Salut", "non", cell]]
    text = f'sep=;\nQuestion;Refus;{header}\n"Deux\nlignes";non\nSalut;non;{cell}\n'
    problem = in_french({"cases/a.csv": text})
    assert problem.startswith(f"cases/a.csv:5: Ligne 3, colonne `{header}` : ")
    assert said in problem and "expect" not in problem
    in_workbook = in_french({"b.xlsx": workbook(rows)}, "cases: b.xlsx")
    assert in_workbook == problem.replace("cases/a.csv:5: Ligne", "b.xlsx:3: Feuille `S1`, ligne")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Salut", "such as `Doit contenir`, or write `oui` in the column `brouillon`."),
        ("Salut;;oui", "or write `aucune`."),
        (";a", "write `(vide)`."),
        ("Salut;a;;refus", "Use one of: exactitude."),
        ("Salut;a;;;Jo", "in the column `relu le`. Fill it in."),
    ],
)
def test_a_french_sheet_is_offered_french_words_even_in_english(row, said):
    [problem] = problems({"cases/a.csv": f"Question;Doit contenir;Outil;Critique;Relu par\n{row}"})
    assert problem.endswith(said)


def test_a_near_header_is_offered_as_it_is_written():
    [warning] = load({"cases/a.csv": "question;refus;doit contnir\nSalut;non;a"}).warnings
    assert warning.endswith("Did you mean `doit contenir`?")


def test_a_mistake_in_a_numbered_column_names_that_column():
    header = "input.1,input.2,input.1.expect.accuracy.matches,input.2.expect.accuracy.matches"
    found = problems({"cases/a.csv": f"{header}\na,b,(,c\nd,e,f,(\n,g,,("})
    assert [each.split("`")[1][:7] for each in found] == ["input.1", "input.2", "input.2"]


def test_a_french_sheet_is_written_in_french_words():
    case = {"id": "a", "input": "", "expect": {"refusal": True}, "critical": ["refusal"]}
    row = cases_bytes([case], ".csv", "fr").decode().splitlines()[1]
    assert '"(vide)"' in row and '"refus"' in row


def test_a_reason_is_not_remembered_from_another_language():
    english = pattern_fault("[a")
    with speaking("fr"):
        assert (english, pattern_fault("[a")) == (
            "a bracket is left open",
            "un crochet n’est pas refermé",
        )
