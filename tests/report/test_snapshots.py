"""Whole outputs, as the command line gives them. `UPDATE_SNAPSHOTS=1` rewrites the snapshots."""

import json
import os
import re
import shutil
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.project import ROOT, WORKED_EXAMPLE, Project
from tests.support.snapshots import without_durations

SNAPSHOTS = ROOT / "tests" / "fixtures" / "snapshots"
TERMINAL = {"COLUMNS": "100"}
REPORTS = ("comment.md", "report.csv", "junit.xml")
OUTPUTS = {
    "run": ("terminal.txt", "summary.json", *REPORTS),
    "blocked": ("terminal.txt", "comparison.json", *REPORTS),
    "passed": ("terminal.txt", "comparison.json", *REPORTS),
    "incomplete": ("terminal.txt", "comparison.json", *REPORTS),
    "demo": ("terminal.txt", "stderr.txt", "comment.md"),
}
STATUS = {"blocked": 1, "passed": 0, "incomplete": 3}


def recordings():
    """Version B, then B without its new error, then that with one reply missing."""
    a, b = (
        {json.loads(line)["case"]: line for line in path.read_text("utf-8").splitlines()}
        for path in (WORKED_EXAMPLE / "a.jsonl", WORKED_EXAMPLE / "b.jsonl")
    )
    mended = b | {"c09": a["c09"]}
    versions = {"blocked": b, "passed": mended, "incomplete": mended | {"c03": ""}}
    return {
        f"{name}.jsonl": "".join(f"{line}\n" for line in lines.values() if line)
        for name, lines in versions.items()
    }


def printed(project, *args, status=0, traces="a"):
    done = project.evalbot(*args, env=TERMINAL | {"TRACES": f"{traces}.jsonl"})
    assert done.returncode == status, done.stderr + done.stdout
    return done


def outputs_of(project, language, scene):
    out = ("--out", scene)
    if scene == "demo":
        done = printed(project, "demo", "--language", language, *out)
        found = {"stderr.txt": done.stderr}
    elif scene == "run":
        done = printed(project, "run", *out)
        found = {"summary.json": printed(project, "run", "--format", "json").stdout}
    else:
        printed(project, "run", "--out", "head", traces=scene, status=3 * (scene == "incomplete"))
        done = printed(project, "compare", "base", "head", *out, status=STATUS[scene])
        found = {}
    files = {path.name: path.read_bytes().decode() for path in (project.folder / scene).iterdir()}
    return files | found | {"terminal.txt": done.stdout}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """Each scene is played once in each language, when a test first asks for it."""

    @cache
    def example(language):
        folder = shutil.copytree(WORKED_EXAMPLE, tmp_path_factory.mktemp(language) / "shop")
        config = (folder / "evalbot.yml").read_text("utf-8") + f"language: {language}\n"
        project = Project(folder, recordings() | {"evalbot.yml": config})
        printed(project, "run", "--out", "base")
        return project

    return cache(lambda language, scene: outputs_of(example(language), language, scene))


def canonical(xml):
    root = ElementTree.fromstring(xml)
    for element in root.iterfind(".//*[@timestamp]"):
        element.set("timestamp", re.sub(r"\d", "0", element.get("timestamp")))
    ElementTree.indent(root)  # replaces the whitespace between elements, and no other text
    return ElementTree.canonicalize(ElementTree.tostring(root, encoding="unicode")) + "\n"


def steady(name, text):
    """Without what differs from one run to the next."""
    if name.endswith(".xml"):
        return canonical(text)
    text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", without_durations(text))
    text = re.sub(
        rf"{re.escape(str(Path(sys.executable).parent))}/python(\d(\.\d+)?)?", "PYTHON", text
    )
    return re.sub(r"\b[0-9a-f]{7}\b", "0000000", text)


@pytest.mark.parametrize(
    ("scene", "name"), [(scene, name) for scene, names in OUTPUTS.items() for name in names]
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_output_is_the_snapshot(outputs, language, scene, name):
    text = steady(name, outputs(language, scene)[name])
    snapshot = SNAPSHOTS / language / scene / name
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        snapshot.parent.mkdir(parents=True, exist_ok=True)
        snapshot.write_bytes(text.encode())
    assert text == snapshot.read_bytes().decode()
