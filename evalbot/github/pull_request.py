"""A pull request, on its page or in the merge queue: judge it against its base."""

import re

from evalbot.console import print_report
from evalbot.errors import BadInput, Problem
from evalbot.github import shards
from evalbot.github.acceptance import LABEL, AcceptLabel, read_accept_label
from evalbot.github.api import GitHubError
from evalbot.github.baselines import Earlier, last_of_commit, last_of_pull_request
from evalbot.github.change import open_change, with_notes
from evalbot.github.checkout import base_commit
from evalbot.github.comment import StickyComment
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.publish import publish_failure, publish_review, publish_skip
from evalbot.github.records import MergeGroup, PullRequest
from evalbot.github.runner import warn, write_summary
from evalbot.report.comment import ReportContext
from evalbot.report.folder import review_files
from evalbot.result import ComparisonContext, Note, Origin
from evalbot.verdict.comparison import ComparedRuns, regrade


def changes_no_code(job: Job, thread: StickyComment) -> bool:
    """Whoever presses "re-run" wants a real run, whatever the event was."""
    payload = job.payload
    retargeted = "base" in payload.changes or thread.memory.base not in ("", thread.pull.base.ref)
    minor = payload.action in ("labeled", "unlabeled", "edited")
    return minor and not retargeted and job.attempt == 1


def repeat(job: Job, thread: StickyComment, consent: AcceptLabel) -> Conclusion | None:
    """What the comment already says, unless our own label is concerned."""
    said, label = thread.conclusion, job.payload.label
    if not (said and thread.found) or consent.acceptance != thread.memory.acceptance:
        return None
    if label and label.name.lower() == LABEL:
        return None
    print_report(said.reading)
    write_summary(thread.found.text)
    return said


def reconsider(job: Job, thread: StickyComment, consent: AcceptLabel) -> ComparedRuns | None:
    """The stored result, under what the label means now."""
    said, last = thread.conclusion, last_of_commit(job, thread.pull, thread.memory)
    # An older result must not stand in for a later run whose own is lost.
    if last is None or (said and not said.artifact_url.endswith(f"/{last.artifact}")):
        return None
    return regrade(consent.applied_to(last.head), last.base)


def on_pull_request(job: Job) -> Conclusion:
    pull = job.payload.pull_request
    if pull is None:
        raise BadInput(Problem(f"This `{job.event}` event holds no pull request."))
    if job.event == "pull_request_target" and pull.is_fork:
        cause = "Under `pull_request_target`, a fork's code would run with your secrets."
        raise BadInput(Problem(cause, "Use `pull_request`, and the follow-up workflow for forks."))
    thread = StickyComment(job, pull, job.suite, job.config_path)
    try:
        consent = read_accept_label(job, thread)
        return _restate(job, thread, consent) or _evaluate(job, thread, consent)
    except Exception as error:  # whatever went wrong, no green comment may stay
        conclusion, text = publish_failure(job, error)
        if not job.shard:
            thread.write_notice(text, conclusion)
        return conclusion


def _evaluate(job: Job, thread: StickyComment, consent: AcceptLabel) -> Conclusion:
    pull, memory = thread.pull, thread.memory
    origin = Origin(
        commit=pull.head.sha, branch=pull.head.ref, pull_request=pull.number, event=job.event
    )
    with open_change(job, origin, base_commit(job, pull), pull.base.ref) as change:
        if change.is_untouched:
            conclusion, text = publish_skip(job, change.head)
            if thread.found and not job.shard:
                thread.write_notice(text, conclusion)
            return conclusion
        circumstances = consent.given(ComparisonContext(earlier=memory.counts))
        review = change.judge(circumstances, last_of_pull_request(job, pull, memory))
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, _place(job, pull)))
    return _report(job, thread, consent, with_notes(review, _missing_secrets(pull, review)))


def _restate(job: Job, thread: StickyComment, consent: AcceptLabel) -> Conclusion | None:
    if not changes_no_code(job, thread):
        return None
    if said := repeat(job, thread, consent):
        return shards.idle(job) if job.shard else said
    if review := reconsider(job, thread, consent):
        return shards.idle(job) if job.shard else _report(job, thread, consent, review)
    return None


def _report(
    job: Job, thread: StickyComment, consent: AcceptLabel, review: ComparedRuns
) -> Conclusion:
    review = with_notes(review, consent.remarks(review))
    published = publish_review(job, review, _place(job, thread.pull), f"pr{thread.pull.number}")
    thread.write_review(review, published)
    return published.conclusion


def _place(job: Job, pull: PullRequest) -> ReportContext:
    return ReportContext("pull_request", pull.base.ref, job.config_path, accept_label=LABEL)


def _missing_secrets(pull: PullRequest, review: ComparedRuns) -> list[Note]:
    source = "fork" if pull.is_fork else pull.head.ref.partition("/")[0]
    unanswered = review.comparison.verdict == "incomplete" and review.comparison.head.not_evaluated
    if unanswered and source in ("fork", "dependabot"):
        values: dict[str, str | int] = {"number": pull.number}
        return [Note(key=f"github.no_secrets_{source}", values=values, effect="incomplete")]
    return []


def on_merge_group(job: Job) -> Conclusion:
    group = job.payload.merge_group
    if group is None:
        raise BadInput(Problem("This `merge_group` event holds no merge group."))
    branch = group.base_ref.removeprefix("refs/heads/")
    with open_change(job, job.origin, group.base_sha, branch) as change:
        if change.is_untouched:
            return publish_skip(job, change.head)[0]
        review = change.judge(*_from_pull_request(job, group))
    place = ReportContext("pull_request", branch, job.config_path)
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, place))
    return publish_review(job, review, place, "queue").conclusion


def _from_pull_request(job: Job, group: MergeGroup) -> tuple[ComparisonContext, Earlier | None]:
    """What was accepted there must pass here, and what was seen there still counts."""
    queued = re.search(r"/pr-(\d+)-[0-9a-f]+$", group.head_ref)
    if not queued:
        return ComparisonContext(), None
    try:
        pull = job.api.pull_request(int(queued[1]))
    except GitHubError as error:
        warn(f"The queued pull request could not be read. {error.advice('pull-requests: read')}")
        return ComparisonContext(), None
    thread = StickyComment(job, pull, job.suite, job.config_path)
    counts = {} if pull.is_fork else thread.memory.counts
    circumstances = read_accept_label(job, thread).given(ComparisonContext(earlier=counts))
    return circumstances, last_of_pull_request(job, pull, thread.memory)
