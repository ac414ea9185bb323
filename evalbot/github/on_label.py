"""A label or a new title changes no code, so the commit's last result stands, with no bot call."""

from evalbot.console import show
from evalbot.github.acceptance import LABEL, Consent
from evalbot.github.comment import Thread
from evalbot.github.earlier import last_of_commit
from evalbot.github.job import Job
from evalbot.github.memory import Conclusion
from evalbot.github.runner import write_summary
from evalbot.verdict.comparison import Review, compare


def changes_no_code(job: Job, thread: Thread) -> bool:
    """Whoever presses "re-run" wants a real run, whatever the event was."""
    payload = job.payload
    retargeted = "base" in payload.changes or thread.memory.base not in ("", thread.pull.base.ref)
    minor = payload.action in ("labeled", "unlabeled", "edited")
    return minor and not retargeted and job.attempt == 1


def repeat(job: Job, thread: Thread, consent: Consent) -> Conclusion | None:
    """What the comment already says, unless our own label is concerned."""
    said, label = thread.conclusion, job.payload.label
    if not (said and thread.found) or consent.acceptance != thread.memory.acceptance:
        return None
    if label and label.name.lower() == LABEL:
        return None
    show(said.reading)
    write_summary(thread.found.text)
    return said


def reconsider(job: Job, thread: Thread, consent: Consent) -> Review | None:
    """The stored result, under what the label means now."""
    said, last = thread.conclusion, last_of_commit(job, thread.pull, thread.memory)
    # An older result must not stand in for a later run whose own is lost.
    if last is None or (said and not said.artifact_url.endswith(f"/{last.artifact}")):
        return None
    return compare(consent.applied_to(last.head), last.base)
