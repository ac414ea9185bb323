"""Stored runs, wherever they are kept, and the choice of some among them."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from evalbot.archive.entry import Entry, RunMetadata, entry_of
from evalbot.archive.store import MAX_BYTES, RESULT, read_result, unzipped
from evalbot.errors import BadInput, Problem
from evalbot.messages import say

_log = logging.getLogger(__name__)

FetchFiles = Callable[[Collection[str]], dict[str, bytes]]
"""Of the files named, those that a run has."""


@dataclass(frozen=True)
class StoredRun:
    label: RunMetadata
    places: tuple[str, ...]
    """`artifact`, `branch` or `folder`."""
    entry: Callable[[], Entry]
    files: FetchFiles


@dataclass(frozen=True)
class RunIndex:
    runs: list[StoredRun]
    """Newest first."""
    main: str | None
    """The branch whose runs are the normal ones."""

    @classmethod
    def of(cls, runs: Iterable[StoredRun], main: str | None = None) -> "RunIndex":
        """Of two copies of a run, the first gives the files and the last gives the figures."""
        distinct: dict[object, StoredRun] = {}
        for run in runs:
            key = run.label.job or id(run)
            if first := distinct.get(key):
                run = replace(run, places=first.places + run.places, files=_either(first, run))
            distinct[key] = run
        newest = sorted(distinct.values(), key=lambda run: run.label.date, reverse=True)
        return cls(newest, main or _likely_main([run.label for run in newest]))

    def is_mains(self, label: RunMetadata) -> bool:
        return label.kind == "push" and label.branch == self.main


@dataclass(frozen=True)
class Query:
    date: str = ""
    """A year, a month or a day: `2026-03`. So are `since` and `until`, which are included."""
    since: str = ""
    until: str = ""
    branch: str | None = None
    pull_request: int | None = None
    commit: str = ""
    name: str | None = None

    def admits(self, label: RunMetadata) -> bool:
        day = f"{label.date:%Y-%m-%d}"
        return (
            day.startswith(self.date)
            and day >= self.since
            and day[: len(self.until)] <= self.until
            and self.branch in (None, label.branch)
            and self.pull_request in (None, label.pull_request)
            and (label.commit or "").startswith(self.commit.lower())
            and self.name in (None, label.name)
        )


def opened(runs: Iterable[StoredRun]) -> Iterator[tuple[StoredRun, Entry]]:
    """One damaged run must not hide the others."""
    for run in runs:
        try:
            yield run, run.entry()
        except BadInput as error:
            _log.warning(say("archive.left_out", why=error))


def in_folder(folder: Path, suite: str | None) -> list[StoredRun]:
    """Result folders and artifact zips at any depth; of several suites, only the one named."""
    found = []
    for path in _results_under(folder):
        try:
            entry = entry_of(read_result(path), path.resolve().name.removesuffix(".zip"))
        except BadInput as error:
            _log.warning(say("archive.left_out", why=error))
        else:
            found.append((entry, path))
    ours = [(entry, path) for entry, path in found if entry.suite == suite]
    return [known(entry, "folder", partial(files_at, path)) for entry, path in ours or found]


def known(entry: Entry, place: str, files: FetchFiles) -> StoredRun:
    return StoredRun(entry, (place,), lambda: entry, files)


def files_at(path: Path, names: Collection[str]) -> dict[str, bytes]:
    if not path.is_dir():
        return unpacked(path, str(path), names)
    return {name: (path / name).read_bytes() for name in names if (path / name).is_file()}


def unpacked(archive: bytes | Path, shown_as: str, names: Collection[str]) -> dict[str, bytes]:
    """Only the files asked for, under the names asked for: a zip never chooses a path."""
    files: dict[str, bytes] = {}
    for name in names:
        if (data := unzipped(archive, name, shown_as)) is not None:
            files[name] = data
        if sum(map(len, files.values())) > MAX_BYTES:
            cause = say("archive.zip_too_large", limit=MAX_BYTES // 2**20)
            raise BadInput(Problem(cause, file=shown_as))
    return files


def _results_under(folder: Path) -> Iterator[Path]:
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = sorted(each for each in subfolders if each not in (".git", "node_modules"))
        if RESULT in files:
            yield Path(parent)
        yield from (Path(parent, name) for name in sorted(files) if name.endswith(".zip"))


def _either(first: StoredRun, second: StoredRun) -> FetchFiles:
    def files(names: Collection[str]) -> dict[str, bytes]:
        try:
            return first.files(names)
        except BadInput as error:
            _log.warning(say("archive.other_copy", why=error))
            return second.files(names)

    return files


def _likely_main(labels: Sequence[RunMetadata]) -> str | None:
    branches = Counter(each.branch for each in labels if each.kind != "review")
    usual = [name for name in ("main", "master") if name in branches]
    return next(iter([*usual, *(name for name, _ in branches.most_common(1))]), None)
