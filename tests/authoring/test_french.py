"""The commands that set a suite up speak the team's language."""

import pytest

from tests.support.project import Project

CONFIG = {"language": "fr", "cases": "cases/", "target": {"type": "command", "run": "echo Oui"}}
CASES = {"cases/a.yml": "- {id: c1, input: Bonjour, expect: {refusal: true}}"}
PAGE = {"kb/retours.md": "# Retours\n\nVous avez 30 jours pour nous renvoyer votre commande.\n"}
QUESTION = "Quel est le délai pour une livraison ?"


def printed(project, *args):
    done = project.evalbot(*args)
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    ("files", "options"),
    [({}, ["--language", "fr"]), (PAGE, []), ({"evalbot.yml": CONFIG}, [])],
    ids=["asked", "detected", "configured"],
)
def test_a_mistake_of_init(tmp_path, files, options):
    project = Project(tmp_path, {"a.json": {"x": 1}, **files})
    assert "Aucune liste de questions" in printed(project, "init", "--from", "a.json", *options)


def test_french_questions_decide_over_english_pages(tmp_path):
    test = {"vars": {"q": QUESTION}, "assert": [{"type": "is-refusal"}, {"type": "latency"}]}
    page = "# Returns\n\nYou have 30 days to send the order back to us.\n"
    project = Project(tmp_path, {"tests.json": [test], "kb/returns.md": page})
    assert "`latency` est laissé de côté" in printed(project, "init", "--from", "tests.json")
    assert "laissé de côté" in (tmp_path / "cases/tests.yml").read_text()
    assert "language: fr" in (tmp_path / "evalbot.yml").read_text()


def test_add(tmp_path):
    logs = {"note.txt": "Rien.", "chat.txt": "Client : Mon colis, au 4 rue des Lilas ?\nBot : Oui."}
    project = Project(tmp_path, {"evalbot.yml": CONFIG, **CASES, **logs})
    assert "Ce n’est pas une conversation." in printed(project, "add", "note.txt")
    assert "1 brouillon écrit" in printed(project, "add", "chat.txt")
    assert "au 1 rue de l’Exemple" in (tmp_path / "cases/mon-colis.yml").read_text()


def test_demo(tmp_path):
    project = Project(tmp_path, PAGE)
    assert "nouveau dossier" in printed(project, "demo", "--language", "fr", "--keep", "kb")
