"""The compact French JSON."""

import json

import pytest

from tests.support.suites import cases, problems

pytestmark = pytest.mark.usefixtures("here")

FULL = {"max_phrases": 2, "doit_contenir": ["5 jours"], "ne_doit_pas_contenir": "48 h"}
ROWS = [
    {"id": "007", "entree": "Quel délai ?", "attendu": FULL | {"categorie": "livraison"}},
    {"id": 8, "entrée": "", "attendu": {"max_phrases": 1, "doit_contenir": [], "categorie": None}},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\r\n\r\n" for row in ROWS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", ROWS),
        ("a.json", {"cas": ROWS}),
        ("a.jsonl", LINES.encode("cp1252")),
        ("a.json", LINES),
    ],
)
def test_a_list_and_json_lines_give_the_same_cases(name, content):
    accuracy = {"contains": ["5 jours"], "not_contains": ["48 h"], "max_sentences": 2}
    assert cases(name, content) == [
        {
            "id": "007",
            "input": "Quel délai ?",
            "expect": {"accuracy": accuracy | {"category": "livraison"}},
        },
        {"id": "8", "input": "", "expect": {"accuracy": {"max_sentences": 1}}},
    ]


def test_problems_name_the_french_keys():
    rows = [{"doit_contnir": ["a"]}, {"doit_contenir": []}]
    text = "\n".join(json.dumps({"id": n, "entree": "?", "attendu": r}) for n, r in enumerate(rows))
    first, second = problems({"cases/a.jsonl": text})
    assert (
        first
        == "cases/a.jsonl:1: Unknown key `doit_contnir` in `attendu`. Did you mean `doit_contenir`?"
    )
    assert second.startswith("cases/a.jsonl:2: `attendu` checks nothing.")
