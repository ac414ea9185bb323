"""A scheduled or manual run: does the same bot still answer as its baseline did?"""

from evalbot.github import history, shards
from evalbot.github.baselines import Search
from evalbot.github.checkout import read_head
from evalbot.github.comment import LONGEST_TEXT, marker
from evalbot.github.earlier import carried_over
from evalbot.github.failures import GitHubError
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.publish import publish_review, title
from evalbot.github.runner import warn
from evalbot.pipeline import Stored, review
from evalbot.report.comment import Place, comment
from evalbot.report.folder import review_files
from evalbot.result import Circumstances, note
from evalbot.verdict.comparison import Review
from evalbot.version import Version


def on_drift(job: Job) -> Conclusion:
    version = read_head(job, job.origin)
    judged = shards.merged_review(job, version) if job.merge else _run_afresh(job, version)
    place = Place("drift", job.default_branch, job.config_path)
    if job.shard:
        return shards.hand_over(job, judged.head, review_files(judged, place))
    published = publish_review(job, judged, place, "drift")
    if job.on_default_branch:
        try:
            _keep_issue(job, judged, published.place)
        except GitHubError as error:
            warn(f"The drift issue could not be kept up to date. {error.advice('issues: write')}")
        history.keep(job, judged.head, "drift")
    return published.conclusion


def _run_afresh(job: Job, version: Version) -> Review:
    """Main is never run as the other side: it would show the same drift, and excuse it."""
    search = Search(job, version.suite.config.archive.branch)
    baseline = search.best(version.fingerprint, job.commit) or carried_over(job)
    notes = search.notes
    if baseline and baseline.fingerprint != version.fingerprint:
        notes.append(note("github.other_version", date=f"{baseline.date:%Y-%m-%d}"))
    circumstances = Circumstances(notes=tuple(notes))
    return review(version, None, Stored(baseline), circumstances, shards.selection(job, version))


def _keep_issue(job: Job, judged: Review, place: Place) -> None:
    if judged.comparison.verdict == "incomplete":
        return  # neither a drift nor a recovery
    first_line = f"<!-- {marker(job.suite)} drift -->"
    marked = (each for each in job.api.open_issues() if (each.body or "").startswith(first_line))
    issue = next((each for each in marked if job.is_ours(each.user)), None)
    body = f"{first_line}\n{comment(judged, place, LONGEST_TEXT)}"
    drifted = judged.comparison.verdict == "blocked"
    if issue:
        job.api.edit_issue(issue, body, close=not drifted)
    elif drifted:
        job.api.add_issue(title(job.say, job.suite, "", "github.title_drift").text, body)
