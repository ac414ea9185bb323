"""How often each critical error showed on each side, and whether it is new, known or fixed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from evalbot import keys
from evalbot.grading.grades import Critical
from evalbot.result import Acceptance, ComparisonContext
from evalbot.suite.case import Case, without_id
from evalbot.suite.config import Gate
from evalbot.values import Count
from evalbot.verdict import memory, noise
from evalbot.verdict.cases import CasePair, Revision, Trial, distinct_errors
from evalbot.verdict.noise import is_steady


@dataclass(frozen=True)
class ErrorCounts:
    pair: CasePair
    error: Critical
    """With no reason if only an earlier run saw it."""
    head: Count
    base_fresh: Count
    base_stored: Count

    @property
    def base(self) -> Count:
        return self.base_fresh if self.contradicted else self.base_fresh + self.base_stored

    @property
    def contradicted(self) -> bool:
        """Main now shows what its baseline never did, or no longer what it always did."""
        fresh, stored = self.base_fresh, self.base_stored
        if not (fresh.of and stored.of):
            return False
        return not stored.seen if fresh.seen else stored.rate == 1

    @property
    def key(self) -> str:
        return keys.error(self.pair.case.id, self.error.identity)

    @property
    def entries(self) -> dict[str, Count]:
        head, base = (keys.count_entry(name, self.error.identity) for name in self.pair.names)
        return {head: self.head, base: self.base_fresh}


def count_errors(pairs: Iterable[CasePair], earlier: Mapping[str, Count]) -> list[ErrorCounts]:
    remembered: dict[str, list[Critical]] = {}
    for entry in earlier:
        name, (kind, subject) = keys.split_count_entry(entry)
        remembered.setdefault(name, []).append(Critical(kind, "", subject))
    found = []
    for pair in pairs:
        errors = distinct_errors((*pair.head.observed, *pair.base.observed))
        for error in remembered.get(pair.names[0], ()) if remembered else ():
            errors.setdefault(error.identity, error)
        found += [_count(pair, error, earlier) for error in errors.values()]
    return found


def with_earlier_writes(
    pairs: Sequence[CasePair], earlier: Mapping[str, Count]
) -> Sequence[CasePair]:
    """A case that wrote in an earlier run may write again, though it did not this time."""
    found = count_errors(pairs, earlier) if earlier else ()
    wrote = {each.pair.case.request for each in found if each.error.kind == "unrequested_action"}
    return [
        replace(pair, had_side_effects=True) if pair.case.request in wrote else pair
        for pair in pairs
    ]


def to_remember(counted: Iterable[ErrorCounts], earlier: Mapping[str, Count]) -> dict[str, Count]:
    """Other versions' counts are kept too, since a later push may bring one of them back."""
    latest: dict[str, Count] = {}
    for counts in counted:
        if counts.head.seen and not is_steady(counts.base):
            latest |= counts.entries
    return {entry: count for entry, count in earlier.items() if entry not in latest} | latest


def beyond(pairs: list[CasePair], earlier: Mapping[str, Count]) -> dict[str, Count]:
    """The earlier counts, less the trials that are at hand, so that none counts twice."""
    at_hand: dict[str, Count] = {}
    for counts in count_errors(pairs, dict.fromkeys(earlier, Count())):
        at_hand |= counts.entries
    rest = {}
    for entry, count in earlier.items():
        head = at_hand.get(entry, Count())
        seen = max(0, count.seen - head.seen)
        rest[entry] = Count(seen=seen, of=max(seen, count.of - head.of))
    return rest


def _count(pair: CasePair, error: Critical, earlier: Mapping[str, Count]) -> ErrorCounts:
    def count(trials: Iterable[Trial]) -> Count:
        # A trial that broke off proves no absence.
        told = (each for each in trials if each.trace.error is None or each.shows(error.identity))
        shown = [trial.shows(error.identity) for trial in told]
        return Count(seen=sum(shown), of=len(shown))

    head = count(pair.head.observed)
    stored = count(trial for trial in pair.base.observed if trial.trace.reused)
    run_now = (trial for trial in pair.base.observed if not trial.trace.reused)
    fresh = count(trial for trial in run_now if stored.seen or not trial.trace.doubted)
    if earlier:
        head += earlier.get(keys.count_entry(pair.names[0], error.identity), Count())
        fresh += earlier.get(keys.count_entry(pair.names[1], error.identity), Count())
    return ErrorCounts(pair, error, head, fresh, stored)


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
    lately: Count | None = None
    """For an error that only main's memory makes known: its count there."""

    @property
    def case(self) -> Case:
        return self.pair.case

    @property
    def is_new(self) -> bool:
        return self.status in ("new", "masked")

    @property
    def revision(self) -> Revision | None:
        """The replaced fact that explains this error, if one does."""
        revision = self.pair.revision
        explains = revision and revision.bot != "neither" and self.error.criterion == "accuracy"
        agree = revision and revision.case_follows == (revision.bot == "follows")
        return revision if explains and not agree else None

    @property
    def intermittent(self) -> bool:
        return self.head.rate < 1 or self.base.rate < 1


