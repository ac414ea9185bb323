"""Break the bot on purpose, one mutant at a time, and see whether the suite notices."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from pydantic import Field, ValidationError

from evalbot import keys
from evalbot.errors import BadInput, CannotEvaluate, EvalbotError, Problem
from evalbot.evaluation.pairing import plan_pairs
from evalbot.evaluation.run import blank_result
from evalbot.experiments.mutate_texts import OWN_FILES, Texts
from evalbot.experiments.trying import Laboratory, Stopped, TryCases
from evalbot.grading.grades import Judgement
from evalbot.language.words import Words
from evalbot.messages import say
from evalbot.running.runner import Wanted
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.values import Count, Value, digest
from evalbot.verdict import noise
from evalbot.verdict.cases import CaseResult, distinct_errors
from evalbot.verdict.mutants import HOLDOUT, LeftOut, Mutant, Mutation, Outcome, Unevaluated
from evalbot.version import Version

_log = logging.getLogger(__name__)

_CONFIRMING = 6
"""Further trials on each side that make a steady failure clearly worse."""

Symptom = tuple[str, str] | str
"""A critical error's identity, or a criterion that failed."""


class Progress(Value):
    """What was paid for, and need not be again."""

    of: str
    """A digest of the bot and of its suite."""
    outcomes: tuple[Outcome, ...] = ()
    traces: dict[str, tuple[Trace, ...]] = Field(default_factory=dict)
    """Of the true bot, by case."""
    judgements: dict[str, Judgement] = Field(default_factory=dict)


def check_target(version: Version) -> None:
    target, file = version.suite.config.target, version.suite.files[0]
    if target.remote or target.replayed:
        raise BadInput(Problem(say("mutate.unreachable"), say("mutate.unreachable_fix"), file))
    if not target.harmless:
        raise BadInput(Problem(say("mutate.real_writes"), say("mutate.real_writes_fix"), file))


def subject_of(version: Version, cases: Sequence[Case]) -> str:
    """Whatever can change an outcome. Raising the budget changes none."""
    files = {name: sha for name, sha in version.bot_files.items() if not OWN_FILES.search(name)}
    bot = keys.fingerprint(files, version.target_keys, version.suite.knowledge), version.settings
    asked = [(case.request, keys.annotations(case), case.repeat, case.holdout) for case in cases]
    gate = version.suite.config.gate.model_dump(mode="json")
    return digest(bot, keys.grading_rules(version.suite), gate, asked)


@dataclass
class _Findings:
    """Of one mutant, so far."""

    caught: list[Case] = field(default_factory=list)
    noisy: list[Case] = field(default_factory=list)
    failed: Counter[str] = field(default_factory=Counter)
    """Cases, by criterion and under `resolution`, as the rates count them."""
    blocks: bool = False
    gap: Unevaluated | None = None


class _Bench:
    """Keeps one version up at a time: two might want the same port."""

    def __init__(self, laboratory: Laboratory) -> None:
        self._laboratory, self._stack = laboratory, ExitStack()
        self._up: tuple[Version, TryCases] | None = None

    def on(self, version: Version) -> TryCases:
        if not self._up or self._up[0] is not version:
            self.close()
            self._up = version, self._stack.enter_context(self._laboratory.trying(version))
        return self._up[1]

    def close(self) -> None:
        self._up = None
        self._stack.close()


