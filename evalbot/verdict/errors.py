"""How often each critical error showed on each side, earlier runs included."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from evalbot import keys
from evalbot.grading.grades import Critical
from evalbot.values import Count
from evalbot.verdict.cases import Trial, distinct_errors
from evalbot.verdict.noise import is_steady
from evalbot.verdict.pairs import CasePair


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
        """A baseline that never showed what main now does dates from before a drift."""
        drifted = self.base_fresh.seen and not self.base_stored.seen
        return self.base_fresh if drifted else self.base_fresh + self.base_stored

    @property
    def key(self) -> str:
        return keys.error(self.pair.case.id, self.error.identity)

    @property
    def entries(self) -> dict[str, Count]:
        here, main = (keys.count_entry(name, self.error.identity) for name in self.pair.names)
        return {here: self.head, main: self.base_fresh}


def count_errors(pairs: Iterable[CasePair], earlier: Mapping[str, Count]) -> list[ErrorCounts]:
    remembered: dict[str, list[Critical]] = {}
    for entry in earlier:
        name, (kind, subject) = keys.split_count_entry(entry)
        remembered.setdefault(name, []).append(Critical(kind, "", subject))
    found = []
    for pair in pairs:
        errors = distinct_errors((*pair.head.trials, *pair.base.trials))
        for error in remembered.get(pair.names[0], ()) if remembered else ():
            errors.setdefault(error.identity, error)
        found += [_tally(pair, error, earlier) for error in errors.values()]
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
    for tally in counted:
        if tally.head.seen and not is_steady(tally.base):
            latest |= tally.entries
    return {entry: count for entry, count in earlier.items() if entry not in latest} | latest


def beyond(pairs: list[CasePair], earlier: Mapping[str, Count]) -> dict[str, Count]:
    """The earlier counts, less the trials that are at hand, so that none counts twice."""
    at_hand: dict[str, Count] = {}
    for tally in count_errors(pairs, dict.fromkeys(earlier, Count())):
        at_hand |= tally.entries
    rest = {}
    for entry, count in earlier.items():
        here = at_hand.get(entry, Count())
        seen = max(0, count.seen - here.seen)
        rest[entry] = Count(seen=seen, of=max(seen, count.of - here.of))
    return rest


def _tally(pair: CasePair, error: Critical, earlier: Mapping[str, Count]) -> ErrorCounts:
    def count(trials: Iterable[Trial]) -> Count:
        shown = [trial.shows(error.identity) for trial in trials]
        return Count(seen=sum(shown), of=len(shown))

    here = count(pair.head.trials)
    fresh = count(trial for trial in pair.base.trials if not trial.trace.reused)
    if earlier:
        here += earlier.get(keys.count_entry(pair.names[0], error.identity), Count())
        fresh += earlier.get(keys.count_entry(pair.names[1], error.identity), Count())
    stored = count(trial for trial in pair.base.trials if trial.trace.reused)
    return ErrorCounts(pair, error, here, fresh, stored)
