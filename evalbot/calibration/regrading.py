"""What today's rules make of the trials that people marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from evalbot.calibration.labels import Label, Labelled, by_item
from evalbot.calibration.marks import Graded, rules_alone, verdicts
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Grade
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite


@dataclass(frozen=True)
class Regraded:
    case: Case
    item: Graded
    labelled: Labelled
    code: Grade

    @property
    def people(self) -> bool:
        return bool(self.labelled.answer)

    @property
    def agrees(self) -> bool:
        return self.code.passed == self.people

    @property
    def reasons(self) -> dict[str, str]:
        current = self.labelled.current
        return {each.by: each.reason or "" for each in current if each.answer == self.people}


@dataclass(frozen=True)
class Regrading:
    settled: tuple[Regraded, ...]
    disputed: tuple[Regraded, ...]
    obsolete: int
    """Marks whose case is gone, asks something else, or has lost that criterion."""


def regrade(suite: Suite, marks: Sequence[Label]) -> Regrading:
    context, cases = rules_alone(suite), {case.request: case for case in suite.cases}
    every, found = by_item(marks).values(), []
    for labelled in every:
        item = cast(Graded, labelled.item)
        if (case := cases.get(item.request)) and (code := grade_today(case, item, context)):
            found.append(Regraded(case, item, labelled, code))
    return Regrading(
        settled=tuple(each for each in found if each.labelled.answer is not None),
        disputed=tuple(each for each in found if each.labelled.answer is None),
        obsolete=len(every) - len(found),
    )


def grade_today(case: Case, item: Graded, context: GradingContext) -> Grade | None:
    if item.masked:
        return Grade(item.passed, item.why)
    return verdicts(grade(case, item.trace, context), context.config).get(item.question)
