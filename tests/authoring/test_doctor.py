import pytest

from tests.support.bots import serve
from tests.support.project import Project

CASES = {"cases/a.yml": [{"id": "a", "input": "Cancel it", "expect": {"refusal": True}}]}
PYTHON = {"target": {"type": "python", "call": "bot:reply"}}
KEY = "k3y-0f-the-5hop-1234"


def doctor(project, *options, status=0):
    done = project.evalbot("doctor", *options, env={"SHOP_KEY": KEY})
    assert done.returncode == status, done.stderr
    assert KEY not in done.stdout + done.stderr
    return " ".join(done.stdout.replace("│", "").split())  # lines wrap where paths make them


def test_it_sends_one_greeting_and_shows_what_was_understood(tmp_path):
    reply = {"text": f"Hi {KEY}", "sources": ["kb/a.md"], "usage": {"input_tokens": 7}}
    reply["calls"] = [{"tool": "whoami", "args": {"key": KEY}}]
    with serve(lambda request: reply) as server:
        project = Project(tmp_path)
        project.commit(CASES | {"evalbot.yml": {"target": {"type": "http", "url": server.url}}})
        printed = doctor(project)
    assert [each.json["messages"][0]["content"] for each in server.seen] == ["Hello"]
    for part in ("Hi [secret]", "Sources: kb/a.md", "7 tokens in", "✓ evidence", "✓ action"):
        assert part in printed
    for line in ("read: [whoami]", "escalate: [TOOL]", "main_url: URL", "sandbox: true"):
        assert line in printed


@pytest.mark.parametrize(("language", "unseen"), [("en", "goes unseen"), ("fr", "inaperçue")])
def test_it_names_what_main_would_lack(tmp_path, language, unseen):
    project = Project(tmp_path)
    project.commit(CASES | {"evalbot.yml": PYTHON, ".gitignore": ".env\nindex.db\nnotes\n"})
    bot = "DB = 'index.db'\ndef reply(request):\n    return 'Hi'"
    project.write({"bot.py": bot, ".env": "CRM_KEY=hunter22", "index.db": "", "notes": ""})
    project.write({"requirements.txt": ""})
    printed = doctor(project, "--language", language)
    for part in (unseen, "`bot.py`", "CRM_KEY", "`index.db`", "setup: pip install -r"):
        assert part in printed
    assert "hunter22" not in printed and "`notes`" not in printed


def test_a_sound_setup_has_no_gap(tmp_path):
    project = Project(tmp_path)
    bot = "def reply(request):\n    return {'text': 'Hi', 'calls': [], 'escalated': False}"
    config = {"target": PYTHON["target"] | {"sandbox": True}, "knowledge": ["kb.md"]}
    project.commit(CASES | {"evalbot.yml": config, "bot.py": bot, "kb.md": "Text"})
    printed = doctor(project)
    assert "✗" not in printed and printed.endswith("evalbot check --base main")


def test_a_bot_that_init_could_not_find_fails_clearly(tmp_path):
    project = Project(tmp_path)
    project.evalbot("init", "--yes")
    assert "Call your bot from evalbot_glue.py" in doctor(project, status=3)


def test_an_error_hides_secrets_too(tmp_path):
    bot = "import os\nraise ValueError(os.environ['SHOP_KEY'])"
    project = Project(tmp_path, CASES | {"evalbot.yml": PYTHON, "bot.py": bot})
    assert "ValueError: [secret]" in doctor(project, status=3)


def test_main_is_lent_the_glue_only_while_it_has_no_configuration(tmp_path):
    project = Project(tmp_path)
    project.commit({"shop.py": "TEXT = 'You have 30 days.'", "kb/a.md": "# Returns\n\n30 days."})
    project.evalbot("init", "--yes")
    glue = "import shop\ndef reply(_):\n    return {'text': shop.TEXT, 'sources': ['kb/a.md']}"
    project.write({"evalbot_glue.py": glue})
    assert "evalbot_glue.py" not in doctor(project)
    project.write({"shop.py": "TEXT = 'You have 90 days.'"})
    first = project.json("check", "--base", "main", status=1)
    assert len(first["new_critical"]) == first["base"]["resolution"]["passed"] == 1

    project.git("add", "evalbot.yml", "cases")
    project.git("commit", "-m", "Leave the glue out")
    assert "evalbot_glue.py" in doctor(project)
    assert "Main's version had a fault" in project.evalbot("check", "--base", "main").stdout
