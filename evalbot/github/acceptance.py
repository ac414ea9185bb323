"""The label by which a team takes responsibility for the errors that a comment lists."""

from contextlib import suppress
from dataclasses import dataclass

from evalbot.github.api import GitHubError
from evalbot.github.comment import StickyComment
from evalbot.github.job import Job
from evalbot.result import Acceptance, ComparisonContext, Note, Result, note
from evalbot.verdict.comparison import ComparedRuns

LABEL = "evalbot:accept"


@dataclass(frozen=True)
class AcceptLabel:
    """What the label covers, or why it counts for nothing."""

    acceptance: Acceptance | None = None
    refusal: Note | None = None

    def given(self, circumstances: ComparisonContext) -> ComparisonContext:
        """In place of whatever the label meant to an earlier run."""
        notes = (each for each in circumstances.notes if not each.key.startswith("github.label_"))
        acceptances = (self.acceptance,) if self.acceptance else ()
        return circumstances.model_copy(update={"notes": tuple(notes), "acceptances": acceptances})

    def applied_to(self, result: Result) -> Result:
        return result.model_copy(update={"circumstances": self.given(result.circumstances)})

    def remarks(self, review: ComparedRuns) -> list[Note]:
        """Why the check is red in spite of the label."""
        if review.comparison.verdict != "blocked":
            return []
        if self.acceptance:
            return [note("github.label_outdated", label=LABEL)]
        return [self.refusal] if self.refusal else []


def read_accept_label(job: Job, thread: StickyComment) -> AcceptLabel:
    pull, memory = thread.pull, thread.memory
    with suppress(GitHubError):
        pull = job.api.pull_request(pull.number)  # a re-run's event holds the labels of old
    if not any(label.name.lower() == LABEL for label in pull.labels):
        return AcceptLabel()
    unverified = note("github.label_unverified", label=LABEL)
    try:
        labelling = job.api.last_labelling(pull.number, LABEL)
        if not labelling or not labelling.actor:
            return AcceptLabel(refusal=unverified)
        who, when = labelling.actor, labelling.created_at
        if memory.acceptance and memory.acceptance.date == when:
            return AcceptLabel(memory.acceptance)
        if not job.api.can_write(who):
            return AcceptLabel(refusal=note("github.label_refused", label=LABEL, who=who.login))
    except GitHubError:
        return AcceptLabel(memory.acceptance, unverified)
    seen = tuple(key for key, since in memory.listed.items() if since and since <= when)
    return AcceptLabel(Acceptance(by=who.login, date=when, keys=seen))
