"""The demo shop as a git repository, with a well-meant edit on a branch."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evalbot.git import Repository
from evalbot.messages import Language
from evalbot.resources import BUNDLED

PROMPT = "demo/prompts/system.md"
BEFORE = 'On "change my address" or "update my address", call `update_customer`'
AFTER = 'On "change my address", "update my address" or "moved", call `update_customer`'


def build_shop(folder: Path, language: Language) -> Path:
    """Returns the configuration. `main` holds the shop, and the checked-out branch the edit."""
    for part in ("demo", "cases"):
        shutil.copytree(
            BUNDLED / part,
            folder / part,
            ignore=shutil.ignore_patterns("__pycache__"),
            copy_function=shutil.copyfile,  # an installed copy may be read-only
        )
    config, repository = folder / "evalbot.yml", Repository(folder.resolve())
    _copy_edited("evalbot.yml", folder, "language: en", f"language: {language}")
    (folder / ".gitignore").write_text("__pycache__/\n")
    repository.git("init", "--template=")
    repository.git("checkout", "-b", "main")
    repository.git("add", "--all")
    repository.git("commit", "-m", "Open the shop")
    repository.git("checkout", "-b", "understand-moved")
    _copy_edited(PROMPT, folder, BEFORE, AFTER)
    repository.git("commit", "--all", "-m", "Help customers who say that they have moved")
    return config


def _copy_edited(name: str, folder: Path, old: str, new: str) -> None:
    text = (BUNDLED / name).read_text(encoding="utf-8")
    (folder / name).write_text(text.replace(old, new), encoding="utf-8")


@contextmanager
def own_environment(scratch: Path) -> Iterator[None]:
    """Git with none of the user's identity, hooks or signing, and this Python for the bot.

    Under a git hook, `GIT_DIR` would even send the demo's commits to the user's repository.
    """
    saved = dict(os.environ)
    for name in saved:
        if name.startswith("GIT_") and name != "GIT_EXEC_PATH":
            del os.environ[name]
    for role in ("AUTHOR", "COMMITTER"):
        os.environ[f"GIT_{role}_NAME"] = "evalbot demo"
        os.environ[f"GIT_{role}_EMAIL"] = "demo@example.com"
    os.environ["GIT_CONFIG_NOSYSTEM"] = "1"
    os.environ["HOME"] = os.environ["XDG_CONFIG_HOME"] = str(scratch)
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(saved)