class Mutating:
    def __init__(
        self,
        version: Version,
        texts: Texts,
        cases: Sequence[Case],
        laboratory: Laboratory,
        earlier: Sequence[Progress],
    ) -> None:
        self._version = self._true = version
        self._texts, self._cases, self._laboratory = texts, cases, laboratory
        self._config, self._bench = version.suite.config, _Bench(laboratory)
        self._subject = subject_of(version, cases)
        # Whatever a mutant says, it is graded against the true files.
        self._context = plan_pairs(blank_result(version, None), None).under_head.head
        self._done = {each.mutant: each for one in earlier for each in one.outcomes}
        for each in earlier:
            laboratory.cache.judgements |= each.judgements
        traces = {name: each for one in earlier for name, each in one.traces.items()}
        self._truth = {
            case.id: laboratory.cache.case_result(self._context, case, traces.get(case.id, ()))
            for case in cases
            if case.repeat
        }
        self._words: dict[str, set[str]] = {}

    def run(self, mutants: Sequence[Mutant], keep: Callable[[Progress, int], None]) -> Mutation:
        """`keep` is given the progress after each step, with the number of mutants tried."""
        outcomes = {each: self._done[each] for each in mutants if each in self._done}
        stopped = None
        try:
            if todo := [each for each in mutants if each not in outcomes]:
                # The true bot runs in a copy too, so that a mutant differs by its break alone.
                with self._version.with_files({}) as self._true:
                    self._prepare(len(todo))
                    keep(self._progress(), len(outcomes))
                    for mutant in todo:
                        outcomes[mutant] = outcome = self._outcome(mutant)
                        if not outcome.why_not:
                            self._done[mutant] = outcome
                        keep(self._progress(), len(outcomes))
        except (Stopped, KeyboardInterrupt) as reason:
            stopped = str(reason) or say("mutate.interrupted")
        return Mutation(
            outcomes=tuple(
                outcomes.get(each) or Outcome(mutant=each, why_not="stopped") for each in mutants
            ),
            left_out=self._left_out() if outcomes else {},
            stopped=stopped,
            calls=self._laboratory.spending.calls,
        )

    def _prepare(self, mutants: int) -> None:
        """Says the estimate, and learns what the true bot answers."""
        lacking = [(each.case, 1) for each in self._truth.values() if not _is_graded(each)]
        first = sum(case.most_turns for case, _ in lacking)
        suite = sum(len(each.case.input) for each in self._truth.values())
        caught, survived = first + mutants * (1 + 2 * _CONFIRMING), first + mutants * suite
        _log.info(
            say("mutate.estimate", n=mutants, cases=len(self._truth), few=caught, many=survived)
        )
        with closing(self._bench):
            for result in self._answers(self._true, lacking):
                self._truth[result.case.id] = result
        if not any(each.trials for each in self._truth.values()):
            errors = (trace.error for each in self._truth.values() for trace in each.errors)
            why = next(errors, say("mutate.no_truth_fix"))
            raise CannotEvaluate(say("mutate.no_truth", why=why))
        self._words = {name: _words_of(each) for name, each in self._truth.items() if each.trials}

    def _outcome(self, mutant: Mutant) -> Outcome:
        found = _Findings()
        try:
            files = {mutant.file: self._texts.broken(mutant)}
            with self._version.with_files(files) as version, closing(self._bench):
                self._hunt(version, self._likeliest(mutant), found)
        except (EvalbotError, ValidationError, OSError, UnicodeError):
            return Outcome(mutant=mutant, why_not="no_start")
        if found.gap and not found.blocks:  # the case that could not tell might have blocked
            return Outcome(mutant=mutant, why_not=found.gap)
        caught, noisy = _names(found.caught), _names(found.noisy)
        return Outcome(mutant=mutant, caught_by=caught, blocks=found.blocks, noisy=noisy)

    def _hunt(self, version: Version, queue: list[Case], found: _Findings) -> None:
        size, answered, gate = 1, False, self._config.gate
        while queue:
            batch, queue = queue[:size], queue[size:]
            size = min(2 * size, 4 * self._config.concurrency)
            for result in self._answers(version, [(case, 1) for case in batch]):
                answered |= bool(result.observed)
                self._examine(version, result, found)
                found.failed.update(_failures(result))
                found.blocks |= bool(found.caught) and self._breaks_a_floor(found.failed)
                if found.blocks:
                    return
            if found.caught and gate.max_lost is None and not gate.floors:
                queue = [case for case in queue if _may_block(self._truth[case.id])]
        if not answered:
            found.gap = "no_start"

    def _breaks_a_floor(self, failed: Counter[str]) -> bool:
        """Even if every case that was not tried passes."""
        rated = [case for case in self._version.suite.cases if not case.holdout]
        for name, floor in self._config.gate.floors.items():
            of = sum(name in ("resolution", *case.criteria) for case in rated)
            if failed[name] and (of - failed[name]) / of < floor:
                return True
        return False

    def _examine(self, version: Version, result: CaseResult, found: _Findings) -> None:
        case, most_lost = result.case, self._config.gate.max_lost
        if not result.trials or _graded(self._truth[case.id]) - _graded(result):
            found.gap = "no_answer"
        # Critical errors come first, and the trials that test one may show another.
        examined: list[Symptom] = []
        while symptom := next((each for each in _symptoms(result) if each not in examined), None):
            examined.append(symptom)
            is_critical = isinstance(symptom, tuple)
            if not is_critical and (case in found.caught or (found.caught and most_lost is None)):
                return
            result = self._settled(version, result, symptom)
            here, true = _count(result, symptom), _count(self._truth[case.id], symptom)
            if noise.clearly_worse(here, true) or (noise.is_steady(here) and not true.seen):
                found.caught.append(case)
                lost = sum(not each.holdout for each in found.caught)
                found.blocks = is_critical or (most_lost is not None and lost > most_lost)
                if found.blocks:
                    return
            elif here.rate >= 0.5 and not true.seen:
                found.gap = "unconfirmed"
            elif true.rate < 1:
                found.noisy.append(case)

    def _settled(self, version: Version, result: CaseResult, symptom: Symptom) -> CaseResult:
        """With as many more trials, here and of the true bot, as the gate would ask for."""
        case, most = result.case, self._config.gate.max_trials
        while True:
            truth = self._truth[case.id]
            here, true = noise.trials_for_error(_count(result, symptom), _count(truth, symptom))
            here = min(here, most - len(result.traces))
            # The true bot's trials serve every mutant, and each visit to it costs two starts.
            ahead = len(truth.traces) > len(result.traces) and here > 0
            true = min(_CONFIRMING if true and not ahead else 0, most - len(truth.traces))
            before = len(result.traces) + len(truth.traces)
            if here > 0:
                result = _joined(result, *self._try(version, [(case, here)]))
            if true > 0:
                truth = self._truth[case.id] = _joined(
                    truth, *self._try(self._true, [(case, true)])
                )
            if len(result.traces) + len(truth.traces) == before:
                return result

    def _answers(self, version: Version, wanted: Wanted) -> Iterator[CaseResult]:
        """A case that got no answer has a second chance."""
        results = self._try(version, wanted)
        yield from (each for each in results if each.observed)
        yield from self._try(version, [(each.case, 1) for each in results if not each.observed])

    def _try(self, version: Version, wanted: Wanted) -> list[CaseResult]:
        return self._bench.on(version)(wanted, self._context) if wanted else []

    def _likeliest(self, mutant: Mutant) -> list[Case]:
        """By the words that a case shares with the break and its lines. Rare ones count most."""
        uses = Counter(word for words in self._words.values() for word in words)
        near = Words(f"{mutant.file} {self._texts.around(mutant)}").distinct
        own = Words(mutant.was).distinct

        def score(name: str) -> float:
            words = self._words[name]
            return sum((3 if word in own else 1) / uses[word] for word in sorted(near & words))

        return [self._truth[name].case for name in sorted(self._words, key=score, reverse=True)]

    def _left_out(self) -> dict[LeftOut, tuple[str, ...]]:
        cases: dict[LeftOut, list[Case]] = {
            "not_repeatable": [case for case in self._cases if not case.repeat],
            "not_graded": [each.case for each in self._truth.values() if not _is_graded(each)],
        }
        return {why: _names(each) for why, each in cases.items() if each}

    def _progress(self) -> Progress:
        return Progress(
            of=self._subject,
            outcomes=tuple(self._done.values()),
            traces={name: each.traces for name, each in self._truth.items()},
            judgements={
                key: each
                for key, each in self._laboratory.cache.judgements.items()
                if not each.failed
            },
        )


