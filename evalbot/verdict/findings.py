"""What each critical error is: new, known, fixed, or hidden by an edit of the suite."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.grading.grades import Critical
from evalbot.result import Acceptance, ComparisonContext
from evalbot.suite.case import Case, without_id
from evalbot.suite.config import Gate
from evalbot.values import Count
from evalbot.verdict import noise
from evalbot.verdict.confirm import failures, looks_moved
from evalbot.verdict.errors import ErrorCounts
from evalbot.verdict.pairs import CasePair

Status = Literal["new", "masked", "known", "fixed"]


@dataclass(frozen=True)
class CriticalFinding:
    pair: CasePair
    error: Critical
    key: str
    status: Status
    head: Count
    base: Count
    confirmed: bool
    """For a new or masked error: chance cannot explain it."""
    blocks: bool
    accepted: Acceptance | None

    @property
    def case(self) -> Case:
        return self.pair.case

    @property
    def is_new(self) -> bool:
        return self.status in ("new", "masked")

    @property
    def intermittent(self) -> bool:
        return self.head.rate < 1 or self.base.rate < 1


def findings(
    tallies: Sequence[ErrorCounts], gate: Gate, circumstances: ComparisonContext, harmless: bool
) -> list[CriticalFinding]:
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
            CriticalFinding(
                *(tally.pair, tally.error, tally.key, status, tally.head, tally.base),
                confirmed=confirmed,
                blocks=offends and not accepted,
                accepted=accepted,
            )
        )
    return sorted(found, key=lambda each: not each.blocks)


def _names(tally: ErrorCounts) -> set[object]:
    """An error is still the same one if its case's question changed, or its id."""
    return {tally.key, (without_id(tally.pair.case.request), tally.error.identity)}


def _status(tally: ErrorCounts) -> Status | None:
    if _is_new(tally):
        return "masked" if tally.pair.under_base_suite else "new"
    if tally.pair.under_base_suite or not tally.base.seen:
        return None
    return "fixed" if _is_fixed(tally) else "known"


def _is_new(tally: ErrorCounts) -> bool:
    if not tally.head.seen:
        return False
    return not tally.base.seen or noise.clearly_worse(tally.head, tally.base)


def _is_confirmed(tally: ErrorCounts) -> bool:
    steady_here_only = noise.is_steady(tally.head) and tally.base.of > 0
    return steady_here_only or noise.clearly_worse(tally.head, tally.base)


def _is_fixed(tally: ErrorCounts) -> bool:
    """Not seeing an error is no fix where it could not have been seen, or may be luck."""
    pair, error = tally.pair, tally.error
    if tally.head.seen or not pair.head.evaluated or error.criterion in pair.head.not_graded:
        return False
    needs_calls = error.kind in ("unrequested_action", "false_claim")
    if needs_calls and all(trial.trace.calls is None for trial in pair.head.trials):
        return False
    if looks_moved(pair) and not noise.really_moved(failures(pair.base), failures(pair.head)):
        return False
    return noise.really_moved(tally.base, tally.head)


def _offends(
    tally: ErrorCounts, status: Status, confirmed: bool, gate: Gate, harmless: bool
) -> bool:
    if status in ("known", "fixed"):
        return gate.critical == "any" and tally.head.seen > 0
    # Pressing "re-run" adds trials too, but confirms nothing of a case that must not be repeated.
    ran_again = tally.pair.is_repeatable(harmless) and tally.head.of > len(tally.pair.head.planned)
    rare = ran_again and tally.head.rate < 0.5
    return confirmed or not rare or gate.unconfirmed == "block"
