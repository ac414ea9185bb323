"""A pull request, on its page or in the merge queue: judge it against its base."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from evalbot import pipeline
from evalbot.console import print_report
from evalbot.errors import BadInput, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.foreground import in_foreground
from evalbot.git import GitError
from evalbot.github import shards
from evalbot.github.api import GitHubError, PullRequest
from evalbot.github.baselines import Earlier, Search, last_of_commit, last_of_pull_request
from evalbot.github.checkout import base_commit, export, last_shared, read_head, remote_branches
from evalbot.github.comment import AcceptLabel, StickyComment, read_accept_label
from evalbot.github.job import Job
from evalbot.github.publish import publish_failure, publish_review, publish_skip
from evalbot.github.runner import Conclusion, warn, write_summary
from evalbot.messages import say
from evalbot.pipeline import PriorResults
from evalbot.report.comment import ReportContext
from evalbot.report.folder import review_files
from evalbot.report.view import ACCEPT_LABEL
from evalbot.result import Acceptance, ComparisonContext, Note, Origin, note
from evalbot.values import Json
from evalbot.verdict.comparison import ComparedRuns
from evalbot.version import Version, has_own_suite, read_base_version, touched


def on_pull_request(job: Job) -> Conclusion:
    pull = job.payload.pull_request
    if pull is None:
        raise BadInput(Problem(say("github.event_without_pull_request", event=job.event)))
    if job.event == "pull_request_target" and pull.is_fork:
        cause = say("github.fork_with_secrets")
        raise BadInput(Problem(cause, say("github.fork_with_secrets_fix")))
    sticky = StickyComment(job, pull, job.suite, job.config_path)
    try:
        accept_label = read_accept_label(job, sticky)
        return _restate(job, sticky, accept_label) or _evaluate(job, sticky, accept_label)
    except Exception as error:  # whatever went wrong, no green comment may stay
        conclusion, text = publish_failure(job, error)
        if not job.shard:
            # The next event may get a sound merge, or a GitHub that answers.
            lasting = isinstance(error, BadInput)
            sticky.write_notice(text, conclusion if lasting else None)
        return conclusion


def _evaluate(job: Job, sticky: StickyComment, accept_label: AcceptLabel) -> Conclusion:
    pull, memory = sticky.pull, sticky.memory
    origin = Origin(
        commit=pull.head.sha, branch=pull.head.ref, pull_request=pull.number, event=job.event
    )
    with _open_change(job, origin, base_commit(job, pull), pull.base.ref) as change:
        if change.is_untouched:
            conclusion, text = publish_skip(job, change.head)
            if sticky.found and not job.shard:
                sticky.write_notice(text, conclusion)
            return conclusion
        context = accept_label.given(ComparisonContext(earlier=memory.counts))
        review = change.judge(context, last_of_pull_request(job, pull, memory.artifact))
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, _report_context(job, pull)))
    return _report(job, sticky, accept_label, with_notes(review, _missing_secrets(pull, review)))


def _restate(job: Job, sticky: StickyComment, accept_label: AcceptLabel) -> Conclusion | None:
    if not _changes_no_code(job, sticky):
        return None
    if said := _repeat(job, sticky, accept_label):
        return shards.idle(job) if job.shard else said
    if review := _reconsider(job, sticky, accept_label):
        return shards.idle(job) if job.shard else _report(job, sticky, accept_label, review)
    return None


def _changes_no_code(job: Job, sticky: StickyComment) -> bool:
    """Whoever presses "re-run" wants a real run, whatever the event was."""
    payload = job.payload
    retargeted = "base" in payload.changes or sticky.memory.base not in ("", sticky.pull.base.ref)
    minor = payload.action in ("labeled", "unlabeled", "edited")
    return minor and not retargeted and job.attempt == 1 and not sticky.is_unread


def _repeat(job: Job, sticky: StickyComment, accept_label: AcceptLabel) -> Conclusion | None:
    """What the comment already says, unless our own label is concerned."""
    said, label = sticky.conclusion, job.payload.label
    if not (said and sticky.found) or accept_label.acceptance != sticky.memory.acceptance:
        return None
    if label and label.name.lower() == ACCEPT_LABEL:
        return None
    if said.status == 0 and _has_failed_since(job, sticky.pull, sticky.memory.run):
        return None
    print_report(said.reading)
    write_summary(sticky.found.text)
    return said


def _reconsider(job: Job, sticky: StickyComment, accept_label: AcceptLabel) -> ComparedRuns | None:
    """The stored result, under what the label means now."""
    said, last = sticky.conclusion, last_of_commit(job, sticky.pull, sticky.memory.artifact)
    # An older result must not stand in for a later run whose own is lost.
    if last is None or (said and not said.artifact_url.endswith(f"/{last.artifact}")):
        return None
    unsettled = not said and sticky.memory.head == sticky.pull.head.sha
    if unsettled or _has_failed_since(job, sticky.pull, last.run):
        return None
    return regrade(accept_label.applied_to(last.head), last.base)


def _has_failed_since(job: Job, pull: PullRequest, run: tuple[int, int]) -> bool:
    """A later run may have left neither comment nor artifact. What cannot be told counts."""
    try:
        runs = job.api.runs_of(pull.head.sha, job.event)
    except GitHubError:
        return True
    failed = [
        (each.id, each.run_attempt or 1)
        for each in runs
        if each.conclusion in ("failure", "timed_out")
        if not each.path or each.path.startswith(job.workflow or "")
    ]
    # An older run may have been run again at any time.
    return not runs or any(each > run or (each[0] < run[0] and each[1] > 1) for each in failed)


def _report(
    job: Job, sticky: StickyComment, accept_label: AcceptLabel, review: ComparedRuns
) -> Conclusion:
    review = with_notes(review, accept_label.remarks(review))
    published = publish_review(
        job, review, _report_context(job, sticky.pull), f"pr{sticky.pull.number}"
    )
    sticky.write_review(review, published, accept_label, (job.run_id, job.attempt))
    return published.conclusion


def _report_context(job: Job, pull: PullRequest) -> ReportContext:
    return ReportContext("pull_request", pull.base.ref, job.config_path)


def _missing_secrets(pull: PullRequest, review: ComparedRuns) -> list[Note]:
    source = "fork" if pull.is_fork else pull.head.ref.partition("/")[0]
    unanswered = review.comparison.verdict == "incomplete" and review.comparison.head.not_evaluated
    if unanswered and source in ("fork", "dependabot"):
        values: dict[str, str | int] = {"number": pull.number}
        return [Note(key=f"github.no_secrets_{source}", values=values, effect="incomplete")]
    return []


def with_notes(judged: ComparedRuns, notes: Sequence[Note]) -> ComparedRuns:
    """Add notes that follow from the verdict, and so must not change it."""
    comparison = replace(judged.comparison, notes=[*judged.comparison.notes, *notes])
    head = judged.head.with_context(judged.head.circumstances.noting(notes))
    return ComparedRuns(head, judged.base, comparison)


def on_merge_group(job: Job) -> Conclusion:
    group = job.payload.merge_group
    if group is None:
        raise BadInput(Problem(say("github.event_without_group")))
    branch = group.base_ref.removeprefix("refs/heads/")
    # The entries ahead may merge on this one's check alone, so it answers for them all.
    queue = _queue(job, branch)
    tip = last_shared(job, branch, group.base_sha)
    with _open_change(job, job.origin, tip, branch) as change:
        if change.is_untouched:
            return publish_skip(job, change.head)[0]
        context, earlier = _from_pull_request(job, group.head_ref)
        accepted = (*context.acceptances, *_accepted_ahead(job, queue, group.base_sha, tip))
        review = change.judge(context.model_copy(update={"acceptances": accepted}), earlier)
    report_context = ReportContext("pull_request", branch, job.config_path)
    if job.shard:
        return shards.hand_over(job, review.head, review_files(review, report_context))
    return publish_review(job, review, report_context, "queue").conclusion


def _queue(job: Job, branch: str) -> dict[str, str]:
    try:
        return remote_branches(job, f"refs/heads/gh-readonly-queue/{branch}/*")
    except GitError as error:
        warn(say("github.queue_unread", why=error))
        return {}


def _accepted_ahead(job: Job, queue: dict[str, str], commit: str, tip: str) -> Iterator[Acceptance]:
    """An entry's branch names its pull request, and the commit that it was built on."""
    while commit != tip and (entry := queue.pop(commit, None)):
        if (sticky := _queued(job, entry)) and (label := read_accept_label(job, sticky).acceptance):
            yield label
        commit = entry.rpartition("-")[2]


