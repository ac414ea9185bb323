"""A pull request: judge it against its base, and keep its one comment up to date."""

from evalbot.errors import BadInput, Problem
from evalbot.github import on_label, shards
from evalbot.github.acceptance import LABEL, Consent, find_consent
from evalbot.github.change import open_change, with_notes
from evalbot.github.checkout import base_commit
from evalbot.github.comment import Thread
from evalbot.github.earlier import last_of_pull_request
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.publish import publish_failure, publish_review, publish_skip
from evalbot.github.records import PullRequest
from evalbot.report.comment import Place
from evalbot.report.folder import review_files
from evalbot.result import Circumstances, Note, Origin
from evalbot.verdict.comparison import Review


def on_pull_request(job: Job) -> Conclusion:
    pull = job.payload.pull_request
    if pull is None:
        raise BadInput(Problem(f"This `{job.event}` event holds no pull request."))
    if job.event == "pull_request_target" and pull.is_fork:
        cause = "Under `pull_request_target`, a fork's code would run with your secrets."
        raise BadInput(Problem(cause, "Use `pull_request`, and the follow-up workflow for forks."))
    thread = Thread(job, pull, job.suite, job.config_path)
    try:
        consent = find_consent(job, thread)
        return _restate(job, thread, consent) or _evaluate(job, thread, consent)
    except Exception as error:  # whatever went wrong, no green comment may stay
        conclusion, text = publish_failure(job, error)
        if not job.shard:
            thread.write_notice(text, conclusion)
        return conclusion


def _evaluate(job: Job, thread: Thread, consent: Consent) -> Conclusion:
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
        circumstances = consent.given(Circumstances(earlier=memory.counts))
        review = change.judge(circumstances, last_of_pull_request(job, pull, memory))
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, _place(job, pull)))
    return _report(job, thread, consent, with_notes(review, _missing_secrets(pull, review)))


def _restate(job: Job, thread: Thread, consent: Consent) -> Conclusion | None:
    if not on_label.changes_no_code(job, thread):
        return None
    if said := on_label.repeat(job, thread, consent):
        return shards.idle(job) if job.shard else said
    if review := on_label.reconsider(job, thread, consent):
        return shards.idle(job) if job.shard else _report(job, thread, consent, review)
    return None


def _report(job: Job, thread: Thread, consent: Consent, review: Review) -> Conclusion:
    review = with_notes(review, consent.remarks(review))
    published = publish_review(job, review, _place(job, thread.pull), f"pr{thread.pull.number}")
    thread.write_review(review, published)
    return published.conclusion


def _place(job: Job, pull: PullRequest) -> Place:
    return Place("pull_request", pull.base.ref, job.config_path, accept_label=LABEL)


def _missing_secrets(pull: PullRequest, review: Review) -> list[Note]:
    source = "fork" if pull.is_fork else pull.head.ref.partition("/")[0]
    unanswered = review.comparison.verdict == "incomplete" and review.comparison.head.not_evaluated
    if unanswered and source in ("fork", "dependabot"):
        values: dict[str, str | int] = {"number": pull.number}
        return [Note(key=f"github.no_secrets_{source}", values=values, effect="incomplete")]
    return []
