"""Asking the judge what people have already answered."""

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evalbot.calibration.candidates import example_items, left_to_the_judge
from evalbot.calibration.labels import Item, Label, Labelled, by_item
from evalbot.calibration.marks import GUARD
from evalbot.calibration.regrading import Regraded
from evalbot.grading.arbitration import arbitration_requests
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Judgement, JudgeRequest
from evalbot.grading.questions import judge_requests, least_favourable, questions_in
from evalbot.judge.answerers import ask_all
from evalbot.suite.judge import Calibration, Compared, Judge
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.targets.reply import total
from evalbot.trace import Usage


@dataclass(frozen=True)
class GoldLabel:
    """An item whose answer people gave."""

    item: Item
    expect: bool
    answer: bool
    reasons: tuple[tuple[str, str], ...]
    """Who said so, and why."""
    requests: tuple[JudgeRequest, ...] = ()
    """For a second opinion, what grading itself would ask."""


@dataclass(frozen=True)
class Prediction:
    gold: GoldLabel
    judgement: Judgement

    @property
    def agrees(self) -> bool:
        return self.judgement.answer == self.gold.answer


@dataclass(frozen=True)
class CalibrationSet:
    """What a judge will be tried on."""

    problems: tuple[tuple[GoldLabel, ...], ...]
    """Each is one item, but for a bad example: there, failing any of its questions is right."""
    labelled: tuple[Labelled, ...]
    obsolete: int
    """Labelled items whose question no case asks any more."""
    set_aside: int
    """Examples that say nothing of the judge's questions."""

    @property
    def disputed(self) -> list[Labelled]:
        return [each for each in self.labelled if each.answer is None]

    @property
    def pairs_of_people(self) -> list[tuple[bool, bool]]:
        return [each.first_pair for each in self.labelled if each.first_pair]


@dataclass(frozen=True)
class CalibrationRun:
    predictions: tuple[Prediction, ...]
    record: Calibration
    calls: int
    usage: Usage


def prepare(suite: Suite, labels: Sequence[Label]) -> CalibrationSet:
    expects = _expectations(suite)
    every = by_item(labels)
    labelled = {key: each for key, each in every.items() if ("", each.item.question) in expects}
    from_labels = [
        (_gold(each, each.answer, expects),)
        for each in labelled.values()
        if each.answer is not None
    ]
    from_examples = list(_examples(suite, labelled))
    # The same example may stand in several cases, or twice in one.
    problems = {group[0].item.id: group for group in (*from_labels, *from_examples) if group}
    return CalibrationSet(
        problems=tuple(problems.values()),
        labelled=tuple(labelled.values()),
        obsolete=len(every) - len(labelled),
        set_aside=from_examples.count(()),
    )


def prepare_doubts(suite: Suite, marked: Sequence[Regraded]) -> CalibrationSet:
    """The marked grades on which a rule is in doubt today."""
    context = GradingContext(suite, Knowledge(suite.knowledge), suite.config.translator)
    problems, labelled = [], []
    for each in (each for each in marked if not each.item.masked):
        doubts = arbitration_requests(each.case, each.item.trace, context)
        own = [d for d in doubts if each.item.question.removeprefix(GUARD) == d.name]
        if len(own) > 1 and not each.people:
            continue  # the mark does not say which of them fails
        for doubt in own:
            first, answer = doubt.requests[0], doubt.expect == each.people
            talk = each.item.conversation
            item = Item(case=each.case.id, question=first.question or "", conversation=talk)
            reasons = tuple(each.reasons.items())
            problems.append((GoldLabel(item, doubt.expect, answer, reasons, doubt.requests),))
        labelled += [each.labelled] if own else []
    return CalibrationSet(tuple(problems), tuple(labelled), obsolete=0, set_aside=0)


def run_calibration(
    dataset: CalibrationSet, judge: Judge, suite: Suite, folder: Path, environ: Mapping[str, str]
) -> CalibrationRun:
    asked = {
        id(gold): gold.requests or judge_requests("", gold.item.question, gold.item.material, judge)
        for group in dataset.problems
        for gold in group
    }
    judgements = ask_all([each for some in asked.values() for each in some], suite, folder, environ)

    def predict(gold: GoldLabel) -> Prediction:
        versions = [judgements[each.key] for each in asked[id(gold)]]
        return Prediction(gold, least_favourable(versions, gold.expect))

    predictions = tuple(
        max(map(predict, group), key=lambda each: (each.agrees, each.judgement.answer is None))
        for group in dataset.problems
    )
    usage = total(each.usage for each in judgements.values()) or Usage()
    return CalibrationRun(predictions, _record(predictions, judge), len(judgements), usage)


def record_text(record: Calibration) -> str:
    """JSON with one comparison to a line, so that a diff shows which verdicts moved."""
    head = json.dumps(record.model_dump(mode="json", exclude={"compared"}), indent=2)
    rows = ",\n".join(f"    {each.model_dump_json()}" for each in record.compared)
    return f'{head[:-2]},\n  "compared": [\n{rows}\n  ]\n}}\n'


def _record(predictions: Sequence[Prediction], judge: Judge) -> Calibration:
    compared = [
        Compared(
            question=each.gold.item.question,
            reply=each.gold.item.reply_id,
            expect=each.gold.expect,
            people=each.gold.answer,
            judge=each.judgement.answer,
        )
        for each in predictions
    ]
    return Calibration(
        date=datetime.date.today(),
        model=judge.model,
        setup=judge.setup,
        compared=tuple(sorted(compared, key=lambda each: (each.question, each.reply))),
    )


def _expectations(suite: Suite) -> dict[tuple[str, str], bool]:
    """The answer that passes, by case and question. The case "" stands for one that is gone."""
    expects: dict[tuple[str, str], bool] = {}
    for case in suite.cases:
        for _, question, _ in questions_in(case, suite.config):
            for name in (case.id, ""):
                expects.setdefault((name, question.ask), question.expect)
    return expects


def _gold(labelled: Labelled, answer: bool, expects: Mapping[tuple[str, str], bool]) -> GoldLabel:
    item = labelled.item
    reasons = [(each.by, each.reason or "") for each in labelled.current if each.answer == answer]
    expect = expects.get((item.case, item.question), expects["", item.question])
    return GoldLabel(item, expect, answer, tuple(reasons))


def _examples(suite: Suite, labelled: Mapping[str, Labelled]) -> Iterator[tuple[GoldLabel, ...]]:
    """An empty group for each example that is set aside. A label outranks an example."""
    context = GradingContext(suite, Knowledge(suite.knowledge), suite.config.translator)
    for case in suite.cases:
        for example in case.examples:
            items = example_items(case, example, context)
            good = example.verdict == "good"
            reasons = ((context.say("label.example"), example.why),)
            gold = [
                GoldLabel(item, question.expect, question.expect == good, reasons)
                for question, item in items
                if item.id not in labelled
            ]
            if good or not gold:
                yield from ((each,) for each in gold)
            elif example.verdict == "bad" and len(gold) == len(items):
                yield tuple(gold) if left_to_the_judge(case, example, context) else ()
            else:
                yield ()
