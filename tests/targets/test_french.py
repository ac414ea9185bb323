"""With `language: fr`, a bot's faults are told in French."""

import pytest

from evalbot.messages import speaking
from evalbot.targets.http import free_port
from tests.support.bots import HANG_UP, Sent, play, serve
from tests.support.project import Project


@pytest.fixture(autouse=True)
def _french():
    with speaking("fr"):
        yield


def fault(played):
    return " ".join((played.stopped or played.trace.error).split())


@pytest.mark.parametrize(
    ("sent", "told"),
    [
        (Sent("", 500), "a répondu 500 (erreur interne du serveur) : (rien)"),
        (Sent("non", 401), "a répondu 401 (accès non autorisé). Vérifiez la clé"),
        (HANG_UP, "a interrompu sa réponse : la connexion a été perdue."),
        ('{"text": "Bon', "La réponse n’est pas du JSON valide (ligne 1, colonne 10)."),
        ({"answer": "Oui"}, "Écrivez `reply: {text: answer}` sous `target`"),
        ('data: {"token": "Bon"}\n\ndata: {"to', "Le flux a été interrompu"),
    ],
)
def test_a_server(tmp_path, sent, told):
    with serve(lambda request: sent) as server:
        assert told in fault(play(tmp_path, {"type": "http", "url": server.url}))


def test_a_server_that_is_down_or_does_not_start(tmp_path):
    target = {"type": "http", "url": f"http://127.0.0.1:{free_port()}"}
    assert fault(play(tmp_path, target)).endswith("(connexion refusée).")
    assert fault(play(tmp_path, target | {"start": "exit 3"})) == (
        "Le serveur s’est arrêté avant d’être prêt : `start` a pris fin avec le code de sortie 3. "
        "Aucun message n’a été affiché."
    )


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("reply = 3", "n’a pas pu charger `bot:reply` : reply n’est pas une fonction"),
        ("def reply(_):\n  while True: yield 'x' * 10**6", "La réponse dépasse 10 Mo"),
        ("def reply(_): raise KeyError('a')", "`bot:reply` a échoué sur l’erreur KeyError: 'a'"),
    ],
)
def test_a_function(tmp_path, code, told):
    (tmp_path / "bot.py").write_text(code)
    assert told in fault(play(tmp_path, {"type": "python", "call": "bot:reply"}))


def test_the_command_line_tells_a_time_out_and_a_spent_budget(tmp_path):
    config = {"language": "fr", "cases": "cas.yml", "target": {"type": "command", "run": "sleep 9"}}
    cases = [{"id": it, "input": it, "expect": {"accuracy": {"contains": "a"}}} for it in "ab"]
    limits = {"timeout": 0.05, "budget": {"calls": 1}}
    done = Project(tmp_path, {"evalbot.yml": config | limits, "cas.yml": cases}).evalbot("run")
    said = " ".join((done.stdout + done.stderr).split())
    assert "Pas de réponse en 0.05 s." in said
    assert "Le budget de 1 appel est épuisé." in said
