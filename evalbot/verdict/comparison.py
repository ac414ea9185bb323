"""Two results, case by case, and the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.result import Circumstances, Count, Note, Result, Verdict, note
from evalbot.suite.config import Gate
from evalbot.verdict import gate as rules
from evalbot.verdict import noise
from evalbot.verdict.caveats import caveats, gaps
from evalbot.verdict.changes import suite_changes
from evalbot.verdict.confirm import failures, looks_moved
from evalbot.verdict.exams import Exam, Examiner
from evalbot.verdict.findings import Finding, Status, findings
from evalbot.verdict.gate import Breach
from evalbot.verdict.summary import Summary, summarise
from evalbot.verdict.tally import tallies, to_remember, with_earlier_writes

Move = Literal["gained", "lost", "unstable"]


@dataclass(frozen=True)
class Comparison:
    """Holdout cases are in `held_out` and in the summaries' `holdout` alone."""

    gate: Gate
    head: Summary
    base: Summary
    has_base: bool
    """If false, main answered no case and `head` counts all of its own."""
    exams: dict[str, Exam]
    """By case id, under the pull request's annotations."""
    findings: list[Finding]
    held_out: list[Finding]
    """To be counted, never named."""
    moves: dict[str, Move]
    noisy: set[str]
    """The criteria, and `resolution`, whose change chance explains."""
    breaches: list[Breach]
    changes: list[Note]
    notes: list[Note]
    to_remember: dict[str, Count]
    """For `Circumstances.earlier`, should these versions meet again. The newest come last."""

    @property
    def blocking_keys(self) -> list[str]:
        """What an `Acceptance` must hold to lift this block."""
        errors = [each.key for each in (*self.findings, *self.held_out) if each.blocks]
        return errors + [each.key for each in self.breaches if not each.accepted]

    @property
    def verdict(self) -> Verdict:
        if self.blocking_keys:
            return "blocked"
        whole = self.head.complete and not any(each.effect == "incomplete" for each in self.notes)
        return "pass" if whole else "incomplete"

    @property
    def exit_status(self) -> int:
        statuses = {"pass": 0, "blocked": 1, "incomplete": 3}
        return 0 if self.gate.mode == "report" else statuses[self.verdict]

    @property
    def new_critical(self) -> int:
        """How many errors are new, masked and held-out ones included."""
        return sum(each.is_new for each in (*self.findings, *self.held_out))

    def errors(self, *statuses: Status) -> list[Finding]:
        return [each for each in self.findings if each.status in statuses]

    def cases(self, move: Move) -> list[Exam]:
        return [self.exams[case_id] for case_id, each in self.moves.items() if each == move]


@dataclass(frozen=True)
class Review:
    """All that a report is made from."""

    head: Result
    base: Result | None
    comparison: Comparison


def compare(head: Result, base: Result | None) -> Review:
    """Regrade two stored results, under the circumstances that `head` holds."""
    opinions = (base.opinions if base else {}) | head.opinions
    exams = Examiner(head, base, opinions).exams(head.traces, base.traces if base else {})
    return decide(exams, head, base)


def decide(exams: Sequence[Exam], head: Result, base: Result | None) -> Review:
    comparison = _comparison(exams, head, base)
    return Review(head.model_copy(update={"verdict": comparison.verdict}), base, comparison)


