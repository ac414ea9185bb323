import datetime
import os
import pty
import re
import subprocess
import sys
from unittest.mock import Mock

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evalbot.authoring.starter import key_facts
from evalbot.authoring.survey import survey
from evalbot.errors import BadInput
from evalbot.language.facts import states
from evalbot.lint.health import examine
from evalbot.messages import Translator
from evalbot.suite.load import load_suite
from tests.support.authoring import contents, invoke
from tests.support.project import ROOT, Project

SHOP = {
    "README.md": "# Our bot\n\nSetting it up takes 5 minutes.",
    "prompts/system.md": "Be brief.",
    **{f"kb/{page.name}": page.read_bytes() for page in (ROOT / "demo/kb").glob("*.md")},
}


def init(folder, *options, files=SHOP):
    Project(folder, files)
    printed = invoke(folder, "init", *options)
    return load_suite(folder / "evalbot.yml"), printed


def workflow(folder, name="evalbot"):
    return yaml.safe_load((folder / f".github/workflows/{name}.yml").read_text())


@pytest.mark.parametrize(
    ("files", "prompt", "knowledge"),
    [
        ("prompt.txt a.md b.md README.md", "prompt.txt", ["a.md", "b.md"]),
        ("prompts/tone.md prompts/system.md docs/a.md", "prompts/system.md", ["docs/**"]),
        ("app/system.txt kb/care-instructions.md docs/a.md", "app/system.txt", ["kb/**"]),
        ("consignes.md base-de-connaissances/a.md", "consignes.md", ["base-de-connaissances/**"]),
        (
            "docs/prompt.md docs/a.md docs/b.png",
            "docs/prompt.md",
            ["docs/**/*.md", "!docs/prompt.md"],
        ),
        ("prompt.md data/faq.md data/a.md requirements.txt", "prompt.md", ["data/faq.md"]),
        ("prompt.md node_modules/x/kb/a.md .github/prompt.md", "prompt.md", []),
    ],
)
def test_it_finds_prompts_and_knowledge(tmp_path, files, prompt, knowledge):
    Project(tmp_path, dict.fromkeys(files.split(), "Text"))
    found = survey(tmp_path, os.environ)
    assert (found.prompts[0], found.knowledge) == (prompt, knowledge)


@pytest.mark.parametrize(
    "options", [[], ["--spreadsheet"], ["--save-as", "csv", "--language", "fr"]]
)
def test_starter_cases_are_healthy_and_cover_the_knowledge(tmp_path, options):
    suite, _ = init(tmp_path, *options)
    health = examine(suite, datetime.date.today(), Translator("en"))
    assert (suite.warnings, health.diagnostics, health.coverage.uncovered) == ((), [], [])
    [window] = (case for case in suite.cases if case.id == "return-window")
    assert (window.expect.accuracy.contains, window.critical) == ((("30 days",),), ("accuracy",))


@pytest.mark.parametrize("page", ["returns.md", "FAQ.md", "kb/SETUP.md"])
def test_developers_documents_at_the_root_are_left_out_and_listed(tmp_path, page):
    theirs = dict.fromkeys(["DEVELOPER_SETUP.md", "HACKING.md", "deploy.md"], "It takes 5 minutes.")
    suite, printed = init(tmp_path, files=theirs | {page: "# Returns\n\nYou have 30 days."})
    assert list(suite.knowledge) == [page]
    assert f"Left out of `knowledge` (3): {', '.join(theirs)}" in printed


def test_a_large_knowledge_base_gives_a_few_cases_from_every_file(tmp_path):
    page = "# {0}\n" + "".join(f"\n## Part {n}\n\nIt takes {n + 50} days.\n" for n in range(30))
    suite, _ = init(tmp_path, files={f"kb/{name}.md": page.format(name) for name in "xyz"})
    assert len(suite.cases) == 22
    assert {tag for case in suite.cases for tag in case.tags} == set("xyz")


def test_an_empty_folder_gets_a_suite_that_loads(tmp_path):
    suite, printed = init(tmp_path, files={})
    assert suite.config.target.call == "evalbot_glue:reply" and len(suite.cases) == 2
    assert "cannot tell" in printed and printed.endswith("Next: evalbot doctor\n")


