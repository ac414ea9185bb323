"""The Action: from the runner's environment to an exit status."""

import os
from collections.abc import Callable
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.github.job import Job, read_job
from evalbot.github.memory import Conclusion
from evalbot.github.on_drift import on_drift
from evalbot.github.on_merge_group import on_merge_group
from evalbot.github.on_pull_request import on_pull_request
from evalbot.github.on_push import on_push
from evalbot.github.on_workflow_run import on_workflow_run
from evalbot.github.ownership import handing_back
from evalbot.github.publish import publish_failure
from evalbot.github.runner import set_outputs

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
    cause = f"evalbot has nothing to do on the event `{job.event}`."
    raise BadInput(Problem(cause, f"It knows {', '.join(HANDLERS)}."))
