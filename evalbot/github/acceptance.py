"""The label by which a team takes responsibility for the errors that a comment lists."""

from contextlib import suppress
from dataclasses import dataclass

from evalbot.github.comment import Thread
from evalbot.github.failures import GitHubError
from evalbot.github.job import Job
from evalbot.result import Acceptance, Circumstances, Note, Result, note
from evalbot.verdict.comparison import Review

LABEL = "evalbot:accept"


@dataclass(frozen=True)
class Consent:
    """What the label covers, or why it counts for nothing."""

    acceptance: Acceptance | None = None
    refusal: Note | None = None

    def given(self, circumstances: Circumstances) -> Circumstances:
        """In place of whatever the label meant to an earlier run."""
        notes = (each for each in circumstances.notes if not each.key.startswith("github.label_"))
        acceptances = (self.acceptance,) if self.acceptance else ()
        return circumstances.model_copy(update={"notes": tuple(notes), "acceptances": acceptances})

    def applied_to(self, result: Result) -> Result:
        return result.model_copy(update={"circumstances": self.given(result.circumstances)})

    def remarks(self, review: Review) -> list[Note]:
        """Why the check is red in spite of the label."""
        if review.comparison.verdict != "blocked":
            return []
        if self.acceptance:
            return [note("github.label_outdated", label=LABEL)]
        return [self.refusal] if self.refusal else []


def find_consent(job: Job, thread: Thread) -> Consent:
    pull, memory = thread.pull, thread.memory
    with suppress(GitHubError):
        pull = job.api.pull_request(pull.number)  # a re-run's event holds the labels of old
    if not any(label.name.lower() == LABEL for label in pull.labels):
        return Consent()
    unverified = note("github.label_unverified", label=LABEL)
    try:
        labelling = job.api.last_labelling(pull.number, LABEL)
        if not labelling or not labelling.actor:
            return Consent(refusal=unverified)
        who, when = labelling.actor, labelling.created_at
        if memory.acceptance and memory.acceptance.date == when:
            return Consent(memory.acceptance)
        if not job.api.can_write(who):
            return Consent(refusal=note("github.label_refused", label=LABEL, who=who.login))
    except GitHubError:
        return Consent(memory.acceptance, unverified)
    seen = tuple(key for key, since in memory.listed.items() if since and since <= when)
    return Consent(Acceptance(by=who.login, date=when, keys=seen))