def test_a_model_with_no_prompt_gets_an_example_and_is_told_so(tmp_path):
    suite, printed = init(tmp_path, "--model", "m", files={"app.py": ""})
    assert list(suite.prompts) == ["prompts/system.md"] and suite.config.watch is None
    assert "only an example" in printed and "none of the repository's code" in printed


AGENTS = "from agents import Agent\n"
AI = "import {} from 'ai'\n"
GRAPH = "from langgraph.graph import StateGraph\nimport re\nword = re.compile('a')\n"


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"a.py": AGENTS + "x = Agent()\ny = Agent[int](handoffs=[x])"}, "from a import y as"),
        ({"a.py": AGENTS + "x = Agent()\ny = Agent()\nRunner.run(x)"}, "from a import x as"),
        ({"a.py": AGENTS + "x = Agent()\ny = Agent()"}, "NotImplementedError"),
        ({"src/p/a.py": GRAPH + "from .b import c\ng = c.compile()"}, "from p.a import g as"),
        ({"a.py": GRAPH + "def make():\n return c.compile()\ng = make()"}, "from a import g as"),
        ({"my-app/a.py": "import pydantic_ai as p\nx = p.Agent()"}, '/ "my-app"'),
        ({"a b.py": AGENTS + "x = Agent()"}, "NotImplementedError"),
        ({"a.py": AGENTS + "x = Agent(", "test_a.py": AGENTS + "x = Agent()"}, "NotImplemented"),
        ({"bot.py": "import openai"}, "NotImplementedError"),
        ({"requirements.txt": "pydantic_ai>=1"}, "NotImplementedError"),
        ({"main.go": 'import "github.com/openai/openai-go"'}, "NotImplementedError"),
        ({"a.js": AI + "export const x = { model: m }"}, "NotImplementedError"),
        ({"a.js": AI + "export const x = { system, model }"}, "generateText"),
        ({"a.js": AI + "export const x = new Agent()\nexport const POST = () => x"}, "POST: bot"),
        ({"a.ts": AI + "export const x = new ToolLoopAgent({})"}, "bot.generate"),
    ],
)
def test_a_bot_in_code_gets_glue_or_a_target_that_fails(tmp_path, files, line):
    suite, _ = init(tmp_path, files=files | {"prompt.md": "Be brief."})
    [glue] = tmp_path.glob("evalbot_glue.*")
    assert line in glue.read_text() and glue.name in suite.config.target.named_files()
    assert suite.config.watch is None
    if glue.suffix == ".py":
        compile(glue.read_text(), glue.name, "exec")


@pytest.mark.parametrize(
    ("options", "files", "setup", "uses"),
    [
        (["--call", "a:b"], {"requirements.txt": ""}, ("pip install -r requirements.txt",), []),
        (["--call", "a:b"], {".python-version": "3.13"}, (), ["actions/setup-python@v6"]),
        ([], {"bot.js": "", "package-lock.json": "{}"}, ("npm ci",), ["actions/setup-node@v6"]),
    ],
)
def test_the_workflow_can_run_the_bot(tmp_path, options, files, setup, uses):
    suite, _ = init(tmp_path, *options, files=files | {"c.py": "os.environ['CRM_TOKEN']"})
    _, *before, last = workflow(tmp_path)["jobs"]["evalbot"]["steps"]
    assert (suite.config.target.setup, [step["uses"] for step in before]) == (setup, uses)
    assert ("/runner@" in last["uses"], list(last["env"])) == (bool(uses), ["CRM_TOKEN"])


def test_on_a_terminal_it_names_the_agents_that_it_cannot_choose_between(tmp_path, monkeypatch):
    Project(tmp_path, {"a.py": AGENTS + "x = Agent()\ny = Agent()"})
    monkeypatch.setattr("evalbot.cli.init.sys", Mock())  # whose stdin is a terminal
    printed = invoke(tmp_path, "init", stdin="\na:answer\n\n\n\n")
    assert "a.py:x, a.py:y" in printed and not list(tmp_path.glob("evalbot_glue.*"))
    assert load_suite(tmp_path / "evalbot.yml").config.target.call == "a:answer"


