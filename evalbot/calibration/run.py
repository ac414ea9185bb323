"""Asking the judge what people have already answered."""

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evalbot.calibration.candidates import example_items, left_to_the_judge
from evalbot.calibration.labels import Item, Label, Labelled, by_item
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Judgement
from evalbot.grading.questions import judge_requests, least_favourable, questions_in
from evalbot.judge.answerers import ask_all
from evalbot.messages import Translator
from evalbot.suite.judge import Calibration, Compared, Judge
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Usage


@dataclass(frozen=True)
class GoldLabel:
    """An item whose answer people gave."""

    item: Item
    expect: bool
    answer: bool
    reasons: tuple[tuple[str, str], ...]
    """Who said so, and why."""


@dataclass(frozen=True)
class Prediction:
    known: GoldLabel
    opinion: Judgement

    @property
    def agrees(self) -> bool:
        return self.opinion.answer == self.known.answer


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
    heard: tuple[Prediction, ...]
    record: Calibration
    calls: int
    usage: Usage


def prepare(suite: Suite, labels: Sequence[Label]) -> CalibrationSet:
    expects = _expectations(suite)
    every = by_item(labels)
    labelled = {key: each for key, each in every.items() if ("", each.item.question) in expects}
    from_labels = [
        (_known(each, each.answer, expects),)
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


def examine(
    exam: CalibrationSet, judge: Judge, suite: Suite, folder: Path, environ: Mapping[str, str]
) -> CalibrationRun:
    asked = {
        known.item.id: judge_requests("", known.item.question, known.item.material, judge)
        for group in exam.problems
        for known in group
    }
    opinions = ask_all([each for some in asked.values() for each in some], suite, folder, environ)

    def hear(known: GoldLabel) -> Prediction:
        versions = [opinions[each.key] for each in asked[known.item.id]]
        return Prediction(known, least_favourable(versions, known.expect))

    heard = tuple(
        max(map(hear, group), key=lambda each: (each.agrees, each.opinion.answer is None))
        for group in exam.problems
    )
    spent = [each.usage for each in opinions.values() if each.usage]
    usage = Usage(
        input_tokens=sum(each.input_tokens for each in spent),
        output_tokens=sum(each.output_tokens for each in spent),
    )
    return CalibrationRun(heard, _record(heard, judge), len(opinions), usage)


def record_text(record: Calibration) -> str:
    """JSON with one comparison to a line, so that a diff shows which verdicts moved."""
    head = json.dumps(record.model_dump(mode="json", exclude={"compared"}), indent=2)
    rows = ",\n".join(f"    {each.model_dump_json()}" for each in record.compared)
    return f'{head[:-2]},\n  "compared": [\n{rows}\n  ]\n}}\n'


def _record(heard: Sequence[Prediction], judge: Judge) -> Calibration:
    compared = [
        Compared(
            question=each.known.item.question,
            reply=each.known.item.reply_id,
            expect=each.known.expect,
            people=each.known.answer,
            judge=each.opinion.answer,
        )
        for each in heard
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


def _known(labelled: Labelled, answer: bool, expects: Mapping[tuple[str, str], bool]) -> GoldLabel:
    item = labelled.item
    reasons = [(each.by, each.reason or "") for each in labelled.current if each.answer == answer]
    expect = expects.get((item.case, item.question), expects["", item.question])
    return GoldLabel(item, expect, answer, tuple(reasons))


def _examples(suite: Suite, labelled: Mapping[str, Labelled]) -> Iterator[tuple[GoldLabel, ...]]:
    """An empty group for each example that is set aside. A label outranks an example."""
    rules = GradingContext(suite, Knowledge(suite.knowledge), Translator(suite.config.language))
    for case in suite.cases:
        for example in case.examples:
            items = example_items(case, example, rules)
            good, reasons = example.verdict == "good", ((rules.say("label.example"), example.why),)
            known = [
                GoldLabel(item, question.expect, question.expect == good, reasons)
                for question, item in items
                if item.id not in labelled
            ]
            if good or not known:
                yield from ((each,) for each in known)
            elif example.verdict == "bad" and len(known) == len(items):
                yield tuple(known) if left_to_the_judge(case, example, rules) else ()
            else:
                yield ()
