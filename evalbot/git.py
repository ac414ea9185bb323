"""The little that evalbot asks of git."""

import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from evalbot.errors import CannotEvaluate
from evalbot.messages import say


class GitError(CannotEvaluate):
    pass


@dataclass(frozen=True)
class Repository:
    root: Path
    environ: Mapping[str, str] = field(repr=False)

    @classmethod
    def around(cls, path: Path, environ: Mapping[str, str]) -> "Repository | None":
        place = path.resolve()
        roots = (up for up in (place, *place.parents) if (up / ".git").exists())
        return next((cls(root, environ) for root in roots), None)

    def git(self, *args: str, env: Mapping[str, str] | None = None) -> str:
        # In a container, root does not own the checkout, and git would refuse to read it.
        command = ["git", "-c", f"safe.directory={self.root}", *args]
        try:
            done = subprocess.run(
                command,
                cwd=self.root,
                env={**self.environ, "GIT_OPTIONAL_LOCKS": "0", **(env or {})},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
        except FileNotFoundError:
            raise GitError(say("version.no_git")) from None
        if done.returncode:
            why = done.stderr.decode(errors="replace").strip()
            raise GitError(say("version.git_failed", command=args[0], why=why))
        return os.fsdecode(done.stdout).rstrip("\n")

    def init(self, *options: str, like: str) -> None:
        """A new repository that can hold the commit `like`, whose length tells its hash."""
        hashing = "sha256" if len(like) == 64 else "sha1"
        self.git("init", "--quiet", f"--object-format={hashing}", *options)

    def commit(self, ref: str = "HEAD") -> str | None:
        return self._if_any("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def branch(self) -> str | None:
        return self._if_any("symbolic-ref", "--short", "HEAD")

    def title(self, commit: str) -> str | None:
        """Only of the commit that is checked out: a partial clone would fetch any other."""
        last = self._if_any("log", "-1", "--no-show-signature", "--format=%H %s") or ""
        found, _, title = last.partition(" ")
        return title if found == commit else None

    def uncommitted(self) -> list[Path]:
        """What was edited, added or deleted since the last commit. A submodule is one path."""
        listing = self.git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return [self.root / entry[3:] for entry in listing.split("\0")[:-1]]

    def files(self) -> list[str]:
        """Every path that git does not ignore, tracked or not. A submodule is one path."""
        listing = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return listing.split("\0")[:-1]

    def untracked(self, *, only_ignored: bool) -> set[Path]:
        """A folder stands for all that it holds."""
        ignored = ["--ignored", "--exclude-standard"] if only_ignored else []
        listing = self.git("ls-files", "-z", "--others", "--directory", *ignored)
        return {self.root / name for name in listing.split("\0")[:-1]}

    def is_behind(self, commit: str) -> bool:
        """Whether the checked-out branch is known to lack that commit."""
        return self._if_any("merge-base", commit, "HEAD") not in (commit, None)

    def export(self, commit: str, folder: Path, env: Mapping[str, str] | None = None) -> None:
        """Write a commit's files, and nothing into the repository.

        `git archive` would leave out whatever is marked `export-ignore`.
        """
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            aside = {"GIT_INDEX_FILE": f"{scratch}/index", "GIT_WORK_TREE": str(folder.resolve())}
            self.git("read-tree", "--no-sparse-checkout", commit, env=aside)
            self.git("checkout-index", "--all", "--force", env={**aside, **(env or {})})
        for entry in self.git("ls-tree", "-rdz", commit).split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            _, kind, pinned = details.split()
            inner = Repository(self.root / path, self.environ)
            if kind == "commit" and (inner.root / ".git").exists() and inner.commit(pinned):
                inner.export(pinned, folder / path, env)

    def _if_any(self, *args: str) -> str | None:
        try:
            return self.git(*args)
        except GitError:
            return None
