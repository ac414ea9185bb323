"""A job on a person's own machine: which cases, against which commit, and into which folder."""

import datetime
import fcntl
import logging
import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from zipfile import is_zipfile

from evalbot.archive.index import files_at
from evalbot.archive.shards import parse_shard
from evalbot.archive.store import (
    BASE_JOURNAL,
    JOURNAL,
    RESULT,
    Journal,
    read_base,
    read_journal,
    read_result,
    write_atomically,
)
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.git import Repository
from evalbot.pipeline import PriorResults
from evalbot.report.comment import ReportContext
from evalbot.report.folder import COMPARISON, FILES, result_files, review_files, write_folder
from evalbot.report.view import Subject
from evalbot.result import Origin, Selection
from evalbot.suite.suite import Suite
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version, read_base_version

RESULTS = Path(".evalbot", "results")

_log = logging.getLogger(__name__)


def select(
    suite: Suite, cases: Collection[str], tags: Collection[str], shard: str | None = None
) -> Selection | None:
    problems = [
        *_unknown("id", cases, {case.id for case in suite.cases}),
        *_unknown("tag", tags, {tag for case in suite.cases for tag in case.tags}),
    ]
    if problems:
        raise BadInput(*problems)
    part = parse_shard(shard, suite.config) if shard else None
    chosen = Selection(cases=tuple(cases), tags=tuple(tags), shard=part)
    return chosen if cases or tags or part else None


@contextmanager
def against(version: Version, config: Path, ref: str) -> Iterator[tuple[Version, Version]]:
    """The version, and that of a commit, whose files last as long as the context."""
    repository = Repository.around(version.folder, version.environ)
    if repository is None:
        fix = "Run `git init` and commit, or use `evalbot run` and `evalbot compare`."
        raise BadInput(Problem("This folder is not in a git repository.", fix, str(config)))
    commit = repository.commit(ref)
    if commit is None:
        fix = "Give `--base` a branch or a commit that exists here; it may need a `git fetch`."
        raise BadInput(Problem(f"Git knows no commit `{ref}`.", fix))
    if repository.is_behind(commit):
        _log.warning(
            f"This branch lacks commits of `{ref}`, so it seems to undo them. Merge `{ref}` first."
        )
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        exported = Path(scratch, repository.root.name or "main")
        repository.export(commit, exported)
        origin = Origin(commit=commit, branch=None if commit.startswith(ref) else ref)
        yield read_base_version(version, config, repository.root, exported, origin)


def own_folder(beside: Path) -> Path:
    """`.evalbot/`, made so that git ignores it."""
    folder = beside / RESULTS.parent
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / ".gitignore", b"*\n")
    return folder


@contextmanager
def result_folder(out: Path | None, beside: Path) -> Iterator[Path]:
    """A folder that can be written, and that no other run is writing. By default, a new one."""
    try:
        folder = out or _new_folder(own_folder(beside) / RESULTS.name)
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        cause = f"The results cannot be written here: {error.strerror}."
        where = str(out or beside / RESULTS)
        raise BadInput(Problem(cause, "Give `--out` another folder.", where)) from None
    try:
        _claim(folder, lock)
        yield folder
    finally:
        os.close(lock)
        if not out:
            with suppress(OSError):
                folder.rmdir()  # only if nothing was written


def save(subject: Subject, context: ReportContext, folder: Path) -> None:
    """The journal is kept until the result is safe."""
    files = (
        result_files(subject) if isinstance(subject, RunSummary) else review_files(subject, context)
    )
    try:
        write_folder(folder, files)
    except OSError as error:
        raise CannotEvaluate(
            f"{folder}: the results could not be written: {error.strerror}."
        ) from None
    Journal(folder).discard()


def resume(out: Path | None, version: Version, beside: Path) -> PriorResults:
    """What a finished or a killed run left in `out`, or else in the latest folder."""
    folders = (beside / RESULTS).glob("*")
    used = (each for each in folders if (each / RESULT).exists() or (each / JOURNAL).exists())
    folder = out or max(used, default=beside / RESULTS)
    head, base = [read_journal(folder / JOURNAL)], [read_journal(folder / BASE_JOURNAL)]
    if (folder / RESULT).exists():
        head, base = [*head, read_result(folder)], [*base, read_base(folder)]
    prior = PriorResults(head=list(filter(None, head)), base=list(filter(None, base)))
    if all(each.fingerprint != version.fingerprint for each in prior.head):
        _log.warning(f"{folder} holds no answer of this version of the bot, so everything runs.")
    return prior


def reopen(path: Path) -> Subject:
    """A stored result, with main's side if it came from a comparison."""
    head, base = read_result(path), read_base(path)
    # A comparison with no baseline has no `base.json`, and neither has a result copied out alone.
    folder = path.parent if path.name == RESULT else path
    holds_files = head.verdict is not None and (folder.is_dir() or is_zipfile(folder))
    compared = base or (holds_files and files_at(folder, [COMPARISON]))
    return regrade(head, base) if compared else RunSummary.of(head)


def _new_folder(results: Path) -> Path:
    """Whoever makes a folder owns it, even if two runs start in the same second."""
    results.mkdir(exist_ok=True)
    name = f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d_%H%M%S}"
    for index in count():
        folder = results / (f"{name}_{index:03}" if index else name)
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _claim(folder: Path, lock: int) -> None:
    fix = "Give `--out` another folder."
    if taken := next((name for name in (*FILES, JOURNAL) if (folder / name).is_dir()), None):
        raise BadInput(Problem("A folder stands where a result must go.", fix, str(folder / taken)))
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BadInput(Problem("Another run is writing here.", fix, str(folder))) from None
    except OSError:
        pass  # some network file systems have no locks


def _unknown(what: str, asked: Collection[str], known: set[str]) -> Iterator[Problem]:
    for name in asked:
        if name not in known:
            close = get_close_matches(name, sorted(known), n=1)
            fix = f"Did you mean `{close[0]}`?" if close else "Check the spelling."
            yield Problem(f"No case has the {what} `{name}`.", fix)