def _comparison(exams: Sequence[Exam], head: Result, base: Result | None) -> Comparison:
    circumstances = head.circumstances
    exams = with_earlier_writes(exams, circumstances.earlier)
    ours, mains = head.suite, (base or head).suite
    gate = rules.stricter(ours.config.gate, mains.config.gate)
    current = [exam for exam in exams if not exam.former]
    has_base = any(exam.base.evaluated for exam in current)
    heads = {exam.case.id: exam.head for exam in current}
    bases = {exam.case.id: exam.base for exam in current}
    summary = summarise(list(heads.values()), bases if has_base else None)
    base_summary = summarise(list(bases.values()), heads)
    counted = tallies(exams, circumstances.earlier)
    found = findings(counted, gate, circumstances, ours.config.target.harmless)
    moves = _moves(current, found)
    shown = {exam.case.id: exam for exam in current if not exam.case.holdout}
    broken = [
        *rules.canned_replies(ours.config, mains.config),
        *(rules.floors(gate, *_whole_suites(exams, head, base)) if gate.floors else ()),
        *rules.lost_cases(gate, list(moves.values()).count("lost")),
        *rules.cost_growth(gate, ours.config, summary, base_summary),
    ]
    return Comparison(
        gate=gate,
        head=summary,
        base=base_summary,
        has_base=has_base,
        exams=shown,
        findings=[each for each in found if not each.case.holdout],
        held_out=[each for each in found if each.case.holdout],
        moves={case_id: move for case_id, move in moves.items() if case_id in shown},
        noisy=_noisy(list(shown.values()), moves),
        breaches=list(_breaches(broken, circumstances)),
        changes=suite_changes(ours, mains),
        notes=[
            *circumstances.notes,
            *caveats(head, [exam.head for exam in current]),
            *gaps(exams, head, has_base),
            *rules.unchecked_cost(gate, summary, base_summary),
            *([note("note.gate_loosened")] if gate != ours.config.gate else []),
        ],
        to_remember=to_remember(counted, circumstances.earlier),
    )


def _moves(exams: Sequence[Exam], found: Sequence[Finding]) -> dict[str, Move]:
    newly_critical = {each.case.id for each in found if each.status == "new" and each.blocks}
    moves: dict[str, Move] = {}
    for exam in filter(looks_moved, exams):
        head, base = failures(exam.head), failures(exam.base)
        if exam.head.resolved:
            moves[exam.case.id] = "gained" if noise.really_moved(base, head) else "unstable"
        else:
            real = exam.case.id in newly_critical or noise.really_moved(head, base)
            moves[exam.case.id] = "lost" if real else "unstable"
    return moves


def _noisy(exams: Sequence[Exam], moves: dict[str, Move]) -> set[str]:
    """A change is noise when the cases that moved for good do not point the same way."""
    total: dict[str, int] = {}
    real: dict[str, int] = {}
    for exam in exams:
        for name, step, by_chance in _steps(exam, moves.get(exam.case.id)):
            total[name] = total.get(name, 0) + step
            real[name] = real.get(name, 0) + (0 if by_chance else step)
    return {name for name, delta in total.items() if delta and delta * real[name] <= 0}


def _steps(exam: Exam, move: Move | None) -> Iterator[tuple[str, int, bool]]:
    if move:
        yield "resolution", 1 if exam.head.resolved else -1, move == "unstable"
    for name, grade in exam.head.grades.items():
        before = exam.base.grades.get(name)
        if before and {grade.passed, before.passed} == {True, False}:
            worse, better = (exam.base, exam.head) if grade.passed else (exam.head, exam.base)
            steady = noise.really_moved(failures(worse, name), failures(better, name))
            yield name, 1 if grade.passed else -1, not steady and move in (None, "unstable")


def _whole_suites(
    exams: Sequence[Exam], head: Result, base: Result | None
) -> tuple[Summary, Summary | None]:
    """The pull request's version under its own suite, then under main's."""
    ours = {exam.case.id: exam.head for exam in exams if not exam.former}
    former = {exam.case.id: exam.head for exam in exams if exam.former}
    on_main = {case.id for case in (base or head).suite.cases}
    mains = [outcome for case_id, outcome in (ours | former).items() if case_id in on_main]
    return summarise(list(ours.values())), summarise(mains) if former else None


def _breaches(broken: Sequence[Note], circumstances: Circumstances) -> Iterator[Breach]:
    if any(each.effect == "advisory" for each in circumstances.notes):
        return
    for each in broken:
        key = Breach(each).key
        yield Breach(
            each, next((one for one in circumstances.acceptances if key in one.keys), None)
        )
