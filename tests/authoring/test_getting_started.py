"""The pages on setting up, followed word for word, with a model on loopback."""

import json
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evalbot.suite.load import load_suite
from tests.support.project import Project, blocks

ENGLISH = [
    "You answer a shop's customers.",
    "# Delivery\n\nStandard delivery takes 5 business days.",
    "# Returns\n\n## Delays\n\nYou have 30 days.\n\n## Label\n\nA return label costs €4.50.",
    "# Warranty\n\nEvery product is covered for 2 years.",
]
FRENCH = [
    "Tu réponds aux clients de la boutique.",
    "# Livraison\n\nLa livraison prend 5 jours ouvrés.",
    "# Retours\n\n## Délais\n\nVous avez 30 jours.\n\n## Étiquette\n\nElle coûte 4,50 €.",
    "# Garantie\n\nTout produit est garanti 2 ans.",
]


class Model(BaseHTTPRequestHandler):
    """Quotes the section whose title is in the question, unless its prompt says to be vague."""

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
        prompt, question = messages[0]["content"], messages[-1]["content"]
        sections = re.findall(r'<document source="(.*?)">\n#+ (\w+)(.*?)</document>', prompt, re.S)
        quotes = (
            f"{text} [{source}]"
            for source, title, text in sections
            if title in question and text.strip()
        )
        text = next(quotes, "I cannot help with that request.")
        if "Give no figures" in prompt:
            text = re.sub(r"\d[\d.,]*", "a few", text)
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        body = json.dumps({"choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model, bind_and_activate=False) as server:
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def commands(page):
    return [shlex.split(line)[1:] for line in "".join(blocks(page, "sh")).splitlines()]


@pytest.mark.parametrize(
    ("page", "texts"), [("getting-started.md", ENGLISH), ("fr/getting-started.md", FRENCH)]
)
def test_four_commands_reach_a_first_verdict(tmp_path, model, page, texts):
    _install, init, doctor, check = commands(page)
    project = Project(tmp_path)
    project.commit(dict(zip(blocks(page, "text")[0].split(), texts, strict=True)))
    env = {"OPENAI_API_KEY": "not-a-key-1234", "OPENAI_BASE_URL": model}

    assert project.evalbot(*init, "--base-url", model).stdout.endswith("evalbot doctor\n")
    assert (tmp_path / "cases/starter.xlsx").exists()
    assert project.evalbot(*doctor, env=env).stdout.endswith("check --base main\n")
    first = project.json(*check, env=env)
    assert first["verdict"] == "pass"
    assert first["base"]["resolution"] == first["head"]["resolution"] == {"passed": 6, "of": 6}

    project.write({"prompts/system.md": f"{texts[0]} Give no figures."})
    assert len(project.json(*check, env=env, status=1)["new_critical"]) == 4


def test_a_bot_in_code_gets_cases_from_a_sheet_and_a_conversation(tmp_path):
    project = Project(tmp_path)
    project.commit(
        {
            "bot.py": "def reply(request):\n    return {'text': 'Hello.', 'calls': []}\n",
            "faq.csv": blocks("init.md", "csv")[0],
            "chat.json": blocks("init.md", "json")[0],
        }
    )
    assert [project.evalbot(*each).returncode for each in commands("init.md")] == [0, 0, 0, 0]
    suite = load_suite(tmp_path / "evalbot.yml")
    checks = [case.expect.accuracy for case in suite.cases if case.file == "cases/faq.csv"]
    proposed = [fact for each in checks for (fact,) in each.contains]
    assert proposed == ["5 business days", "€4.90", "Visa", "PayPal"]
    [draft] = suite.drafts
    assert "Jo" not in draft.model_dump_json() and "example.org" not in draft.model_dump_json()
