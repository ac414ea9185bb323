"""Paths as people write them."""

import pytest

from evalbot.formats.globs import find_files, matches
from tests.support.project import Project

FILES = [
    "../up/u.md",
    ".github/w.yml",
    "[id].md",
    "a.md",
    "kb/.h.md",
    "kb/a.md",
    "kb/x/b.txt",
    "kb2/c.md",
]
KB = ["kb/.h.md", "kb/a.md", "kb/x/b.txt"]


@pytest.mark.parametrize(
    ("patterns", "found"),
    [
        *(([each], KB) for each in ("kb", "kb/", "./kb/**", "kb\\**", "kb/*")),
        (["."], FILES[1:]),
        (["*.md"], ["[id].md", "a.md"]),
        (["[id].md"], ["[id].md"]),
        (["**/*.{txt,yml}"], [".github/w.yml", "kb/x/b.txt"]),
        (["../up/*.md", "gone", "x" * 300], ["../up/u.md"]),
        (["!**/*.txt", "kb"], KB[:2]),
    ],
)
def test_finding_and_matching_agree(tmp_path, patterns, found):
    skipped = [".git/config", "kb/__pycache__/a.pyc", "node_modules/a.md"]
    project = Project(tmp_path / "bot", dict.fromkeys(FILES + skipped, ""))
    assert find_files(project.folder, patterns) == found
    assert [name for name in FILES if matches(name, patterns)] == found


def test_links_are_followed_but_not_in_circles(tmp_path):
    Project(tmp_path, {"kb/a.md": "", "real/b.md": ""})
    for name, target in {"more": "../real", "up": "..", "self": "self", "gone": "x"}.items():
        (tmp_path / "kb" / name).symlink_to(target)
    assert find_files(tmp_path, [str(tmp_path / "kb")]) == ["kb/a.md", "kb/more/b.md"]
