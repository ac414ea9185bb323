"""The first page of the manual, followed word for word, with a model on loopback."""

import json
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evalbot.suite.load import load_suite
from tests.support.project import ROOT, Project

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


@pytest.mark.parametrize(
    ("page", "texts", "proposed"),
    [
        ("docs/getting-started.md", ENGLISH, ["5 business days", "€4.90", "Visa", "PayPal"]),
        ("docs/fr/getting-started.md", FRENCH, ["5 jours ouvrés", "4,90 €", "Visa", "PayPal"]),
    ],
)
def test_four_commands_reach_a_first_verdict(tmp_path, model, page, texts, proposed):
    text = (ROOT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)
    lines = [line for kind, block in blocks if kind == "sh" for line in block.splitlines()]
    _install, init, doctor, check, from_sheet, add = (shlex.split(line)[1:] for line in lines)
    given = dict(blocks)
    project = Project(tmp_path)
    project.commit(dict(zip(given["text"].split(), texts, strict=True)))
    env = {"OPENAI_API_KEY": "not-a-key-1234", "OPENAI_BASE_URL": model}

    assert project.evalbot(*init, "--base-url", model).stdout.endswith("evalbot doctor\n")
    assert project.evalbot(*doctor, env=env).stdout.endswith("check --base main\n")
    first = project.json(*check, env=env)
    assert first["verdict"] == "pass"
    assert first["base"]["resolution"] == first["head"]["resolution"] == {"passed": 6, "of": 6}

    project.write({"prompts/system.md": f"{texts[0]} Give no figures."})
    assert len(project.json(*check, env=env, status=1)["new_critical"]) == 4

    project.write({"faq.csv": given["csv"], "chat.json": given["json"]})
    assert project.evalbot(*from_sheet).returncode == project.evalbot(*add).returncode == 0
    suite = load_suite(tmp_path / "evalbot.yml")
    checks = [case.expect.accuracy for case in suite.cases if case.file == "cases/faq.csv"]
    assert [fact for each in checks for (fact,) in each.contains] == proposed
    [draft] = suite.drafts
    assert "Jo" not in draft.model_dump_json() and "example.org" not in draft.model_dump_json()
