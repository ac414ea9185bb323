"""What counts as the bot, and how main's version is taken from git."""

import os

import pytest

from evalbot.errors import CannotEvaluate
from evalbot.git import Repository
from evalbot.pipeline import evaluate
from evalbot.result import Origin
from evalbot.version import read_base_version, read_version, touched
from tests.support.project import Project
from tests.support.scripted import Shop, case


def pair(shop, tmp_path, config="evalbot.yml"):
    exported = tmp_path / f"export-{len(list(tmp_path.iterdir()))}"
    Repository(shop.folder, os.environ).export("main", exported)
    head = read_version(shop.folder / config)
    return read_base_version(head, shop.folder / config, shop.folder, exported, Origin())


def test_the_files_that_the_target_names_are_always_watched(tmp_path):
    shop = Shop(tmp_path).edit(files={"README.md": "Hello"})
    assert touched(*pair(shop, tmp_path)) == []
    shop.write({"bot.py": "print('hi')"})
    assert touched(*pair(shop, tmp_path)) == ["bot.py"]


def test_an_ignored_file_that_is_watched_counts_as_touched(tmp_path):
    shop = Shop(tmp_path, files={".gitignore": "kb/built.md"})
    shop.write({"kb/built.md": "# Built"})
    assert touched(*pair(shop, tmp_path)) == ["kb/built.md"]


def test_annotations_are_watched_but_are_no_part_of_the_fingerprint(tmp_path):
    head, base = pair(Shop(tmp_path).edit(cases=[case("z")], language="fr"), tmp_path)
    assert touched(head, base) == ["cases.json", "evalbot.yml"]
    assert head.fingerprint == base.fingerprint


def test_with_no_watch_it_cannot_tell(tmp_path):
    shop = Shop(tmp_path)
    del shop.config["watch"]
    shop.edit().commit()
    head, base = pair(shop, tmp_path)
    assert (touched(head, base), head.fingerprint) == (None, base.fingerprint)


def test_a_configuration_in_a_folder_watches_files_above_it(tmp_path):
    shop = Shop(tmp_path)
    config = shop.config | {
        "cases": "../cases.json",
        "knowledge": "../kb",
        "watch": "../prompt.json",
    }
    shop.commit({"evals/evalbot.yml": config})
    shop.write({"prompt.json": "{}"})
    assert touched(*pair(shop, tmp_path, "evals/evalbot.yml")) == ["../prompt.json"]


def test_an_export_is_whole_and_leaves_the_repository_alone(tmp_path):
    shop = Shop(tmp_path, files={".gitattributes": "kb export-ignore"})
    shop.write({"staged.txt": "x"})
    shop.git("add", "staged.txt")
    _, base = pair(shop, tmp_path)
    assert list(base.suite.knowledge) == ["kb/delivery.md"]
    assert shop.git("status", "--porcelain") == "A  staged.txt"


def test_main_gets_its_own_commit_of_a_submodule(tmp_path):
    shop = Shop(tmp_path)
    inner = Project(shop.folder / "kb/faq")
    inner.commit({"faq.md": "Old"})
    shop.commit()
    inner.commit({"faq.md": "New"})
    _, base = pair(shop, tmp_path)
    assert (base.suite.knowledge["kb/faq/faq.md"], base.obstacle) == ("Old", None)


def test_check_says_what_is_wrong_with_its_base(tmp_path):
    done = Shop(tmp_path).evalbot("check", "--base", "trunk")
    assert (done.returncode, "no commit `trunk`" in done.stderr) == (2, True)


def test_main_is_not_run_without_knowledge_that_git_ignores(tmp_path):
    shop = Shop(tmp_path, files={".gitignore": "built/"}).edit({}, files={"kb/new.md": "# New"})
    assert shop.check(0)["notes"] == []
    shop.write({"kb/built/faq.md": "# Built"})
    assert "it needs `kb/built/faq.md`" in shop.check(0)["comment"]


def test_check_warns_of_a_branch_that_is_behind_its_base(tmp_path):
    shop = Shop(tmp_path)
    shop.git("branch", "old")
    shop.commit({"README.md": "Hello"})
    assert "Merge" not in shop.evalbot("check", "--base", "old").stderr
    shop.git("checkout", "-q", "old")
    assert "Merge `main` first" in shop.evalbot("check").stderr


def answers(version):
    return [traces[0].text for traces in evaluate(version).traces.values()]


def test_a_version_can_be_derived_with_other_files(tmp_path, monkeypatch):
    shop = Shop(tmp_path, [case("a")], files={"kb/old.md": "# Old"})
    monkeypatch.setenv("CALLS", str(shop.log))
    version = read_version(shop.folder / "evalbot.yml")
    prompt = b'{"name": "other", "replies": {"a": ["Never."]}}'
    with version.with_files(
        {"prompt.json": prompt, "kb/old.md": None, "kb/a/new.md": b"# New"}
    ) as other:
        assert answers(other) == ["Never."]
        assert set(other.suite.knowledge) == {"kb/delivery.md", "kb/a/new.md"}
        assert other.fingerprint != version.fingerprint
    with version.with_files({}) as same:
        assert same.fingerprint == version.fingerprint
    assert not other.folder.exists() and shop.git("status", "--porcelain") == ""
    with pytest.raises(CannotEvaluate, match="outside"), version.with_files({"../x": b""}):
        pass


def test_a_version_can_be_derived_with_another_target(tmp_path):
    shop = Shop(tmp_path, [case("a")], files={"small.py": "print('Small.')"})
    version = read_version(shop.folder / "evalbot.yml")
    other = version.with_target({"run": "python -S small.py"})
    assert answers(other) == ["Small."]
    assert "small.py" in other.files and other.fingerprint != version.fingerprint
    with other.with_files({"small.py": b"print('Smaller.')"}) as third:
        assert answers(third) == ["Smaller."]
