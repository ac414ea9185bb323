"""Which cases to run again, and how often, before anything is decided."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.result import Circumstances, Count
from evalbot.suite.case import Case
from evalbot.verdict import noise
from evalbot.verdict.exams import Exam
from evalbot.verdict.outcome import Outcome, distinct_errors
from evalbot.verdict.tally import Tally, tallies, with_earlier_writes

Wanted = list[tuple[Case, int]]

_MAX_FAULTS = 3
"""A case that keeps timing out is not worth twenty more waits."""


@dataclass(frozen=True)
class Room:
    """What one side can still be asked."""

    runs: bool
    harmless: bool
    max_trials: int

    def is_safe(self, exam: Exam) -> bool:
        return self.runs and exam.is_repeatable(self.harmless)

    def allows(self, exam: Exam, outcome: Outcome, done: int) -> int:
        healthy = outcome.evaluated and len(outcome.errors) < _MAX_FAULTS
        return max(0, self.max_trials - done) if self.is_safe(exam) and healthy else 0


def trials_wanted(
    exams: Sequence[Exam], circumstances: Circumstances, here: Room, main: Room, calls: int
) -> tuple[Wanted, Wanted]:
    """The next trials for each side, within `calls`. Critical errors are served first."""
    exams = with_earlier_writes(exams, circumstances.earlier)
    accepted = {key for each in circumstances.acceptances for key in each.keys}
    suspects = (each for each in tallies(exams, circumstances.earlier) if each.key not in accepted)
    needs = [*(_for_error(each, here, main) for each in suspects), *_for_moves(exams, here, main)]
    wanted: tuple[dict[str, tuple[Case, int]], ...] = {}, {}
    for case, *counts in needs:
        for side, count in zip(wanted, counts, strict=True):
            already = side.get(case.request, (case, 0))[1]
            more = min(count - already, calls // len(case.input))
            if more > 0:
                side[case.request] = case, already + more
                calls -= more * len(case.input)
    return list(wanted[0].values()), list(wanted[1].values())


def repeats_wanted(exams: Sequence[Exam], room: Room, calls: int) -> Wanted:
    """On main's own run: enough trials of each critical error to know whether it is steady."""
    wanted = []
    for exam in exams:
        done = len(exam.head.trials)
        more = min(noise.STEADY - done, room.allows(exam, exam.head, done))
        cost = more * len(exam.case.input)
        if 0 < cost <= calls and distinct_errors(exam.head.trials):
            wanted.append((exam.case, more))
            calls -= cost
    return wanted


def failures(outcome: Outcome, criterion: str | None = None) -> Count:
    """In how many trials the case, or one of its criteria, failed."""
    gradings = [trial.grading for trial in outcome.trials]
    if criterion is None:
        return Count(seen=sum(not each.resolved for each in gradings), of=len(gradings))
    results = [each.grades[criterion].passed for each in gradings if criterion in each.grades]
    return Count(seen=results.count(False), of=len(results) - results.count(None))


def looks_moved(exam: Exam) -> bool:
    return {exam.head.resolved, exam.base.resolved} == {True, False}


def _for_error(tally: Tally, here: Room, main: Room) -> tuple[Case, int, int]:
    exam = tally.exam
    room_here = here.allows(exam, exam.head, tally.here.of)
    # Main's stored trials leave room for fresh ones: only those can show a drift.
    stored = min(tally.main.of - tally.main_fresh.of, main.max_trials - noise.STEP)
    room_main = main.allows(exam, exam.base, tally.main_fresh.of + max(0, stored))
    more_here, more_main = noise.trials_for_error(tally.here, tally.main)
    if not room_main and not tally.main.seen and noise.is_steady(tally.here):
        more_here = 0  # nothing more can be learnt from this side alone
    if noise.clearly_worse(tally.here, tally.main):
        more_main = noise.STEP - tally.main_fresh.of
    return exam.case, min(more_here, room_here), min(more_main, room_main)


def _for_moves(exams: Sequence[Exam], here: Room, main: Room) -> Iterator[tuple[Case, int, int]]:
    for exam in exams:
        if exam.former or not looks_moved(exam):
            continue
        head, base = failures(exam.head), failures(exam.base)
        room_here = here.allows(exam, exam.head, head.of)
        room_main = main.allows(exam, exam.base, base.of)
        if exam.base.resolved:
            more_here, more_main = noise.trials_for_move(head, base)
        else:
            more_main, more_here = noise.trials_for_move(base, head)
        if not room_main and more_main:
            more_here = min(noise.STEP, noise.STEADY - head.of)
        yield exam.case, min(more_here, room_here), min(more_main, room_main)