def _from_pull_request(job: Job, entry: str) -> tuple[ComparisonContext, Earlier | None]:
    """What was accepted there must pass here, and what was seen there still counts."""
    if not (sticky := _queued(job, entry)):
        return ComparisonContext(), None
    counts = {} if sticky.pull.is_fork else sticky.memory.counts
    context = read_accept_label(job, sticky).given(ComparisonContext(earlier=counts))
    return context, last_of_pull_request(job, sticky.pull, sticky.memory.artifact)


def _queued(job: Job, entry: str) -> StickyComment | None:
    if not (named := re.search(r"/pr-(\d+)-[0-9a-f]+$", entry)):
        return None
    try:
        return StickyComment(job, job.api.pull_request(int(named[1])), job.suite, job.config_path)
    except GitHubError as error:
        warn(say("github.queued_unread", why=error.advice("pull-requests: read")))
        return None


@dataclass(frozen=True)
class Change:
    job: Job
    head: Version
    base: Version | None
    """`None` if its commit could not be fetched."""
    base_commit: str

    @property
    def is_untouched(self) -> bool:
        """Whatever cannot be told counts as touched."""
        same = self.base is not None and touched(self.head, self.base) == []
        return same and not (self.job.merge and shards.of_this_run(self.job))

    @property
    def _history(self) -> str | None:
        """Never the pull request's own choice, which could hold a forged baseline."""
        base = self.base
        return base.suite.config.archive.branch if base and has_own_suite(base, self.head) else None

    def judge(self, context: ComparisonContext, earlier: Earlier | None) -> ComparedRuns:
        if self.job.merge:
            return shards.merged_review(self.job, self.head, context.acceptances)
        search = Search(self.job, self._history)
        baseline = search.best(self.base.fingerprint if self.base else None, self.base_commit)
        notes = [*context.notes, *search.notes]
        if self.base is None:
            notes.append(note("github.base_unfetched", commit=self.base_commit[:7]))
            if baseline and baseline.commit != self.base_commit:
                notes.append(note("note.older_baseline", date=f"{baseline.date:%Y-%m-%d}"))
        stored = PriorResults(baseline)
        if earlier:
            stored = PriorResults(baseline, [earlier.head], [earlier.base] if earlier.base else [])
        context = context.model_copy(update={"notes": tuple(notes)})
        chosen = shards.selection(self.job, self.head)
        return pipeline.review(self.head, self.base, stored, context, chosen, connect=in_foreground)


