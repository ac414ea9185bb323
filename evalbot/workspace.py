"""A job on a person's own machine: which cases, against which commit, and into which folder."""

import datetime
import fcntl
import logging
import os
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from zipfile import is_zipfile

from evalbot.archive.index import files_at
from evalbot.archive.shards import parse_shard
from evalbot.archive.store import (
    BASE,
    BASE_JOURNAL,
    JOURNAL,
    RESULT,
    Journal,
    read_base,
    read_journal,
    read_result,
    write_atomically,
)
from evalbot.errors import BadInput, CannotEvaluate, EvalbotError, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.git import Repository
from evalbot.messages import os_reason, say
from evalbot.pipeline import PriorResults
from evalbot.report.comment import ReportContext
from evalbot.report.folder import COMPARISON, FILES, result_files, review_files, write_folder
from evalbot.report.view import Subject
from evalbot.result import Acceptance, Origin, Result, Selection
from evalbot.suite.load import load_config
from evalbot.suite.suite import Suite
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version, read_base_version

RESULTS = Path(".evalbot", "results")

_log = logging.getLogger(__name__)


def select(
    suite: Suite, cases: Collection[str], tags: Collection[str], shard: str | None = None
) -> Selection | None:
    problems = [
        *_unknown("workspace.no_id", cases, {case.id for case in suite.cases}),
        *_unknown("workspace.no_tag", tags, {tag for case in suite.cases for tag in case.tags}),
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
        raise BadInput(Problem(say("workspace.no_git"), say("workspace.no_git_fix"), str(config)))
    commit = repository.commit(ref)
    if commit is None:
        fix = say("workspace.no_commit_fix", option="--base")
        raise BadInput(Problem(say("workspace.no_commit", ref=ref), fix))
    if repository.is_behind(commit):
        _log.warning(say("workspace.behind", ref=ref))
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
        cause = say("workspace.unwritable", reason=os_reason(error))
        where = str(out or beside / RESULTS)
        raise BadInput(Problem(cause, say("workspace.other_folder"), where)) from None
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
            say("workspace.unwritten", folder=folder, reason=os_reason(error))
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
        _log.warning(say("workspace.nothing_to_resume", folder=folder))
    return prior


def reopen(path: Path) -> Subject:
    """A stored result, with main's side if it came from a comparison."""
    head, base = read_result(path), read_base(path)
    # A comparison with no baseline has no `base.json`, and neither has a result copied out alone.
    folder = path.parent if path.name == RESULT else path
    holds_files = head.verdict is not None and (folder.is_dir() or is_zipfile(folder))
    compared = base or (holds_files and files_at(folder, [COMPARISON]))
    return regrade(head, base) if compared else RunSummary.of(head)


def local_results(config: Path) -> Iterator[tuple[Path, Result]]:
    """This suite's results under `.evalbot/results`, newest first, each read when it is reached."""
    return _local(config, RESULT, read_result)


def local_bases(config: Path) -> Iterator[tuple[Path, Result]]:
    """Main's side of those that came from a comparison."""
    return _local(config, BASE, read_base)


def suggestion(name: str, known: Collection[str], otherwise: str) -> str:
    close = get_close_matches(name, sorted(known), n=1)
    return say("common.did_you_mean", name=close[0]) if close else otherwise


def _local(
    config: Path, member: str, read: Callable[[Path], Result | None]
) -> Iterator[tuple[Path, Result]]:
    settings = None
    with suppress(EvalbotError):  # results can be looked at while the configuration is broken
        settings = load_config(config)
    for folder in sorted(
        (file.parent for file in (config.parent / RESULTS).glob(f"*/{member}")), reverse=True
    ):
        try:
            result = read(folder)
        except BadInput as error:
            _log.warning(say("workspace.left_out", why=error))
            continue
        if result and (settings is None or settings.name == result.suite.config.name):
            yield folder, result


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
    fix = say("workspace.other_folder")
    if taken := next((name for name in (*FILES, JOURNAL) if (folder / name).is_dir()), None):
        raise BadInput(Problem(say("workspace.folder_in_the_way"), fix, str(folder / taken)))
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BadInput(Problem(say("workspace.taken"), fix, str(folder))) from None
    except OSError:
        pass  # some network file systems have no locks


def _unknown(key: str, asked: Collection[str], known: set[str]) -> Iterator[Problem]:
    for name in asked:
        if name not in known:
            yield Problem(say(key, name=name), suggestion(name, known, say("workspace.spelling")))


def check_ids(ids: Collection[str], *suites: Suite) -> None:
    cases = [case for suite in suites for case in suite.cases]
    held_out = {case.id for case in cases if case.holdout}  # never suggested
    others = [each for each in ids if each not in held_out]
    if problems := list(_unknown("workspace.no_id", others, {c.id for c in cases} - held_out)):
        raise BadInput(*problems)


def accepting(judged: ComparedRuns, ids: Collection[str]) -> ComparedRuns:
    """What the label does on a pull request, for the errors of some cases and for this run."""
    blocking = judged.comparison.blocking_keys_by_case
    if not (keys := tuple(key for case_id in ids for key in blocking.get(case_id, ()))):
        return judged
    context = judged.head.circumstances
    acceptances = *context.acceptances, Acceptance(by="--accept", date=judged.head.date, keys=keys)
    accepted = context.model_copy(update={"acceptances": acceptances})
    return regrade(judged.head.with_context(accepted), judged.base)
