"""Main runs with its own files and settings, or not at all."""

import os

import pytest

from evalbot.clients.process import last_words
from evalbot.evaluation.baseline import plan_baseline
from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.git import Repository
from evalbot.result import Origin
from evalbot.version import read_base_version, read_version
from tests.support.project import Project

FLOW = "jobs: {a: {steps: [{uses: actions/checkout@v4}, {run: make}]}}"
FILES = {
    "evalbot.yml": {"cases": "cases.json", "target": {"type": "command", "run": "sh bot.sh"}},
    "cases.json": [{"id": "a", "input": "Hi", "expect": {"accuracy": {"contains": "good"}}}],
    "bot.sh": "echo $TONE $BUILD_ID $API_KEY",
    "prompt.md": "Be nice.",
    "settings.env": "TONE=good\n",
    "settings.json": {"tone": "good"},
    "requirements.txt": "a==1",
    "node_modules/p/prompt.md": "Be nice.",
    "flow.yml": FLOW,
    ".gitignore": ".venv",
}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "my bot")
    project.commit(FILES)
    return project


def read(project, **variables):
    environ = {"PATH": os.environ["PATH"], "TONE": "good"} | variables
    workflows = [project.folder / "flow.yml"]
    return read_version(project.folder / "evalbot.yml", Origin(event="push"), workflows, environ)


def sides(project, **variables):
    root, exported = project.folder, project.folder.parent / "main"
    Repository(root, os.environ).export("main", exported)
    head = read(project, **variables)
    return read_base_version(head, root / "evalbot.yml", root, exported, Origin())


def test_paths_lead_to_mains_copy_unless_git_does_not_track_them(project):
    project.write({".venv/bin/python": ""})
    root = project.folder
    _, base = sides(project, LIST=f"/usr/lib:{root}/prompt.md:{root}/.venv/bin:{root}2:{root}")
    copy = base.folder
    assert base.environ["LIST"] == f"/usr/lib:{copy}/prompt.md:{root}/.venv/bin:{root}2:{copy}"


@pytest.mark.parametrize(
    ("files", "variables", "with_baseline", "without"),
    [
        ({"prompt.md": "Be good."}, {"BUILD_ID": "7", "API_KEY": "new"}, None, None),
        ({"flow.yml": FLOW.replace("v4}", "v5, env: {K: '${{ secrets.K }}'}}")}, {}, None, None),
        ({"settings.env": "TONE=rude\n"}, {"TONE": "rude"}, None, None),
        ({"settings.json": {"tone": "rude"}}, {"TONE": "rude"}, "settings", "lent"),
        ({}, {"TONE": "rude"}, "settings", None),
        ({"flow.yml": FLOW.replace("make", "make cheap")}, {}, "steps", None),
        ({"requirements.txt": "a==2"}, {}, "packages", None),
    ],
)
def test_what_keeps_main_from_running(project, files, variables, with_baseline, without):
    baseline = blank_result(read(project), None)
    project.write(files)
    head, base = sides(project, **variables)
    for stored, expected in ((baseline, with_baseline), (None, without)):
        plan = plan_baseline(VersionRun(head, blank_result(head, None)), base, stored)
        assert (plan.obstacle and plan.obstacle.key) == (expected and f"note.base_{expected}")
        assert not (stored and plan.same_bot)


@pytest.mark.parametrize(
    "change",
    [
        lambda root: (root / "bot.sh").chmod(0o755),
        lambda root: (root / "node_modules/p/prompt.md").write_text("Be rude."),
        lambda root: (root / "node_modules/p/prompt.md").unlink(),
    ],
)
def test_any_tracked_change_makes_another_version(project, change):
    change(project.folder)
    head, base = sides(project)
    assert head.fingerprint != base.fingerprint


def test_a_crash_shows_its_cause_though_node_prints_it_first():
    log = "Error: Cannot find module 'ai'\n  at load\n  code: 1,\n  stack: [\n 'a',\n 'b'\n ]\n}"
    assert last_words(log) == "It printed: Error: Cannot find module 'ai'"