@contextmanager
def _open_change(job: Job, origin: Origin, base_commit: str, base_branch: str) -> Iterator[Change]:
    """The base's files last as long as the context, outside the workspace."""
    head, base = read_head(job, origin), None
    with tempfile.TemporaryDirectory(prefix="evalbot-", ignore_cleanup_errors=True) as scratch:
        exported = Path(scratch, job.checkout.root.name)
        try:
            export(job, base_commit, exported)
        except GitError as error:
            warn(say("github.fetch_failed", why=error))
        else:
            of_base = Origin(commit=base_commit, branch=base_branch)
            head, base = read_base_version(head, job.config, job.checkout.root, exported, of_base)
            base = replace(base, obstacle=next(_obstacles(base, head), base.obstacle))
        yield Change(job, head, base, base_commit)


def _obstacles(base: Version, head: Version) -> Iterator[Note]:
    for name in (name for name, sha in base.files.items() if sha != head.files.get(name)):
        with (base.folder / name).open("rb") as file:
            if file.read(24) == b"version https://git-lfs.":
                yield note("github.base_in_lfs", file=name)
        # Main would run with the pull request's `env`, such as its choice of model.
        if name in head.workflows:
            changed = _variables(base.folder / name) ^ _variables(head.folder / name)
            if changed:
                yield note("github.base_other_env", variable=min(changed)[0])


def _variables(workflow: Path) -> set[tuple[str, str]]:
    """Whatever an `env` sets. A new secret makes no other bot."""
    try:
        document = yaml.load(workflow.read_bytes(), yaml.CBaseLoader)
    except (OSError, yaml.YAMLError):
        return set()
    return {(name, value) for name, value in _envs(document) if "secrets." not in value}


def _envs(node: Json) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        if isinstance(node.get("env"), dict):
            yield from ((name, str(value)) for name, value in node["env"].items())
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _envs(inner)
