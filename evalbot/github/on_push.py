"""A push: run the suite and archive it. On the default branch, that is the new baseline."""

from evalbot.archive.store import RESULT
from evalbot.github import history, shards
from evalbot.github.baselines import Search, save_baseline
from evalbot.github.checkout import read_head
from evalbot.github.earlier import carried_over, last_on_main
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.publish import publish_result
from evalbot.pipeline import evaluate
from evalbot.report.folder import result_files
from evalbot.result import Result
from evalbot.verdict.summary import Alone
from evalbot.version import Version


def on_push(job: Job) -> Conclusion:
    version = read_head(job, job.origin)
    on_main = job.on_default_branch
    if job.merge:
        result, _ = shards.merged(job, version)
    else:
        chosen = shards.selection(job, version)
        result = evaluate(version, chosen, _paid_for(job, version), as_baseline=on_main)
    alone = Alone.of(result)
    files = result_files(alone)
    if job.shard:
        return shards.hand_over(job, result, files)
    conclusion = publish_result(job, alone, "main" if on_main else "branch", files)
    if on_main:
        save_baseline(job, result, files[RESULT])
        history.keep(job, result, "main")
    return conclusion


def _paid_for(job: Job, version: Version) -> list[Result]:
    """This version's baseline, else what a cancelled run finished, else a drift run's copy."""
    search = Search(job, version.suite.config.archive.branch)
    if baseline := search.same_files(version.fingerprint):
        return [baseline]
    return list(filter(None, [last_on_main(job) or carried_over(job)]))
