"""A suite spread over a matrix: each job uploads its shard, and a last one merges them."""

from collections.abc import Mapping

from evalbot.archive import shards
from evalbot.console import print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.github.api import Artifact, GitHubError
from evalbot.github.artifacts import archive, fetch, with_dated_names
from evalbot.github.job import Job
from evalbot.github.runner import Conclusion
from evalbot.messages import say
from evalbot.result import Acceptance, Result, Selection
from evalbot.verdict.comparison import ComparedRuns
from evalbot.version import Version


def selection(job: Job, version: Version) -> Selection | None:
    config = version.suite.config
    return Selection(shard=shards.parse_shard(job.shard, config)) if job.shard else None


def hand_over(job: Job, result: Result, files: Mapping[str, bytes]) -> Conclusion:
    """A shard gives no verdict: its job fails only if its result is lost."""
    assert result.selection and result.selection.shard
    index, total = result.selection.shard
    artifact = archive(job, result, f"shard{index}of{total}", files)
    if artifact is None:
        raise CannotEvaluate(say("github.shard_lost", index=index, total=total))
    reading = say("github.shard_done", index=index, total=total)
    print_report(reading)
    return Conclusion(
        status=0, verdict="incomplete", reading=reading, artifact_url=job.artifact_url(artifact)
    )


def idle(job: Job) -> Conclusion:
    reading = say("github.shard_idle")
    print_report(reading)
    return Conclusion(status=0, verdict="incomplete", reading=reading)


def of_this_run(job: Job) -> list[Artifact]:
    """Each shard's last attempt: "re-run failed jobs" leaves the earlier ones in place."""
    try:
        artifacts = job.api.artifacts_of(job.run_id)
    except GitHubError as error:
        why = error.advice("actions: read")
        raise CannotEvaluate(say("github.shards_unlisted", why=why)) from None
    named = [
        (name, artifact)
        for name, artifact in with_dated_names(artifacts)
        if name.suite == job.suite and name.occasion.startswith("shard")
    ]
    named.sort(key=lambda pair: (pair[0].attempt, pair[0].occasion))
    last = {name.occasion: name.attempt for name, _ in named}
    return [artifact for name, artifact in named if name.attempt == last[name.occasion]]


def merged(job: Job, version: Version) -> tuple[Result, Result | None]:
    sides = [(artifact.name, *fetch(job, artifact)) for artifact in of_this_run(job)]
    head = shards.merge([(name, head) for name, head, _ in sides])
    if head.commit != version.origin.commit:
        raise BadInput(Problem(say("github.shards_foreign")))
    return head, shards.merge_bases([base for _, _, base in sides if base])


def merged_review(
    job: Job, version: Version, acceptances: tuple[Acceptance, ...] = ()
) -> ComparedRuns:
    """A label may have changed while the shards ran, so the merge's own reading of it holds."""
    head, base = merged(job, version)
    context = head.circumstances.model_copy(update={"acceptances": acceptances})
    return regrade(head.with_context(context), base)
