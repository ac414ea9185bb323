"""The Action: from the runner's environment to an exit status."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.github.branch import on_drift, on_push
from evalbot.github.follow_up import on_workflow_run
from evalbot.github.job import Job, config_of, read_job
from evalbot.github.publish import publish_failure
from evalbot.github.pull_request import on_merge_group, on_pull_request
from evalbot.github.runner import Conclusion, set_outputs
from evalbot.messages import say, speak
from evalbot.suite.language import language_in


@contextmanager
def handing_back(*folders: Path) -> Iterator[None]:
    """On the way out, give each folder's owner what root (evalbot, or the bot) made in it."""
    since = time.time() - 2  # some file systems round their dates
    try:
        yield
    finally:
        if os.geteuid() == 0:
            for folder in filter(Path.is_dir, folders):
                _hand_back(folder, since)


def _hand_back(folder: Path, since: float) -> None:
    owner = folder.stat()
    if owner.st_uid == 0:
        return
    for parent, subfolders, files in os.walk(folder):
        for name in subfolders + files:
            path = Path(parent, name)
            with suppress(OSError):
                found = path.lstat()
                if found.st_uid == 0 and found.st_ctime >= since:
                    os.lchown(path, owner.st_uid, owner.st_gid)


HANDLERS: dict[str, Callable[[Job], Conclusion]] = {
    "push": on_push,
    "pull_request": on_pull_request,
    "pull_request_target": on_pull_request,
    "merge_group": on_merge_group,
    "schedule": on_drift,
    "workflow_dispatch": on_drift,
    "workflow_run": on_workflow_run,
}


def run_action() -> int:
    speak(language_in(config_of(os.environ), os.environ))
    job = read_job(os.environ)
    with handing_back(job.workspace, job.scratch, Path.home()):
        try:
            conclusion = HANDLERS.get(job.event, _unknown_event)(job)
        except Exception as error:
            conclusion, _ = publish_failure(job, error)
    set_outputs(
        {
            "verdict": conclusion.verdict,
            "new-critical": conclusion.new_critical,
            "reading": conclusion.reading,
            "artifact-url": conclusion.artifact_url,
        }
    )
    return conclusion.status


def _unknown_event(job: Job) -> Conclusion:
    cause = say("github.unknown_event", event=job.event)
    raise BadInput(Problem(cause, say("github.known_events", events=", ".join(HANDLERS))))
