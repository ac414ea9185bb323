"""A git branch that keeps results for good. It only grows, and is never pushed by force.

.evalbot-history                         marks the branch as evalbot's
[suite/]index.jsonl                      one `Entry` for each run
[suite/]results/2026/NAME/result.json
[suite/]README.md, trend.svg             drawn again at each run
"""

import logging
import os
import random
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from evalbot.archive.entry import Entry
from evalbot.archive.index import StoredRun, known
from evalbot.errors import BadInput, Problem
from evalbot.git import GitError, Repository
from evalbot.messages import say
from evalbot.values import digest

_log = logging.getLogger(__name__)

MARK = ".evalbot-history"
INDEX = "index.jsonl"
ATTEMPTS = 12

Pages = Callable[[Sequence[Entry], Collection[str]], Mapping[str, bytes]]
"""The front pages, from every entry and the folders that hold a result."""


def folder_of(entry: Entry) -> str:
    return f"results/{entry.date.year}/{entry.name}"


@contextmanager
def open_branch(
    url: str, name: str, suite: str | None, environ: Mapping[str, str]
) -> Iterator["HistoryBranch"]:
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        yield HistoryBranch(Repository(Path(scratch), environ), url, name, suite)


class HistoryBranch:
    """Seen through a scratch repository that fetches a file only when it is read."""

    def __init__(self, scratch: Repository, url: str, name: str, suite: str | None) -> None:
        self._root, self._name, self._ref = scratch.root, name, f"refs/heads/{name}"
        self._prefix = f"{suite.lstrip('.')}/" if suite else ""
        self._tip: str | None = None
        self._paths: set[str] = set()
        some_commit = scratch.git("ls-remote", "--heads", "--", url).partition("\t")[0]
        scratch.init("--bare", "--template=", like=some_commit)
        self._git = partial(scratch.git, env={"GIT_DIR": str(scratch.root)})
        self._git("remote", "add", "--", "origin", url)
        self._refresh()

    def entries(self) -> list[Entry]:
        """Oldest first. A line leaves out the cases, or their titles, that it would repeat."""
        entries: list[Entry] = []
        titles = None
        for number, line in enumerate((self._read(INDEX) or b"").splitlines(), 1):
            try:
                entry = Entry.model_validate_json(line)
            except ValidationError:
                _log.warning(say("archive.damaged_line", n=number, file=INDEX, branch=self._name))
                continue
            titles = titles if entry.titles is None else entry.titles
            entries.append(entry.model_copy(update={"titles": titles}))
        cases = {each.annotations: each.cases for each in entries if each.cases}
        return [e.model_copy(update={"cases": cases.get(e.annotations, {})}) for e in entries]

    def runs(self) -> list[StoredRun]:
        return [known(each, "branch", partial(self.files, each)) for each in self.entries()]

    def files(self, entry: Entry, names: Collection[str]) -> dict[str, bytes]:
        found = {name: self._read(f"{folder_of(entry)}/{name}") for name in names}
        return {name: data for name, data in found.items() if data is not None}

    def append(self, entry: Entry, files: Mapping[str, bytes], pages: Pages) -> None:
        """Whoever loses a race builds again on the winner's commit."""
        refused = 0
        for attempt in range(1, ATTEMPTS + 1):
            entries = self.entries()
            if any((each.job, each.date) == (entry.job, entry.date) for each in entries):
                return  # the push that seemed to fail had gone through
            commit = self._commit(entry, self._additions(entries, entry, files, pages))
            try:
                self._git("push", "--quiet", "--no-thin", "origin", f"{commit}:{self._ref}")
                return
            except GitError:
                before = self._tip
                time.sleep(random.uniform(0, 0.2 * attempt))
                self._refresh()
                refused += self._tip == before
                if refused > 1 or attempt == ATTEMPTS:
                    raise

    def _additions(
        self, entries: list[Entry], entry: Entry, files: Mapping[str, bytes], pages: Pages
    ) -> dict[str, bytes]:
        if any(each.name == entry.name for each in entries):
            entry = entry.model_copy(update={"name": f"{entry.name}-x{digest(entry.job)[:6]}"})
        repeated = set()
        if any(each.cases and each.annotations == entry.annotations for each in entries):
            repeated.add("cases")
        if (entry.titles or None) == ((entries and entries[-1].titles) or None):
            repeated.add("titles")
        line = entry.model_dump_json(exclude=repeated, exclude_defaults=True)
        added = {f"{folder_of(entry)}/{name}": data for name, data in files.items()}
        paths = [*added, *(path.removeprefix(self._prefix) for path in self._paths)]
        added[INDEX] = (self._read(INDEX) or b"") + f"{line}\n".encode()
        added |= pages([*entries, entry], {path.rpartition("/")[0] for path in paths})
        mark = b"evalbot keeps its results on this branch.\n"
        return {self._prefix + path: data for path, data in added.items()} | {MARK: mark}

    def _commit(self, entry: Entry, files: Mapping[str, bytes]) -> str:
        self._git("read-tree", self._tip or "--empty")
        draft = self._root / "draft"
        for path, data in files.items():
            draft.write_bytes(data)
            blob = self._git("hash-object", "-w", "--no-filters", str(draft))
            self._git("update-index", "--add", "--cacheinfo", "100644", blob, path)
        tree = self._git("write-tree", "--missing-ok")
        parents = ["-p", self._tip] if self._tip else []
        message = f"{say('archive.keep', name=entry.name)}\n\n[skip ci]"
        return self._git("commit-tree", "--no-gpg-sign", *parents, "-m", message, tree)

    def _refresh(self) -> None:
        if self._ref not in self._git("ls-remote", "origin", self._ref).split():
            self._tip, self._paths = None, set()
            return
        shallow = "--depth=1", "--filter=blob:none", "--no-tags", "--no-auto-gc"
        self._git("fetch", "--quiet", *shallow, "origin", self._ref)
        self._tip = self._git("rev-parse", "FETCH_HEAD")
        self._paths = set(self._git("ls-tree", "-rz", "--name-only", self._tip).split("\0"))
        if MARK not in self._paths:
            cause = say("archive.foreign_branch", branch=self._name)
            raise BadInput(Problem(cause, say("archive.foreign_branch_fix")))

    def _read(self, path: str) -> bytes | None:
        if self._prefix + path not in self._paths:
            return None
        return os.fsencode(
            self._git("cat-file", "blob", f"{self._tip}:{self._prefix}{path}") + "\n"
        )
