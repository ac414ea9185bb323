"""Grading as traces come in, with a call to the judge wherever an opinion is lacking."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from evalbot.evaluation.run import Side
from evalbot.grading.grades import Grading, Judgement
from evalbot.result import ComparisonContext, Result
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.verdict.cases import Marker
from evalbot.verdict.pairs import CasePair, Examiner


class Marking:
    def __init__(
        self, head: Side, main: Side | None, folders: tuple[Path, Path], earlier: Iterable[Result]
    ) -> None:
        """`folders` hold each side's own criteria, where those are written in Python."""
        self._head, self._main = head, main
        self._here, self._there = folders
        self._opinions: dict[str, Judgement] = {
            key: opinion
            for result in earlier
            for key, opinion in result.opinions.items()
            if not opinion.failed
        }
        self._examiner = Examiner(head.blank, main.blank if main else None, self._opinions)

    def grade_early(self, case: Case, trace: Trace) -> None:
        """While the bot works on other cases, rather than after the last one."""
        self._examiner.head.grading(case, trace)

    def pairs(self, *, ask: bool = True) -> list[CasePair]:
        sides = self._head.traces, self._main.traces if self._main else {}
        pairs = self._examiner.pairs(*sides)
        if not ask or self._head.interrupted:
            return pairs
        known, mains = len(self._opinions), (self._main or self._head).blank.suite
        self._ask(
            [each for each in pairs if not each.under_base_suite],
            self._head.blank.suite,
            self._here,
        )
        self._ask([each for each in pairs if each.under_base_suite], mains, self._there)
        return pairs if len(self._opinions) == known else self._examiner.pairs(*sides)

    def head_result(self, circumstances: ComparisonContext) -> Result:
        result = self._graded(self._head.result(), self._examiner.head)
        return result.model_copy(update={"circumstances": circumstances})

    def main_result(self) -> Result | None:
        main = self._main
        return self._graded(main.result(), self._examiner.base_formerly) if main else None

    def _ask(self, pairs: list[CasePair], suite: Suite, folder: Path) -> None:
        trials = (trial for pair in pairs for trial in (*pair.head.trials, *pair.base.trials))
        pending = (inquiry for trial in trials for inquiry in trial.grading.pending)
        if inquiries := {each.key: each for each in pending if each.key not in self._opinions}:
            from evalbot.judge.answerers import ask_all

            asked = list(inquiries.values())
            self._opinions |= ask_all(
                asked, suite, folder, os.environ, lambda: self._head.interrupted
            )

    def _graded(self, result: Result, marker: Marker) -> Result:
        grades = {
            case.id: tuple(
                _settled(marker.grading(case, trace)) for trace in result.traces[case.request]
            )
            for case in result.cases
            if case.request in result.traces
        }
        return result.model_copy(update={"grades": grades, "opinions": dict(self._opinions)})


def _settled(grading: Grading | None) -> Grading | None:
    return replace(grading, pending=()) if grading and grading.pending else grading