def findings(
    errors: Sequence[ErrorCounts], gate: Gate, context: ComparisonContext, harmless: bool
) -> list[CriticalFinding]:
    advisory = any(note.effect == "advisory" for note in context.notes)
    acceptances = {key: each for each in context.acceptances for key in each.keys}
    lately = [_excuse(each, harmless) for each in errors]
    statuses = [_status(each, bool(count)) for each, count in zip(errors, lately, strict=True)]
    new = (each for each, status in zip(errors, statuses, strict=True) if status == "new")
    in_the_open = {name for each in new for name in _names(each)}
    found = []
    for counts, status, remembered in zip(errors, statuses, lately, strict=True):
        if status is None or (status == "masked" and in_the_open & _names(counts)):
            continue
        is_new = status in ("new", "masked")
        confirmed = is_new and _is_confirmed(counts)
        # A run that was cut short is incomplete instead: it could not see whether this is new.
        withheld = advisory or (is_new and not confirmed and context.cut_short is not None)
        offends = _offends(counts, status, confirmed, gate, harmless) and not withheld
        accepted = acceptances.get(counts.key) if offends else None
        found.append(
            CriticalFinding(
                *(counts.pair, counts.error, counts.key, status, counts.head, counts.base),
                confirmed=confirmed,
                blocks=offends and not accepted,
                accepted=accepted,
                lately=remembered,
            )
        )
    return sorted(found, key=lambda each: not each.blocks)


def settled_cases(found: Iterable[CriticalFinding]) -> set[str]:
    """Those whose new error blocks by itself, or was accepted."""
    return {each.case.id for each in found if each.is_new and (each.blocks or each.accepted)}


def _excuse(counts: ErrorCounts, harmless: bool) -> Count | None:
    """Main's recent count of an error that looks new, if chance explains it after all."""
    head, pair = counts.head, counts.pair
    if not head.seen or counts.base.seen:
        return None
    lately = memory.intermittent(pair.recent, counts.error.identity)
    if lately is None or (head.rate >= 0.5 and pair.is_repeatable(harmless)):
        return None
    chance = noise.chance(head, lately + counts.base_fresh)
    steady = head.rate == 1 and (is_steady(head) or chance <= noise.MOVE_LEVEL)
    return None if steady or chance <= noise.BLOCK_LEVEL else lately


def _names(counts: ErrorCounts) -> set[object]:
    """An error is still the same one if its case's question changed, or its id."""
    return {counts.key, (without_id(counts.pair.case.request), counts.error.identity)}


def _status(counts: ErrorCounts, remembered: bool) -> Status | None:
    if remembered:
        return None if counts.pair.under_base_suite else "known"
    if _is_new(counts):
        return "masked" if counts.pair.under_base_suite else "new"
    if counts.pair.under_base_suite or not counts.base.seen:
        return None
    return "fixed" if _is_fixed(counts) else "known"


def _is_new(counts: ErrorCounts) -> bool:
    if not counts.head.seen:
        return False
    return not counts.base.seen or noise.clearly_worse(counts.head, counts.base)


def _is_confirmed(counts: ErrorCounts) -> bool:
    steady_here_only = noise.is_steady(counts.head) and counts.base.of > 0
    return steady_here_only or noise.clearly_worse(counts.head, counts.base)


def _is_fixed(counts: ErrorCounts) -> bool:
    """Not seeing an error is no fix where it could not have been seen, or may be luck."""
    pair, error = counts.pair, counts.error
    if counts.head.seen or not pair.head.evaluated or error.criterion in pair.head.not_graded:
        return False
    needs_calls = error.kind in ("unrequested_action", "false_claim")
    if needs_calls and all(
        each.trace.calls is None or each.trace.unread for each in pair.head.trials
    ):
        return False
    if pair.looks_moved and not noise.really_moved(pair.base.failures(), pair.head.failures()):
        return False
    return noise.really_moved(counts.base, counts.head)


def _offends(
    counts: ErrorCounts, status: Status, confirmed: bool, gate: Gate, harmless: bool
) -> bool:
    if status in ("known", "fixed"):
        return gate.critical == "any" and counts.head.seen > 0
    # Pressing "re-run" adds trials too, but confirms nothing of a case that must not be repeated.
    ran_again = counts.pair.is_repeatable(harmless) and counts.head.of > len(
        counts.pair.head.planned
    )
    rare = ran_again and counts.head.rate < 0.5
    # Every further round of a noisy suite turns up rare errors, which main has as many of.
    first = next(
        (each for each in counts.pair.head.observed if each.shows(counts.error.identity)), None
    )
    turned_up = first is not None and first.trace.whole_round
    return confirmed or not rare or (gate.unconfirmed == "block" and not turned_up)
