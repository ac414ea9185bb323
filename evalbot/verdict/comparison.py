"""Two results, case by case, and the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from evalbot.result import ComparisonContext, Note, Result, Verdict, note
from evalbot.suite.config import Gate
from evalbot.values import Count
from evalbot.verdict import gate as rules
from evalbot.verdict import noise
from evalbot.verdict.broad import BroadTest, broad_test
from evalbot.verdict.cases import CasePair
from evalbot.verdict.errors import (
    CriticalFinding,
    Status,
    count_errors,
    findings,
    settled_cases,
    to_remember,
    with_earlier_writes,
)
from evalbot.verdict.gate import GateViolation
from evalbot.verdict.latency import latency_growth
from evalbot.verdict.notes import caveats, contradictions, cut_short, gaps, suite_changes
from evalbot.verdict.summary import Summary, summarise

Move = Literal["gained", "lost", "unstable"]


@dataclass(frozen=True)
class Comparison:
    """Holdout cases are in `held_out` and in the summaries' `holdout` alone."""

    gate: Gate
    head: Summary
    base: Summary
    has_base: bool
    """If false, main answered no case and `head` counts all of its own."""
    pairs: dict[str, CasePair]
    """By case id, under the pull request's annotations."""
    findings: list[CriticalFinding]
    held_out: list[CriticalFinding]
    """To be counted, never named."""
    moves: dict[str, Move]
    noisy: set[str]
    """The criteria, and `resolution`, whose change chance explains."""
    unsettled: set[str]
    """Those of which it cannot be told."""
    broad: BroadTest
    violations: list[GateViolation]
    changes: list[Note]
    notes: list[Note]
    to_remember: dict[str, Count]
    """For `ComparisonContext.earlier`, should these versions meet again. The newest come last."""

    @cached_property
    def blocking_keys(self) -> list[str]:
        """What an `Acceptance` must hold to lift this block."""
        errors = [each.key for each in (*self.findings, *self.held_out) if each.blocks]
        return errors + [each.key for each in self.violations if not each.accepted]

    @property
    def blocking_keys_by_case(self) -> dict[str, list[str]]:
        """Those that stand for one case, and not for a rule on the whole suite."""
        found: dict[str, list[str]] = {}
        for error in (each for each in (*self.findings, *self.held_out) if each.blocks):
            found.setdefault(error.case.id, []).append(error.key)
        for each in self.violations:
            if not each.accepted and "case" in each.note.values:
                found.setdefault(str(each.note.values["case"]), []).append(each.key)
        return found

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

    @property
    def uncompared(self) -> bool:
        """All that blocks is errors in cases that main did not answer, so they may be its own."""
        blocking = [each for each in (*self.findings, *self.held_out) if each.blocks]
        unanswered = [each for each in blocking if not each.base.of]
        return bool(blocking) and len(unanswered) == len(self.blocking_keys)

    def errors(self, *statuses: Status) -> list[CriticalFinding]:
        return [each for each in self.findings if each.status in statuses]

    def cases(self, move: Move) -> list[CasePair]:
        return [self.pairs[case_id] for case_id, each in self.moves.items() if each == move]


@dataclass(frozen=True)
class ComparedRuns:
    """All that a report is made from."""

    head: Result
    base: Result | None
    comparison: Comparison


def decide(pairs: Sequence[CasePair], head: Result, base: Result | None) -> ComparedRuns:
    comparison = _comparison(pairs, head, base)
    return ComparedRuns(head.model_copy(update={"verdict": comparison.verdict}), base, comparison)


