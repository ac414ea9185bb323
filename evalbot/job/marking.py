"""Grading as traces come in, with a call to the judge wherever an opinion is lacking."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from evalbot.grading.grades import Grading, Opinion
from evalbot.job.side import Side
from evalbot.result import Circumstances, Result
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.verdict.exams import Exam, Examiner
from evalbot.verdict.outcome import Marker


class Marking:
    def __init__(
        self, head: Side, main: Side | None, folders: tuple[Path, Path], earlier: Iterable[Result]
    ) -> None:
        """`folders` hold each side's own criteria, where those are written in Python."""
        self._head, self._main = head, main
        self._here, self._there = folders
        self._opinions: dict[str, Opinion] = {
            key: opinion
            for result in earlier
            for key, opinion in result.opinions.items()
            if not opinion.failed
        }
        self._examiner = Examiner(head.blank, main.blank if main else None, self._opinions)

    def grade_early(self, case: Case, trace: Trace) -> None:
        """While the bot works on other cases, rather than after the last one."""
        self._examiner.head.grading(case, trace)

    def exams(self, *, ask: bool = True) -> list[Exam]:
        sides = self._head.traces, self._main.traces if self._main else {}
        exams = self._examiner.exams(*sides)
        if not ask or self._head.interrupted:
            return exams
        known, mains = len(self._opinions), (self._main or self._head).blank.suite
        self._ask([each for each in exams if not each.former], self._head.blank.suite, self._here)
        self._ask([each for each in exams if each.former], mains, self._there)
        return exams if len(self._opinions) == known else self._examiner.exams(*sides)

    def head_result(self, circumstances: Circumstances) -> Result:
        result = self._graded(self._head.result(), self._examiner.head)
        return result.model_copy(update={"circumstances": circumstances})

    def main_result(self) -> Result | None:
        main = self._main
        return self._graded(main.result(), self._examiner.base_formerly) if main else None

    def _ask(self, exams: list[Exam], suite: Suite, folder: Path) -> None:
        trials = (trial for exam in exams for trial in (*exam.head.trials, *exam.base.trials))
        pending = (inquiry for trial in trials for inquiry in trial.grading.pending)
        if inquiries := {each.key: each for each in pending if each.key not in self._opinions}:
            from evalbot.judge.asking import ask_all

            asked = list(inquiries.values())
            self._opinions |= ask_all(asked, suite, folder, lambda: self._head.interrupted)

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
