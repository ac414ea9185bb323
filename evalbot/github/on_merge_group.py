"""The merge queue: the same gate as on the pull request, with no comment."""

import re

from evalbot.errors import BadInput, Problem
from evalbot.github import shards
from evalbot.github.acceptance import find_consent
from evalbot.github.change import open_change
from evalbot.github.comment import Thread
from evalbot.github.earlier import Earlier, last_of_pull_request
from evalbot.github.failures import GitHubError
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.publish import publish_review, publish_skip
from evalbot.github.records import MergeGroup
from evalbot.github.runner import warn
from evalbot.report.comment import Place
from evalbot.report.folder import review_files
from evalbot.result import Circumstances


def on_merge_group(job: Job) -> Conclusion:
    group = job.payload.merge_group
    if group is None:
        raise BadInput(Problem("This `merge_group` event holds no merge group."))
    branch = group.base_ref.removeprefix("refs/heads/")
    with open_change(job, job.origin, group.base_sha, branch) as change:
        if change.is_untouched:
            return publish_skip(job, change.head)[0]
        review = change.judge(*_from_pull_request(job, group))
    place = Place("pull_request", branch, job.config_path)
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, place))
    return publish_review(job, review, place, "queue").conclusion


def _from_pull_request(job: Job, group: MergeGroup) -> tuple[Circumstances, Earlier | None]:
    """What was accepted there must pass here, and what was seen there still counts."""
    queued = re.search(r"/pr-(\d+)-[0-9a-f]+$", group.head_ref)
    if not queued:
        return Circumstances(), None
    try:
        pull = job.api.pull_request(int(queued[1]))
    except GitHubError as error:
        warn(f"The queued pull request could not be read. {error.advice('pull-requests: read')}")
        return Circumstances(), None
    thread = Thread(job, pull, job.suite, job.config_path)
    counts = {} if pull.is_fork else thread.memory.counts
    circumstances = find_consent(job, thread).given(Circumstances(earlier=counts))
    return circumstances, last_of_pull_request(job, pull, thread.memory)