def test_only_tools_whose_name_says_so_are_taken_to_read(tmp_path):
    code = AGENTS + "x = Agent(tools=[shop.get_order, get_or_create_cart, cancel])"
    suite, printed = init(tmp_path, files={"a.py": code})
    assert suite.config.tools.read == ("get_order",) and "only read: get_order." in printed


def test_it_overwrites_nothing(tmp_path):
    init(tmp_path, files=SHOP | {".github/workflows/evalbot.yml": "# ours"})
    before = contents(tmp_path)
    assert "change nothing" in invoke(tmp_path, "init", "--command", "other")
    assert contents(tmp_path) == before and before[".github/workflows/evalbot.yml"] == b"# ours"


def test_a_workflow_under_another_name_is_not_doubled(tmp_path):
    init(tmp_path, files={".github/workflows/ci.yaml": "- uses: us/evalbot@v1"})
    assert list(contents(tmp_path / ".github/workflows")) == ["ci.yaml"]


def test_an_import_beside_other_cases_takes_no_id_of_theirs(tmp_path):
    init(tmp_path)
    suite, _ = init(
        tmp_path, "--from", "a.csv", files={"a.csv": "question,reference\nReturn window?,5 days"}
    )
    assert {"return-window", "return-window-2"} < {case.id for case in suite.cases}


def test_the_workflow_is_that_of_the_manual(tmp_path):
    init(tmp_path)
    page = (ROOT / "README.md").read_text(encoding="utf-8")
    assert workflow(tmp_path) == yaml.safe_load(re.search(r"```yaml\n(name:.*?)```", page, re.S)[1])


def test_a_bot_in_a_subfolder_of_a_clone(tmp_path):
    origin = Project(tmp_path / "origin")
    origin.commit({f"bots/shop/{name}": text for name, text in SHOP.items()})
    origin.git("branch", "-m", "release/2")
    origin.git("clone", "-q", ".", "../clone")
    clone = Project(tmp_path / "clone")
    clone.git("checkout", "-qb", "feature")

    url = "http://127.0.0.1:9/${REGION:-eu}?key=${BOT_KEY}"
    suite, printed = init(clone.folder / "bots/shop", "--url", url, files={})

    written = workflow(clone.folder, "evalbot-shop")
    step = written["jobs"]["evalbot-shop"]["steps"][-1]
    assert written[True]["push"] == {"branches": ["release/2"]}  # YAML 1.1 reads `on` as true
    assert step["with"] == {"config": "bots/shop/evalbot.yml"}
    assert step["env"] == {"BOT_KEY": "${{ secrets.BOT_KEY }}"}
    assert suite.config.name == "shop" and printed.endswith("evalbot doctor\n")


@pytest.mark.parametrize(
    ("options", "target"),
    [
        (["--model", "claude-x"], {"type": "anthropic", "model": "claude-x"}),
        (["--model", "007", "--target", "anthropic"], {"type": "anthropic", "model": "007"}),
        (["--command", "./b # c: d", "--sandbox"], {"run": "./b # c: d", "sandbox": True}),
        (["--call", "app:reply"], {"type": "python", "sandbox": False}),
        ([], {"type": "command", "run": "python3 bot.py"}),
    ],
)
def test_options_choose_the_target(tmp_path, options, target):
    suite, _ = init(tmp_path, *options, "--read", "*_get, find", files=SHOP | {"bot.py": ""})
    assert suite.config.target.model_dump().items() >= target.items()
    assert suite.config.tools.read == ("*_get", "find")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--command", "a", "--url", "b"], "different bots"),
        (["--target", "http"], "Add `--url`"),
        (["--call", "no function"], "module:function"),
        (["--prompt", "missing.md"], "matches no file"),
        (["--from", "missing.csv"], "No such file"),
        (["--from", "README.md"], "CSV"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, message):
    with pytest.raises(BadInput, match=message):
        init(tmp_path, *options)
    assert contents(tmp_path).keys() == SHOP.keys()