def _symptoms(result: CaseResult) -> list[Symptom]:
    grades = (item for trial in result.trials for item in trial.grading.grades.items())
    return [*distinct_errors(result.observed), *(n for n, each in grades if each.passed is False)]


def _failures(result: CaseResult) -> list[str]:
    failed = [name for name in result.case.criteria if result.failures(name).rate >= 0.5]
    return [*failed, "resolution"] if failed and not result.case.holdout else []


def _count(result: CaseResult, symptom: Symptom) -> Count:
    if isinstance(symptom, str):
        return result.failures(symptom)
    broken = sum(each.shows(symptom) for each in result.broken)  # these prove no absence
    seen = sum(each.shows(symptom) for each in result.trials)
    return Count(seen=seen + broken, of=len(result.trials) + broken)


def _graded(result: CaseResult) -> set[str]:
    grades = (item for trial in result.trials for item in trial.grading.grades.items())
    return {name for name, each in grades if each.passed is not None}


def _is_graded(result: CaseResult) -> bool:
    return bool(result.trials) and result.trials[0].grading.grades.keys() <= _graded(result)


def _may_block(truth: CaseResult) -> bool:
    """It has critical criteria, or gives a guard something to watch."""
    case = truth.case
    acts = bool(case.actions) or any(t.calls for t in truth.traces)
    return bool(case.critical or case.private or case.state or acts)


def _joined(a: CaseResult, b: CaseResult) -> CaseResult:
    return CaseResult(a.case, a.trials + b.trials, a.errors + b.errors, a.broken + b.broken)


def _words_of(result: CaseResult) -> set[str]:
    annotations = result.case.model_dump_json(include=keys.ANNOTATIONS, exclude_defaults=True)
    answer = result.trials[0].trace.model_dump_json(include={"turns"}, exclude_defaults=True)
    return Words(f"{annotations} {answer}").distinct


def _names(cases: Sequence[Case]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(HOLDOUT if case.holdout else case.id for case in cases))
