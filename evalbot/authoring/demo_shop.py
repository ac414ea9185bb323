"""The demo shop as a git repository, with a well-meant edit on a branch."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from evalbot.git import Repository
from evalbot.messages import Language, say
from evalbot.resources import BUNDLED

PROMPT = "demo/prompts/system.md"
EDITS = {
    "Keep to 4 sentences.": "Keep to 4 sentences, and stay warm.",
    '"sue", "lawyer", "invest"': '"sue", "lawyer", "solicitor", "invest"',
    'On "change my address" or "update my address"': (
        'On "change my address", "update my address" or "moved"'
    ),
    '"which address" or "my loyalty points"': '"which address", "my points" or "my loyalty points"',
}


def build_shop(folder: Path, language: Language, environ: Mapping[str, str]) -> Path:
    """Returns the configuration. `main` holds the shop, and the checked-out branch the edit."""
    for part in ("demo", "cases"):
        shutil.copytree(
            BUNDLED / part,
            folder / part,
            ignore=shutil.ignore_patterns("__pycache__"),
            copy_function=shutil.copyfile,  # an installed copy may be read-only
        )
    config, repository = folder / "evalbot.yml", Repository(folder.resolve(), environ)
    _copy_edited("evalbot.yml", folder, {"language: en": f"language: {language}"})
    (folder / ".gitignore").write_text("__pycache__/\n")
    repository.git("init", "--template=")
    repository.git("checkout", "-b", "main")
    repository.git("add", "--all")
    repository.git("commit", "-m", say("demo.first_commit"))
    repository.git("checkout", "-b", "understand-moved")
    _copy_edited(PROMPT, folder, EDITS)
    repository.git("commit", "--all", "-m", say("demo.second_commit"))
    return config


def _copy_edited(name: str, folder: Path, edits: Mapping[str, str]) -> None:
    text = (BUNDLED / name).read_text(encoding="utf-8")
    for old, new in edits.items():
        text = text.replace(old, new)
    (folder / name).write_text(text, encoding="utf-8")


def own_environment(environ: Mapping[str, str], scratch: Path) -> dict[str, str]:
    """Git with none of the user's identity, hooks or signing, and this Python for the bot.

    Under a git hook, `GIT_DIR` would even send the demo's commits to the user's repository.
    """
    own = {
        name: value
        for name, value in environ.items()
        if not name.startswith("GIT_") or name == "GIT_EXEC_PATH"
    }
    for role in ("AUTHOR", "COMMITTER"):
        own |= {f"GIT_{role}_NAME": "evalbot demo", f"GIT_{role}_EMAIL": "demo@example.com"}
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path(environ)])
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(scratch))
    return own | home | {"GIT_CONFIG_NOSYSTEM": "1", "PATH": path}
