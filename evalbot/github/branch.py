"""A branch's own runs: a push, and a scheduled or manual run that looks for drift."""

from evalbot.archive.store import RESULT
from evalbot.foreground import in_foreground
from evalbot.github import shards
from evalbot.github.api import GitHubError
from evalbot.github.baselines import (
    Search,
    add_to_history,
    carried_over,
    last_on_main,
    save_baseline,
)
from evalbot.github.checkout import read_head
from evalbot.github.comment import LONGEST_TEXT, marker
from evalbot.github.job import Job
from evalbot.github.publish import publish_result, publish_review, title
from evalbot.github.runner import Conclusion, warn
from evalbot.messages import say
from evalbot.pipeline import PriorResults, evaluate, review
from evalbot.report.comment import ReportContext, comment
from evalbot.report.folder import result_files, review_files
from evalbot.result import ComparisonContext, Result, note
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version


def on_push(job: Job) -> Conclusion:
    version = read_head(job, job.origin)
    on_main = job.on_default_branch
    if job.merge:
        result, _ = shards.merged(job, version)
    else:
        chosen = shards.selection(job, version)
        search = Search(job, version.suite.config.archive.branch)
        earlier = _paid_for(job, search, version)
        previous = (search.newest or carried_over(job)) if on_main else None
        result = evaluate(
            version, chosen, earlier, as_baseline=on_main, previous=previous, connect=in_foreground
        )
    run = RunSummary.of(result)
    files = result_files(run)
    if job.shard:
        return shards.hand_over(job, result, files)
    conclusion = publish_result(job, run, "main" if on_main else "branch", files)
    if on_main:
        save_baseline(job, result, files[RESULT])
        add_to_history(job, result, "main")
    return conclusion


def _paid_for(job: Job, search: Search, version: Version) -> list[Result]:
    """This version's baseline, else what a cancelled run finished, else a drift run's copy."""
    if job.attempt > 1:  # whoever presses "re-run" doubts the baseline
        last = last_on_main(job)
        return [_own_traces(last)] if last and last.stopped else []
    if baseline := search.same_files(version.fingerprint):
        return [baseline]
    return list(filter(None, [last_on_main(job) or carried_over(job)]))


def _own_traces(result: Result) -> Result:
    own = {key: [one for one in each if not one.reused] for key, each in result.traces.items()}
    return result.model_copy(update={"traces": own})


def on_drift(job: Job) -> Conclusion:
    version = read_head(job, job.origin)
    judged = shards.merged_review(job, version) if job.merge else _run_afresh(job, version)
    report_context = ReportContext("drift", job.default_branch, job.config_path)
    if job.shard:
        return shards.hand_over(job, judged.head, review_files(judged, report_context))
    published = publish_review(job, judged, report_context, "drift")
    if job.on_default_branch:
        try:
            _keep_issue(job, judged, published.report_context)
        except GitHubError as error:
            warn(say("github.drift_issue_stale", why=error.advice("issues: write")))
        add_to_history(job, judged.head, "drift")
    return published.conclusion


def _run_afresh(job: Job, version: Version) -> ComparedRuns:
    """Main is never run as the other side: it would show the same drift, and excuse it."""
    search = Search(job, version.suite.config.archive.branch)
    baseline = search.best(version.fingerprint, job.commit) or carried_over(job)
    notes = search.notes
    if baseline and baseline.fingerprint != version.fingerprint:
        notes.append(note("github.other_version", date=f"{baseline.date:%Y-%m-%d}"))
    context = ComparisonContext(notes=tuple(notes))
    chosen = shards.selection(job, version)
    return review(version, None, PriorResults(baseline), context, chosen, connect=in_foreground)


def _keep_issue(job: Job, judged: ComparedRuns, report_context: ReportContext) -> None:
    if judged.comparison.verdict == "incomplete":
        return  # neither a drift nor a recovery
    first_line = f"<!-- {marker(job.suite)} drift -->"
    marked = (each for each in job.api.open_issues() if (each.body or "").startswith(first_line))
    issue = next((each for each in marked if job.is_ours(each.user)), None)
    body = f"{first_line}\n{comment(judged, report_context, LONGEST_TEXT)}"
    drifted = judged.comparison.verdict == "blocked"
    if issue:
        job.api.edit_issue(issue, body, close=not drifted)
    elif drifted:
        job.api.add_issue(title(job.suite, "", "github.title_drift").text, body)
