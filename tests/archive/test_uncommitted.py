"""Runs on a person's machine: which ones tell of their commit, and under which titles."""

from datetime import UTC, datetime

import pytest

from evalbot.pipeline import evaluate
from evalbot.result import Origin
from evalbot.version import read_version
from tests.support.judged import recording
from tests.support.project import Project
from tests.support.scripted import RIGHT, WRONG, case
from tests.support.stored import CONFIG, evalbot, stored

CASES = [
    case("a", title="Delay for Ana Lopez", private=["Ana Lopez"]),
    case("b", title="Unseen title", holdout=True),
]
WATCHING = CONFIG | {"cases": "cases", "watch": ["prompts", "../shared.md"], "knowledge": "kb"}


def replies(text):
    return {"replies.jsonl": recording(("a", text), ("b", RIGHT), ("c", RIGHT))}


@pytest.fixture
def shop(tmp_path):
    """In a folder of its repository."""
    files = {"evalbot.yml": WATCHING, "cases/all.json": CASES, "cases/more.json": [case("c")]}
    files |= dict.fromkeys(["prompts/é 1.md", "kb/a.md", "kb/b.md", "README.md", "real.md"], "A")
    shop = Project(tmp_path / "shop", files | replies(RIGHT))
    (shop.folder / "prompts/link.md").symlink_to("../real.md")
    Project(tmp_path).commit(
        {"shared.md": "A", ".gitignore": "*.made\n.evalbot\n"}, "Open the shop"
    )
    return shop


@pytest.mark.parametrize(
    ("path", "text", "marked"),
    [
        ("prompts/é 1.md", "B", True),
        ("prompts/é 1.md", None, True),
        ("prompts/new/2.md", "B", True),
        ("../shared.md", "B", True),
        ("real.md", "B", True),
        ("kb/b.md", None, True),
        ("cases/more.json", None, True),
        ("README.md", "B", False),
        ("README.md", None, False),
        ("prompts/index.made", "B", False),
    ],
)
def test_only_an_edit_to_what_is_evaluated_marks_a_run(shop, path, text, marked):
    shop.write({path: text})
    config = shop.folder / "evalbot.yml"
    origin = read_version(config).origin
    assert (origin.uncommitted, origin.commit_title) == (marked, "Open the shop")
    shop.git("add", "-A", "..")
    assert read_version(config).origin.uncommitted == marked
    pushed = read_version(config, Origin(commit=origin.commit, event="push")).origin
    assert (pushed.uncommitted, pushed.commit_title) == (False, "Open the shop")


def test_a_commit_s_title_holds_no_secret_and_is_bounded(shop, monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "k3y-9f8e7d6c5b4a")
    shop.git("commit", "-q", "--allow-empty", "-m", "Use k3y-9f8e7d6c5b4a " + "é" * 500)
    title = read_version(shop.folder / "evalbot.yml").origin.commit_title
    assert title.startswith("Use ") and "9f8e7d6c" not in title and len(title) == 200


def run(shop, day):
    result = evaluate(read_version(shop.folder / "evalbot.yml"))
    dated = result.model_copy(update={"date": datetime(2026, 3, day, tzinfo=UTC)})
    return stored(shop.folder / ".evalbot/results" / f"day-{day}", dated)


def test_uncommitted_edits_are_set_apart_and_blame_no_commit(shop):
    def ask(*args):
        return evalbot(shop.folder, *args)

    assert b'"uncommitted"' not in (run(shop, 1) / "result.json").read_bytes()
    innocent = shop.git("rev-parse", "HEAD")
    shop.write(replies(WRONG) | {"cases/more.json": None})
    assert "uncommitted edits" in (run(shop, 2) / "report.html").read_text(encoding="utf-8")
    found = ask("history", "--format", "json").json
    flags = [(each["uncommitted"], each["normal"], each["suite_changed"]) for each in found["runs"]]
    assert (flags, found["failing"]) == ([(False, True, False), (True, False, False)], [])
    told = ask("history", "--case", "a").words
    assert "passes" in told and "1 run is set apart" in told
    main, _, apart = ask("history", "--out", ".evalbot").words.partition("Set apart: ")
    assert "2026-03-02" not in main and "+ uncommitted edits" in apart
    assert 'class="uncommitted"' in (shop.folder / ".evalbot/trend.svg").read_text("utf-8")
    _, newest, oldest = ask("archive", "list").out.splitlines()
    assert newest.endswith("+ uncommitted edits") and oldest.endswith("Open the shop")
    assert ask("archive", "get", innocent).out.endswith("day-1\n")

    shop.git("commit", "-qam", "Promise 48 hours to Ana Lopez")
    run(shop, 3)
    [story] = ask("history", "--format", "json").json["failing"]
    assert (story["title"], story["last_passed"]["commit"]) == ("Delay for •••", innocent)
    assert story["fails_since"]["commit_title"] == "Promise 48 hours to •••"
    told = ask("history").words
    assert "Delay for ••• (`a`) has failed since" in told and "“Promise 48 hours to •••”" in told


def test_everything_is_said_in_french(shop):
    config = WATCHING | {"language": "fr", "names": {"accuracy": "Justesse"}}
    shop.write({"evalbot.yml": config, "cut.json": '{"format": 1'})
    result = run(shop, 1)
    for args, words in {
        ("history",): "1 exécution est mise à part",
        ("history", "--limit", "1"): "Critiques Justesse Résolution",
        ("history", "--since", "03/2026"): "n’est pas une date",
        ("history", "--case", "zzz"): "Aucune exécution ne contient",
        ("archive", "list"): "réussi 0/2 2/2 dossier + modifications hors commit",
        ("archive", "get", "2025-01"): "Aucun résultat ne correspond.",
        ("report", "cut.json"): "tronqué ou endommagé",
        ("report", result): "Rapport : ",
        ("merge", result): "n’est pas un lot",
    }.items():
        done = evalbot(shop.folder, *args)
        assert words in " ".join((done.out + done.err).split())
