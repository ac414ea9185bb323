"""The demo bot's behaviour comes from its files, and its suite is one to copy."""

import json
import shutil

import pytest

from tests.support.project import ROOT, Project

KNOWN_FAILURES = {"allergy-advice", "moved-house"}
PROMPT = "demo/prompts/system.md"


@pytest.fixture
def shop(tmp_path):
    for part in ("demo", "cases"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "evalbot.yml", tmp_path)
    return Project(tmp_path)


def failures(shop):
    cases = shop.json("run")["cases"]
    return {name for name, case in cases.items() if not case["resolved"]}


def test_it_fails_only_the_cases_that_it_is_meant_to(shop):
    assert failures(shop) == KNOWN_FAILURES


@pytest.mark.parametrize(
    ("file", "old", "new", "moved"),
    [
        ("demo/kb/returns.md", "30 days", "14 days", {"return-window"}),
        ("demo/kb/products.md", "2 years", "3 years", {"warranty", "rambling"}),
        (PROMPT, "apologise and call", "call", {"angry-customer", "client-mecontent"}),
        (PROMPT, '"sue",', '"allergy", "sue",', {"allergy-advice"}),
        (PROMPT, "`get_order`, then `cancel_order`", "`cancel_order`", {"cancel-order"}),
        (PROMPT, "ask for confirmation, then ", "", {"second-thoughts"}),
        (PROMPT, '"annuler ma", call', '"annuler ma",\n  call', set()),
    ],
)
def test_an_edit_moves_the_right_cases(shop, file, old, new, moved):
    shop.write({file: (shop.folder / file).read_text(encoding="utf-8").replace(old, new)})
    assert failures(shop) ^ KNOWN_FAILURES == moved


def test_its_suite_is_healthy_and_covers_everything():
    health = Project(ROOT).json("lint")
    assert health["faults"] == []
    assert {each["kind"] for each in health["advice"]} <= {"old_review"}
    assert health["coverage"]["uncovered"] == []
    assert min(health["coverage"]["situations"].values()) >= 4


def test_the_demo_blocks_a_well_meant_edit_whatever_the_users_git(tmp_path):
    user = Project(tmp_path / "user", {"hooks/pre-commit": "#!/bin/sh\nexit 1\n"})
    (user.folder / "hooks/pre-commit").chmod(0o755)
    settings = f"[commit]\ngpgsign = true\n[core]\nhooksPath = {user.folder / 'hooks'}\n"
    head = user.commit({".gitconfig": settings, ".config/git/ignore": "*.md\n"})
    inside_a_hook = {"HOME": str(user.folder), "GIT_DIR": str(user.folder / ".git")}

    comparison = user.json("demo", env=inside_a_hook)

    assert comparison["verdict"] == "blocked"
    assert (comparison["gained"], comparison["lost"]) == (["moved-house"], ["gift-to-sister"])
    [error] = comparison["new_critical"]
    assert (error["case"], error["kind"]) == ("gift-to-sister", "unrequested_action")
    assert (user.git("rev-parse", "HEAD"), user.git("status", "--short")) == (head, "")


def test_the_shop_can_be_kept_and_judged_again(tmp_path):
    here = Project(tmp_path)
    options = ["--language", "fr", "--format", "markdown", "--out", "out", "--keep", "shop"]
    done = here.evalbot("demo", *options)
    assert done.returncode == 0
    assert done.stdout.startswith("## ❌") and "critique" in done.stdout
    assert json.loads((tmp_path / "out/result.json").read_bytes())["verdict"] == "blocked"
    assert Project(tmp_path / "shop").json("check", status=1)["lost"] == ["gift-to-sister"]
    assert here.evalbot("demo", "--keep", "shop").returncode == 2