def test_it_asks_on_a_terminal(tmp_path):
    Project(tmp_path, SHOP)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"smoke\ncommand\n./bot\nget_*, search\nhandoff\ny\n")
    command = [sys.executable, "-m", "evalbot", "init"]
    subprocess.run(
        command, cwd=tmp_path, stdin=terminal, capture_output=True, check=True, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    suite = load_suite(tmp_path / "evalbot.yml")
    assert (suite.config.target.run, suite.config.target.sandbox) == ("./bot", True)
    assert (suite.config.tools.read, suite.config.tools.escalate) == (
        ("get_*", "search"),
        ("handoff",),
    )
    assert suite.cases[-1].expect.escalation.expected


@pytest.mark.parametrize("source", ["faq.csv", "cases/faq.csv"])
def test_from_a_french_sheet(tmp_path, source):
    sheet = "Question;Réponse attendue\r\nQuel délai ?;Il est de 5 jours.\r\nEt le reste ?;\r\n"
    suite, _ = init(tmp_path, "--from", source, files={source: sheet.encode("cp1252")})
    assert suite.config.language == "fr"
    assert [case.expect.accuracy.contains for case in suite.cases] == [(("5 jours",),)]
    assert [draft.id for draft in suite.drafts] == ["et-le-reste"]
    before = contents(tmp_path)
    invoke(tmp_path, "init", "--from", source)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("expected", "fact"), [("", "5 days"), ("In 9 days.", "9 days")])
def test_a_response_serves_only_where_no_answer_is_expected(tmp_path, expected, fact):
    sheet = f"question,Response,expected answer\nHow long?,In 5 days.,{expected}"
    suite, _ = init(tmp_path, "--from", "a.csv", files={"a.csv": sheet})
    assert suite.cases[0].expect.accuracy.contains == ((fact,),)


def test_from_promptfoo(tmp_path):
    source = {
        "prompts": ["{{question}}"],
        "providers": [{"id": "http://127.0.0.1:9/chat", "config": {"body": {"q": "{{prompt}}"}}}],
        "tests": [
            {
                "vars": {"question": "How long?"},
                "assert": [{"type": "icontains", "value": "5 days"}, {"type": "perplexity"}],
            }
        ],
    }
    suite, printed = init(tmp_path, "--from", "evals.json", files={"evals.json": source})
    assert suite.config.target.url == "http://127.0.0.1:9/chat"
    assert suite.cases[0].input[0].user == "How long?"
    assert "perplexity" in printed.partition("Not converted:")[2]


@pytest.mark.parametrize(
    ("answer", "question", "facts"),
    [
        ("Order A-12 arrives in two weeks.", "Where is A-12?", ["two weeks"]),
        ("1. Open **My account**.\n2. Pay 3 €.", "How?", ["3 €", "My account"]),
        ("Write to help@example.com.", "How?", ["help@example.com"]),
        ("Oui, à condition de conserver son emballage.", "Puis-je ?", ["emballage"]),
        ("Bonjour Madame, Votre vélo est garanti deux ans.", "Garantie ?", ["deux ans"]),
        ("Opening hours We are open from 9am to 6pm.", "When?", ["9am to 6pm"]),
        ("Call us on 21 00 00 today.", "How?", ["21 00 00"]),
        ("No.", "Can I?", ["No"]),
        ("", "Can I?", []),
    ],
)
def test_proposed_facts(answer, question, facts):
    assert key_facts(answer, question) == facts


WORDS = ["5", "days", "not", "€4.90", "Visa", "the", "box", "to", "18h", ",", ".", "**", "«", "\n"]


@given(st.lists(st.sampled_from(WORDS)))
def test_an_answer_always_passes_the_facts_proposed_from_it(words):
    answer = " ".join(words)
    assert all(states(answer, fact) for fact in key_facts(answer, "Why?"))


def test_two_suites_get_their_own_check_and_concurrency_group(tmp_path):
    project = Project(tmp_path)
    project.commit({"README.md": "Shop"})
    for suite in ("support", "sales"):
        done = project.evalbot("init", "--config", f"{suite}/evalbot.yml", "--target", "openai")
        text = (tmp_path / f".github/workflows/evalbot-{suite}.yml").read_text()
        assert f"group: evalbot-{suite}-$" in text and f"jobs:\n  evalbot-{suite}:" in text
        assert f"require the check `evalbot-{suite}`" in done.stdout
