"""The follow-up: post the comment that a fork's or Dependabot's run had no right to post.

This job holds a token that writes, and the artifact was made by a stranger's code. So none of it
is run or posted as it is: its traces are graded again, and the comment is rendered afresh.
It may have no checkout, so it speaks the language of the result, or else that of the comment.
"""

import re
from contextlib import suppress

from evalbot.console import print_report
from evalbot.errors import BadInput, EvalbotError, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.github.api import Artifact, PullRequest, Run
from evalbot.github.artifacts import fetch, with_dated_names
from evalbot.github.comment import StickyComment, read_accept_label, sticky_comments
from evalbot.github.job import Job
from evalbot.github.publish import Published, conclusion_of, title
from evalbot.github.pull_request import with_notes
from evalbot.github.runner import Conclusion, warn
from evalbot.messages import say, speak
from evalbot.report.comment import ReportContext
from evalbot.report.document import Link, Paragraph
from evalbot.report.markdown import markdown
from evalbot.result import Result, note
from evalbot.suite.load import load_suite

MOST_SUITES = 10


def on_workflow_run(job: Job) -> Conclusion:
    """Its own status says nothing of the bot: the check is that of the run that it follows."""
    run = job.payload.workflow_run
    if run is None:
        raise BadInput(Problem(say("github.event_without_run")))
    pulls = _pull_requests(job, run)
    posted = [each for pull in pulls for each in _follow(job, run, pull)]
    idle = Conclusion(status=0, verdict="incomplete", reading=say("github.nothing_to_post"))
    conclusion = next(iter(posted), idle)
    print_report(conclusion.reading)
    return conclusion.model_copy(update={"status": 0})


def _pull_requests(job: Job, run: Run) -> list[PullRequest]:
    """The event names none for a fork, and what the artifact says is not to be believed."""
    if run.event != "pull_request":
        return []
    source = run.head_sha, run.head_repository
    return [
        each for each in job.api.open_pull_requests() if (each.head.sha, each.head.repo) == source
    ]


def _follow(job: Job, run: Run, pull: PullRequest) -> list[Conclusion]:
    newest: dict[str | None, Artifact] = {}
    for name, artifact in with_dated_names(job.api.artifacts_of(run.id)):
        if name.occasion == f"pr{pull.number}" and len(newest) < MOST_SUITES:
            newest.setdefault(name.suite, artifact)
    posted = []
    for suite, artifact in newest.items():
        sticky = StickyComment(job, pull, suite, config=None)
        speak(sticky.memory.language or say.language)
        if sticky.memory.head == pull.head.sha and (sticky.memory.artifact or 0) >= artifact.id:
            continue  # the run posted it itself, or a later one did
        try:
            posted.append(_post(job, run, sticky, artifact))
        except Exception as error:  # no artifact may keep a stale comment in place
            warn(say("github.artifact_not_posted", name=artifact.name, why=error))
    for sticky in sticky_comments(job, pull):
        if sticky.memory.head != pull.head.sha:
            _mark_stale(job, run, sticky)
    return posted


def _post(job: Job, run: Run, sticky: StickyComment, artifact: Artifact) -> Conclusion:
    pull = sticky.pull
    head, base = fetch(job, artifact)
    speak(head.suite.config.language)
    if (head.pull_request, head.commit, head.selection) != (pull.number, pull.head.sha, None):
        raise BadInput(Problem(say("github.other_result")))
    accept_label = read_accept_label(job, sticky)
    review = regrade(
        accept_label.applied_to(_with_sane_notes(head)),
        base and _with_own_template(job, sticky, base),
    )
    origin = [note("github.from_fork")] if pull.is_fork else []
    review = with_notes(review, [*accept_label.remarks(review), *origin])
    url = job.artifact_url(artifact.id, run.id)
    report_context = ReportContext("pull_request", pull.base.ref, job.config_path, url)
    published = Published(conclusion_of(review, url), report_context, artifact.id)
    sticky.write_review(review, published, accept_label, (run.id, run.run_attempt or 1))
    return published.conclusion


def _with_sane_notes(result: Result) -> Result:
    """A note's key names a file of messages."""
    notes = [each for each in result.circumstances.notes if re.fullmatch(r"\w+\.\w+", each.key)]
    context = result.circumstances.model_copy(update={"notes": tuple(notes)})
    return result.with_context(context)


def _with_own_template(job: Job, sticky: StickyComment, base: Result) -> Result:
    """The default branch's, where this job checked it out: the artifact's could say anything."""
    template = None
    if sticky.suite == job.suite:
        with suppress(EvalbotError, OSError):
            template = load_suite(job.config, cases_required=False, check_sources=False).template
    return base.model_copy(update={"suite": base.suite.model_copy(update={"template": template})})


def _mark_stale(job: Job, run: Run, sticky: StickyComment) -> None:
    """The run left no result: it touched no watched file, or it failed."""
    speak(sticky.memory.language or say.language)
    sentence = say("github.no_result", commit=run.head_sha[:7])
    link = Link(say("github.see_job"), job.run_url(run.id))
    heading = title(sticky.suite, "ℹ️", "github.title_no_result")
    sticky.write_notice(markdown([heading, Paragraph([sentence, " ", link])]), None)
