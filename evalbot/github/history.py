"""The history branch, as the Action uses it. Its failures are warnings: the verdict stands."""

import os
from contextlib import AbstractContextManager

from evalbot.archive.branch import HistoryBranch, open_branch
from evalbot.archive.entry import entry_of
from evalbot.archive.store import RESULT, parse_result, result_bytes
from evalbot.errors import BadInput, EvalbotError
from evalbot.github.artifacts import DatedName
from evalbot.github.checkout import credentials, remote_url
from evalbot.github.job import Job
from evalbot.github.runner import warn
from evalbot.report.history import branch_pages
from evalbot.result import Result

LARGEST_FILE = 95 * 2**20
"""GitHub refuses a push that holds a file of 100 MiB."""
_MOST_TRIED = 5
_AUTHOR = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (
        ("NAME", "github-actions[bot]"),
        ("EMAIL", "41898282+github-actions[bot]@users.noreply.github.com"),
    )
}


def keep(job: Job, result: Result, occasion: str) -> None:
    """Add a run of the default branch, if the configuration names a history branch."""
    settings = result.suite.config.archive
    if not settings.branch:
        return
    name = DatedName(job.suite, result.date.date(), occasion, result.commit or "", job.attempt)
    entry = entry_of(result, str(name), f"{job.run_id}/{job.attempt}")
    files = {RESULT: result_bytes(result)} if settings.traces else {}
    if any(len(data) > LARGEST_FILE for data in files.values()):
        warn("This result is too large for git, so the history branch gets its figures alone.")
        files = {}
    try:
        with _opened(job, settings.branch) as branch:
            branch.append(entry, files, branch_pages)
    except BadInput as error:
        warn(f"The result was not added to the history. {error}")
    except (EvalbotError, OSError) as error:
        warn(f"The result was not added to the history, which needs `contents: write`. {error}")


def kept_baseline(job: Job, branch: str, fingerprint: str | None) -> Result | None:
    """Main's newest result of that fingerprint, or of any. Never a drift run's."""
    try:
        with _opened(job, branch) as history:
            return _baseline(history, fingerprint)
    except (EvalbotError, OSError) as error:
        warn(f"The history branch could not be read. {error}")
        return None


def _baseline(history: HistoryBranch, fingerprint: str | None) -> Result | None:
    pushes = [each for each in history.entries() if each.kind == "push" and not each.partial]
    usable = [
        each for each in pushes if each.critical.of and fingerprint in (None, each.fingerprint)
    ]
    for entry in sorted(usable, key=lambda each: each.date, reverse=True)[:_MOST_TRIED]:
        if data := history.files(entry, [RESULT]).get(RESULT):
            try:
                result = parse_result(data, entry.name)
            except BadInput as error:
                warn(f"A result of the history branch was passed over. {error}")
                continue
            if result.fingerprint == entry.fingerprint and not (result.stopped or result.selection):
                return result
    return None


def _opened(job: Job, branch: str) -> AbstractContextManager[HistoryBranch]:
    environ = {**os.environ, **credentials(job.server_url, job.token), **_AUTHOR}
    return open_branch(remote_url(job), branch, job.suite, environ)
