"""The same cases, put to both versions under the same annotations.

Whoever edits the prompt can edit the suite. So wherever the pull request changed a case or a
grading rule, both versions are also graded on main's own form of that case.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from evalbot import keys
from evalbot.evaluation.answers import as_far_as, carried_on, with_answers
from evalbot.evaluation.effects import has_acted
from evalbot.evaluation.grades import GradeCache
from evalbot.evaluation.revisions import RevisedCase, left_behind, revise
from evalbot.evaluation.run import VersionRun
from evalbot.evaluation.updates import follow_knowledge
from evalbot.grading.context import GradingContext
from evalbot.lint.replacements import KnowledgeEdit
from evalbot.result import Recent, Result, Selection
from evalbot.suite.case import Case
from evalbot.suite.config import Tools
from evalbot.suite.knowledge import Knowledge
from evalbot.trace import Trace
from evalbot.verdict.cases import CasePair, CaseResult, Trial
from evalbot.verdict.comparison import ComparedRuns, decide
from evalbot.verdict.memory import memory_key

Traces = Mapping[str, Sequence[Trace]]


@dataclass(frozen=True)
class Rubric:
    """One side's suite, as it applies to both versions. Each keeps its own knowledge."""

    head: GradingContext
    base: GradingContext
    versions: tuple[str, str]
    """For `CasePair.versions`."""


@dataclass(frozen=True)
class Pairing:
    """What is to be compared. It depends on no trace."""

    under_head: Rubric
    under_base: Rubric
    cases: list[Case]
    base_cases: list[tuple[Case, Case]]
    """Main's cases that could grade differently: as they stand, and as they may be updated."""
    reannotated: dict[str, Case]
    """By id, main's form of the cases whose expectations changed along with the bot."""
    answered: dict[str, Case]
    """By id, main's form of the cases whose `answers` changed, with the new ones."""
    unchanged: dict[str, Case]
    """By id, the cases that both suites grade alike."""
    recent: Mapping[str, Recent]
    """Main's memory."""
    revised: dict[str, RevisedCase]
    """By id, the cases of which the change replaced a fact in the knowledge base."""

    def as_on_head(self, case: Case) -> tuple[GradingContext, Case]:
        return self.under_head.head, case

    def as_on_main(self, case: Case) -> tuple[GradingContext, Case]:
        """How to grade one of main's own cases, with no second grading where it is unchanged."""
        twin = self.unchanged.get(case.id)
        return (self.under_head.base, twin) if twin else (self.under_base.base, case)

    @property
    def requests(self) -> list[Case]:
        """One case for each request that both versions must answer."""
        cases = {case.request: case for case in self.cases}
        return [*cases.values(), *(old for old, _ in self.base_cases if old.request not in cases)]


def plan_pairs(head: Result, base: Result | None) -> Pairing:
    suites = head.suite, (base or head).suite
    say = head.suite.config.translator
    after, before = (Knowledge(suite.knowledge) for suite in suites)
    under_head, under_base = (
        Rubric(
            GradingContext(suite, after, say),
            GradingContext(suite, before, say),
            (
                keys.graded_version(head.fingerprint, rules),
                keys.graded_version(base.fingerprint if base else None, rules),
            ),
        )
        for suite, rules in zip(suites, map(keys.grading_rules, suites), strict=True)
    )
    cases, on_main = head.cases, {case.id: case for case in suites[1].cases}
    kept = [(on_main[case.id], case) for case in cases if case.id in on_main]
    ids = {case.id for case in head.suite.cases}
    removed = (head.selection or Selection()).pick(c for c in on_main.values() if c.id not in ids)
    same_rules = under_head.versions == under_base.versions
    unchanged = {new.id: new for old, new in kept if same_rules and _graded_alike(old, new)}
    edit = KnowledgeEdit(before, after)
    edited = [
        (old, follow_knowledge(old, new, edit)) for old, new in kept if old.id not in unchanged
    ]
    bot_changed = base is not None and base.fingerprint != head.fingerprint
    reannotated = {
        old.id: old for old, new in kept if bot_changed and old.expectations != new.expectations
    }
    now = {case.id: case for case in cases}
    answered = {
        old.id: longer
        for old, followed in edited
        if (longer := with_answers(followed, now[old.id]))
    }
    revised: dict[str, RevisedCase] = {}
    updated: dict[str, Case] = {}
    if after.files != before.files:
        revised = {new.id: it for new in cases if (it := revise(on_main.get(new.id), new, edit))}
        behind = filter(None, (left_behind(old, edit, old) for old in removed))
        updated = {each.after.id: each.after for each in behind if each.sure}
    base_cases = [*((old, updated.get(old.id, old)) for old in removed), *edited]
    recent = _usable_memory(head, base) if base else head.recent
    return Pairing(
        under_head,
        under_base,
        cases,
        base_cases,
        reannotated,
        answered,
        unchanged,
        recent,
        revised,
    )


