"""Where one version of the bot lies, and the environment in which it runs."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from evalbot.git import GitError, Repository

_IN_A_PATH = r"""[^\s:;,'"`|&<>(){}*?$]"""


@dataclass(frozen=True)
class Checkout:
    folder: Path
    """The folder of its configuration."""
    environ: Mapping[str, str] = field(repr=False)
    """The entry point's, whole. A bot gets `bot_environment` of it."""
    main: bool = False
    commit: str | None = None
    working_folder: Path | None = None
    """For a copy: the same folder in the working tree, which alone has what git does not track."""
    knowledge: Mapping[str, str] = field(default_factory=dict, repr=False)
    """As its suite read it, so that nothing expected of the bot ever reaches it."""

    def locate(self, name: str) -> Path:
        """A file that is no part of the version, such as an interpreter or a certificate."""
        path = Path(name).expanduser()
        own = self.folder / path
        return self.working_folder / path if self.working_folder and not own.exists() else own

    def own_environ(self) -> dict[str, str]:
        return {name: self.own_paths(value) for name, value in self.environ.items()}

    def own_paths(self, text: str) -> str:
        """For a copy: what leads to the working tree's tracked files now leads to its own."""
        if not self._roots:
            return text
        roots = "|".join(re.escape(str(root)) for root in self._roots)  # they may hold spaces
        path = rf"(?:{roots}|(?<![\w./~}}])/){_IN_A_PATH}*"
        return re.sub(path, lambda found: self._own_path(found[0], *self._roots), text)

    def _own_path(self, written: str, copy: Path, working: Path) -> str:
        end = "/" * written.endswith("/")
        for path in (Path(os.path.normpath(written)), Path(os.path.realpath(written))):
            if path.is_relative_to(copy):
                # As in `${PWD}/.venv`. Anything else may be built from the pull request's files.
                name = path.relative_to(copy)
                installed = "node_modules" in name.parts or any(
                    os.path.lexists(working / up / "pyvenv.cfg") for up in (name, *name.parents)
                )
                lent = installed and not os.path.lexists(path) and os.path.lexists(working / name)
                return f"{working / name}{end}" if lent else written
            if path.is_relative_to(working):
                name = path.relative_to(working)
                if os.path.lexists(copy / name) or self._is_tracked(working, name):
                    return f"{copy / name}{end}"
        return written

    def _is_tracked(self, root: Path, name: Path) -> bool:
        try:
            return bool(Repository(root, self.environ).git("ls-files", "--", f":(literal){name}"))
        except GitError:
            return False

    @cached_property
    def _roots(self) -> tuple[Path, ...]:
        """Of the copy, then of the working tree."""
        if not self.working_folder:
            return ()
        repository = Repository.around(self.working_folder, self.environ)
        working = repository.root if repository else self.working_folder
        depth = len(self.working_folder.resolve().relative_to(working.resolve()).parts)
        return (self.folder, *self.folder.parents)[depth], working
