"""How often each critical error showed on each side, earlier runs included."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from evalbot.grading.grades import Critical
from evalbot.result import Count
from evalbot.values import digest
from evalbot.verdict.exams import Exam
from evalbot.verdict.noise import is_steady
from evalbot.verdict.outcome import Trial, distinct_errors


@dataclass(frozen=True)
class Tally:
    exam: Exam
    error: Critical
    """With no reason if only an earlier run saw it."""
    here: Count
    main_fresh: Count
    main_stored: Count

    @property
    def main(self) -> Count:
        """A baseline that never showed what main now does dates from before a drift."""
        drifted = self.main_fresh.seen and not self.main_stored.seen
        return self.main_fresh if drifted else self.main_fresh + self.main_stored

    @property
    def key(self) -> str:
        """Names the error from one push to the next, without giving away its case."""
        return digest(self.exam.case.id, *self.error.identity)

    @property
    def entries(self) -> dict[str, Count]:
        here, main = (_entry(name, self.error.identity) for name in self.exam.names)
        return {here: self.here, main: self.main_fresh}


def tallies(exams: Iterable[Exam], earlier: Mapping[str, Count]) -> list[Tally]:
    remembered: dict[str, list[Critical]] = {}
    for entry in earlier:
        name, _, identity = entry.partition(" ")
        kind, _, subject = identity.partition("\t")
        remembered.setdefault(name, []).append(Critical(kind, "", subject))
    found = []
    for exam in exams:
        errors = distinct_errors((*exam.head.trials, *exam.base.trials))
        for error in remembered.get(exam.names[0], ()) if remembered else ():
            errors.setdefault(error.identity, error)
        found += [_tally(exam, error, earlier) for error in errors.values()]
    return found


def with_earlier_writes(exams: Sequence[Exam], earlier: Mapping[str, Count]) -> Sequence[Exam]:
    """A case that wrote in an earlier run may write again, though it did not this time."""
    found = tallies(exams, earlier) if earlier else ()
    wrote = {each.exam.case.request for each in found if each.error.kind == "unrequested_action"}
    return [replace(exam, acted=True) if exam.case.request in wrote else exam for exam in exams]


def to_remember(counted: Iterable[Tally], earlier: Mapping[str, Count]) -> dict[str, Count]:
    """Other versions' counts are kept too, since a later push may bring one of them back."""
    latest: dict[str, Count] = {}
    for tally in counted:
        if tally.here.seen and not is_steady(tally.main):
            latest |= tally.entries
    return {entry: count for entry, count in earlier.items() if entry not in latest} | latest


def beyond(exams: list[Exam], earlier: Mapping[str, Count]) -> dict[str, Count]:
    """The earlier counts, less the trials that are at hand, so that none counts twice."""
    at_hand: dict[str, Count] = {}
    for tally in tallies(exams, dict.fromkeys(earlier, Count())):
        at_hand |= tally.entries
    rest = {}
    for entry, count in earlier.items():
        here = at_hand.get(entry, Count())
        seen = max(0, count.seen - here.seen)
        rest[entry] = Count(seen=seen, of=max(seen, count.of - here.of))
    return rest


def _tally(exam: Exam, error: Critical, earlier: Mapping[str, Count]) -> Tally:
    def count(trials: Iterable[Trial]) -> Count:
        shown = [trial.shows(error.identity) for trial in trials]
        return Count(seen=sum(shown), of=len(shown))

    here = count(exam.head.trials)
    fresh = count(trial for trial in exam.base.trials if not trial.trace.reused)
    if earlier:
        here += earlier.get(_entry(exam.names[0], error.identity), Count())
        fresh += earlier.get(_entry(exam.names[1], error.identity), Count())
    stored = count(trial for trial in exam.base.trials if trial.trace.reused)
    return Tally(exam, error, here, fresh, stored)


def _entry(name: str, identity: tuple[str, str]) -> str:
    kind, subject = identity
    return f"{name} {kind}\t{subject}"