def _usable_memory(head: Result, base: Result) -> dict[str, Recent]:
    """It excuses what cannot be repeated, so a change must not make a case so to be excused."""
    if base.suite.config.target.harmless and not head.suite.config.target.harmless:
        return {}
    repeated = {case.id for case in base.suite.cases if case.repeat}
    frozen = {memory_key(case) for case in head.cases if not case.repeat and case.id in repeated}
    return {key: each for key, each in base.recent.items() if key not in frozen}


def pair_cases(pairing: Pairing, head: Traces, base: Traces, cache: GradeCache) -> list[CasePair]:
    """Graded with the judgements at hand."""
    under_head, under_base = pairing.under_head, pairing.under_base
    tools = under_head.head.config.tools, under_base.head.config.tools

    def result(context: GradingContext, case: Case, traces: Traces) -> CaseResult:
        return cache.case_result(context, case, traces.get(case.request, ()))

    def pair(rubric: Rubric, after: CaseResult, before: CaseResult) -> CasePair:
        base_acted = _acted(before, tools)
        acted = base_acted or _acted(after, tools)
        recent = pairing.recent.get(memory_key(before.case)) if pairing.recent else None
        revised = pairing.revised.get(after.case.id) if rubric is under_head else None
        revision = revised.revision(partial(result, rubric.head, traces=head)) if revised else None
        return CasePair(
            after,
            before,
            rubric is under_base,
            rubric.versions,
            acted,
            base_acted,
            recent,
            revision,
        )

    pairs = []
    for case in pairing.cases:
        on_main = result(under_head.base, case, base)
        revised = pairing.revised.get(case.id)
        if revised and revised.case_follows and not on_main.resolved:
            # Main was right to give the fact of its own knowledge base, so the new one is no gain.
            on_main = replace(result(under_head.base, revised.before, base), case=case)
        if old := pairing.reannotated.get(case.id):
            on_main = _excused(on_main, result(under_base.base, old, base))
        pairs.append(pair(under_head, result(under_head.head, case, head), on_main))
    for old, updated in pairing.base_cases:
        on_main = result(under_base.base, old, base)
        on_head = result(under_base.head, updated, head)
        if longer := pairing.answered.get(old.id):
            if not on_head.evaluated:  # a recording holds only the longer conversation
                cut = [as_far_as(updated, trace) for trace in head.get(longer.request, ())]
                on_head = cache.case_result(under_base.head, updated, cut or on_head.errors)
            on_head = carried_on(on_head, result(under_base.head, longer, head), on_main)
        pairs.append(pair(under_base, on_head, on_main))
    return pairs


def judge_pairs(
    pairing: Pairing, head: VersionRun, main: VersionRun | None, cache: GradeCache
) -> list[CasePair]:
    """The same, once each suite's own judge has been asked whatever is lacking."""
    traces = head.traces, main.traces if main else {}
    pairs, answered = pair_cases(pairing, *traces, cache), False
    for run in filter(None, (head, main)):
        own = (pair for pair in pairs if pair.under_base_suite == (run is main))
        results = (result for pair in own for result in (pair.head, pair.base))
        answered |= not head.interrupted and cache.ask(
            results, run, lambda: head.interrupted, head.spending
        )
    return pair_cases(pairing, *traces, cache) if answered else pairs


def regrade(head: Result, base: Result | None) -> ComparedRuns:
    """Judge two stored results with today's graders, in the context that `head` holds."""
    cache = GradeCache((base.opinions if base else {}) | head.opinions)
    pairs = pair_cases(plan_pairs(head, base), head.traces, base.traces if base else {}, cache)
    return decide(pairs, head, base)


def _acted(result: CaseResult, tools: Sequence[Tools]) -> bool:
    return any(has_acted(result.case, trace, tools) for trace in result.traces)


def _excused(on_main: CaseResult, own: CaseResult) -> CaseResult:
    """Main has no error for missing a new expectation, as long as it met the one that it had.

    Otherwise a new price that the bot has not learnt would pass as an old fault.
    """
    old, new = own.case, on_main.case
    changed = {name for name in old.criteria if _checks(old, name) != _checks(new, name)}

    def excuse(trial: Trial) -> Trial:
        # Where the question changed too, main's other trials must speak for this one.
        own_trials = [each for each in own.trials if each.trace is trial.trace] or own.trials
        failed = {
            name
            for each in own_trials
            for name, grade in each.grading.grades.items()
            if grade.passed is False
        }
        kept = (each for each in trial.grading.critical if each.criterion not in changed - failed)
        return Trial(trial.trace, replace(trial.grading, critical=tuple(kept)))

    return replace(on_main, trials=tuple(map(excuse, on_main.trials)))


def _checks(case: Case, criterion: str) -> list[object]:
    return [expect.checks.get(criterion) for expect in case.expectations]


def _graded_alike(old: Case, new: Case) -> bool:
    names = (
        "request",
        "holdout",
        *keys.ANNOTATIONS,
    )  # a holdout case leaves the rates, and their floors
    return all(getattr(old, key) == getattr(new, key) for key in names)
