"""What each critical error is: new, known, fixed, or hidden by an edit of the suite."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.grading.grades import Critical
from evalbot.result import Acceptance, Circumstances, Count
from evalbot.suite.case import Case, without_id
from evalbot.suite.config import Gate
from evalbot.verdict import noise
from evalbot.verdict.confirm import failures, looks_moved
from evalbot.verdict.exams import Exam
from evalbot.verdict.tally import Tally

Status = Literal["new", "masked", "known", "fixed"]


@dataclass(frozen=True)
class Finding:
    exam: Exam
    error: Critical
    key: str
    status: Status
    here: Count
    main: Count
    confirmed: bool
    """For a new or masked error: chance cannot explain it."""
    blocks: bool
    accepted: Acceptance | None

    @property
    def case(self) -> Case:
        return self.exam.case

    @property
    def is_new(self) -> bool:
        return self.status in ("new", "masked")

    @property
    def intermittent(self) -> bool:
        return self.here.rate < 1 or self.main.rate < 1


def findings(
    tallies: Sequence[Tally], gate: Gate, circumstances: Circumstances, harmless: bool
) -> list[Finding]:
    advisory = any(note.effect == "advisory" for note in circumstances.notes)
    acceptances = {key: each for each in circumstances.acceptances for key in each.keys}
    in_the_open = {name for each in tallies if _status(each) == "new" for name in _names(each)}
    found = []
    for tally in tallies:
        status = _status(tally)
        if status is None or (status == "masked" and in_the_open & _names(tally)):
            continue
        confirmed = status in ("new", "masked") and _is_confirmed(tally)
        offends = _offends(tally, status, confirmed, gate, harmless) and not advisory
        accepted = acceptances.get(tally.key) if offends else None
        found.append(
            Finding(
                *(tally.exam, tally.error, tally.key, status, tally.here, tally.main),
                confirmed=confirmed,
                blocks=offends and not accepted,
                accepted=accepted,
            )
        )
    return sorted(found, key=lambda each: not each.blocks)


def _names(tally: Tally) -> set[object]:
    """An error is still the same one if its case's question changed, or its id."""
    return {tally.key, (without_id(tally.exam.case.request), tally.error.identity)}


def _status(tally: Tally) -> Status | None:
    if _is_new(tally):
        return "masked" if tally.exam.former else "new"
    if tally.exam.former or not tally.main.seen:
        return None
    return "fixed" if _is_fixed(tally) else "known"


def _is_new(tally: Tally) -> bool:
    if not tally.here.seen:
        return False
    return not tally.main.seen or noise.clearly_worse(tally.here, tally.main)


def _is_confirmed(tally: Tally) -> bool:
    steady_here_only = noise.is_steady(tally.here) and tally.main.of > 0
    return steady_here_only or noise.clearly_worse(tally.here, tally.main)


def _is_fixed(tally: Tally) -> bool:
    """Not seeing an error is no fix where it could not have been seen, or may be luck."""
    exam, error = tally.exam, tally.error
    if tally.here.seen or not exam.head.evaluated or error.criterion in exam.head.not_graded:
        return False
    needs_calls = error.kind in ("unrequested_action", "false_claim")
    if needs_calls and all(trial.trace.calls is None for trial in exam.head.trials):
        return False
    if looks_moved(exam) and not noise.really_moved(failures(exam.base), failures(exam.head)):
        return False
    return noise.really_moved(tally.main, tally.here)


def _offends(tally: Tally, status: Status, confirmed: bool, gate: Gate, harmless: bool) -> bool:
    if status in ("known", "fixed"):
        return gate.critical == "any" and tally.here.seen > 0
    # Pressing "re-run" adds trials too, but confirms nothing of a case that must not be repeated.
    ran_again = tally.exam.is_repeatable(harmless) and tally.here.of > len(tally.exam.head.planned)
    rare = ran_again and tally.here.rate < 0.5
    return confirmed or not rare or gate.unconfirmed == "block"
