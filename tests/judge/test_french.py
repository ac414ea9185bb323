"""Labelling and calibrating with `language: fr`."""

import csv

import pytest

from evalbot.calibration.labels import read_labels
from evalbot.grading.judgements import worded
from evalbot.messages import Translator
from evalbot.suite.judge import BUILT_IN, ON_DOUBTS
from tests.support.judged import config, labels, labels_file, team

HEADERS = {
    "en": ["id", "case", "sources", "conversation", "question", "answer", "reason", "by"],
    "fr": ["id", "cas", "sources", "conversation", "question", "réponse", "raison", "par"],
}


def exported(project, evalbot, language, *options):
    project.write({"evalbot.yml": config(language=language)})
    evalbot("run", "--out", "out")
    evalbot("label", "out", "--export", "sheet.csv", *options)
    with (project.folder / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";" if language == "fr" else ","))


def send_back(project, *rows):
    with (project.folder / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


@pytest.mark.parametrize("back_in", HEADERS)
@pytest.mark.parametrize("out_in", HEADERS)
def test_a_sheet_of_either_language_comes_back_in_either(tmp_path, evalbot, out_in, back_in):
    project = team(tmp_path)
    header, row = exported(project, evalbot, out_in)
    assert header == HEADERS[out_in] and ("courtois" in row[4]) == (out_in == "fr")
    send_back(project, header, [*row[:5], "Non", "Trop sec.", "Zoé"])
    project.write({"evalbot.yml": config(language=back_in)})
    assert evalbot("label", "out", "--import", "sheet.csv").status == 0
    path = tmp_path / "judge/labels.yml"
    [saved] = read_labels(path)
    assert (saved.question, saved.answer, saved.reason) == ("tone", False, "Trop sec.")
    assert path.read_text(encoding="utf-8").startswith("# Les avis") == (back_in == "fr")


def test_mistakes_in_a_sheet_are_told_in_french(tmp_path, evalbot):
    project = team(tmp_path)
    header, row = exported(project, evalbot, "fr")
    send_back(project, header, [*row[:5], "bof", "", "Zoé"], [*row[:5], "oui", "", ""])
    err = evalbot("label", "out", "--import", "sheet.csv").err
    assert "sheet.csv:2" in err and "ni oui ni non" in err and "colonne `par`" in err
    send_back(project, [*header[:5], "verdict"], [*row[:5], "oui"])
    done = evalbot("label", "out", "--import", "sheet.csv")
    assert done.status == 2 and "`réponse`" in done.err


def test_people_read_french_while_the_judge_is_asked_in_english(tmp_path, judge, evalbot):
    asked, honest = [], judge.decide
    judge.decide = lambda request: asked.append(request.question) or honest(request)
    entries = labels(failures=6)
    entries[0]["answer"] = "non"
    team(tmp_path, judge.section(), files=labels_file(entries), language="fr")
    out = evalbot("calibrate").out
    assert "est-il courtois" in out and "tone" not in out and "courteous" not in out
    assert set(asked) == {BUILT_IN["tone"]}


@pytest.mark.parametrize("name", [*BUILT_IN, *ON_DOUBTS])
def test_each_built_in_question_has_words_for_people(name):
    assert worded(name, Translator("fr")).endswith("?")