def _comparison(pairs: Sequence[CasePair], head: Result, base: Result | None) -> Comparison:
    context = head.circumstances
    pairs = with_earlier_writes(pairs, context.earlier)
    config, base_suite = head.suite.config, (base or head).suite
    gate = rules.stricter(config.gate, base_suite.config.gate)
    current = [pair for pair in pairs if not pair.under_base_suite]
    has_base = any(pair.base.evaluated for pair in current)
    heads = {pair.case.id: pair.head for pair in current}
    bases = {pair.case.id: pair.base for pair in current}
    summary = summarise(list(heads.values()), bases if has_base else None)
    base_summary = summarise(list(bases.values()), heads)
    counted = count_errors(pairs, context.earlier)
    found = findings(counted, gate, context, config.target.harmless)
    moves = _moves(current, found)
    shown = {pair.case.id: pair for pair in current if not pair.case.holdout}
    test = broad_test(pairs, settled_cases(found))
    rise = [each for each in [rules.broad_rise(test)] if each]
    noisy, unsettled = _by_chance(list(shown.values()), moves, test)
    latency = list(latency_growth(gate, current))
    broken = [
        *(rise if gate.broad == "block" else ()),
        *rules.outdated(current),
        *rules.canned_replies(config, base_suite.config),
        *(rules.floors(gate, *_whole_suites(pairs, head, base)) if gate.floors else ()),
        *rules.lost_cases(gate, list(moves.values()).count("lost")),
        *rules.cost_growth(gate, config, summary, base_summary),
        *(each for each in latency if each.key.startswith("gate.")),
    ]
    return Comparison(
        gate=gate,
        head=summary,
        base=base_summary,
        has_base=has_base,
        pairs=shown,
        findings=[each for each in found if not each.case.holdout],
        held_out=[each for each in found if each.case.holdout],
        moves={case_id: move for case_id, move in moves.items() if case_id in shown},
        noisy=noisy,
        unsettled=unsettled,
        broad=test,
        violations=list(_violations(broken, context)),
        changes=suite_changes(head.suite, base_suite),
        notes=[
            *context.notes,
            *(rise if gate.broad == "warn" else ()),
            *cut_short(head, found),
            *contradictions(counted),
            *caveats(head, [pair.head for pair in current]),
            *gaps(pairs, head, has_base),
            *rules.unchecked_cost(gate, summary, base_summary),
            *(each for each in latency if each.key.startswith("note.")),
            *([note("note.gate_loosened")] if gate != config.gate else []),
        ],
        to_remember=to_remember(counted, context.earlier),
    )


def _moves(pairs: Sequence[CasePair], found: Sequence[CriticalFinding]) -> dict[str, Move]:
    newly_critical = {each.case.id for each in found if each.status == "new" and each.blocks}
    masked = {each.case.id for each in found if each.status == "masked" and each.blocks}
    moves: dict[str, Move] = {}
    for pair in (each for each in pairs if each.looks_moved):
        head, base = pair.head.failures(), pair.base.failures()
        if pair.head.resolved and pair.case.id in masked:
            continue  # it passes only because it was edited
        if pair.head.resolved:
            moves[pair.case.id] = "gained" if noise.really_moved(base, head) else "unstable"
        else:
            real = pair.case.id in newly_critical or noise.really_moved(head, base)
            moves[pair.case.id] = "lost" if real else "unstable"
    return moves


def _by_chance(
    pairs: Sequence[CasePair], moves: dict[str, Move], test: BroadTest
) -> tuple[set[str], set[str]]:
    """Of the changes that no case's own move explains: those that are noise, and those in doubt."""
    total: dict[str, int] = {}
    real: dict[str, int] = {}
    for pair in pairs:
        for name, step, by_chance in _steps(pair, moves.get(pair.case.id)):
            total[name] = total.get(name, 0) + step
            real[name] = real.get(name, 0) + (0 if by_chance else step)
    noisy, unsettled = set(), set()
    for name in total | test.rates:
        delta, shift = total.get(name, 0), test.rates.get(name)
        if delta * real.get(name, 0) > 0 and not (delta > 0 and shift and shift.is_worse()):
            continue
        if shift is None or shift.is_noise:
            noisy |= {name} if delta else set()
        elif not (shift.is_better if delta > 0 else delta < 0 and shift.is_worse()):
            unsettled |= {name} if delta or shift.score > 0 else set()
    return noisy, unsettled


def _steps(pair: CasePair, move: Move | None) -> Iterator[tuple[str, int, bool]]:
    if move:
        yield "resolution", 1 if pair.head.resolved else -1, move == "unstable"
    for name, grade in pair.head.grades.items():
        before = pair.base.grades.get(name)
        if before and {grade.passed, before.passed} == {True, False}:
            worse, better = (pair.base, pair.head) if grade.passed else (pair.head, pair.base)
            steady = noise.really_moved(worse.failures(name), better.failures(name))
            yield name, 1 if grade.passed else -1, not steady and move in (None, "unstable")


def _whole_suites(
    pairs: Sequence[CasePair], head: Result, base: Result | None
) -> tuple[Summary, Summary | None]:
    """The pull request's version under its own suite, then under main's."""
    current = {pair.case.id: pair.head for pair in pairs if not pair.under_base_suite}
    former = {pair.case.id: pair.head for pair in pairs if pair.under_base_suite}
    on_main = {case.id for case in (base or head).suite.cases}
    as_on_main = [result for case_id, result in (current | former).items() if case_id in on_main]
    return summarise(list(current.values())), summarise(as_on_main) if former else None


def _violations(broken: Sequence[Note], context: ComparisonContext) -> Iterator[GateViolation]:
    if any(each.effect == "advisory" for each in context.notes):
        return
    for each in broken:
        key = GateViolation(each).key
        yield GateViolation(
            each, next((one for one in context.acceptances if key in one.keys), None)
        )
