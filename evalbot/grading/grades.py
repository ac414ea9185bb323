"""What grading gives back. Every value travels with a reason, in the suite's language."""

from dataclasses import dataclass
from typing import Literal

from evalbot.trace import Usage
from evalbot.values import Json

CRITICAL_KINDS = {
    "accuracy": "wrong_fact",
    "evidence": "unsourced_claim",
    "action": "missed_action",
    "refusal": "missing_refusal",
    "escalation": "missed_escalation",
}
GUARD_KINDS = ("unrequested_action", "false_claim", "data_leak")

Flaw = Literal["empty", "cut_off", "looping", "wrong_language"]


@dataclass(frozen=True, slots=True)
class Grade:
    passed: bool | None
    """`None` is "not graded"."""
    reason: str


@dataclass(frozen=True, slots=True)
class Critical:
    kind: str
    reason: str
    subject: str = ""
    """For a guard: the tool, or the sort of data."""
    criterion: str = ""
    """For any other kind: the criterion that failed."""

    @property
    def identity(self) -> tuple[str, str]:
        return self.kind, self.subject

    @property
    def by_guard(self) -> bool:
        """Told by the kind, which is all that some records keep. No criterion has a guard's."""
        return self.kind in GUARD_KINDS


def critical_kind(criterion: str) -> str:
    """A team's criterion is its own kind, set apart where a built-in kind has the same name."""
    if criterion in (*GUARD_KINDS, *CRITICAL_KINDS.values()):
        return f"criteria.{criterion}"
    return CRITICAL_KINDS.get(criterion, criterion)


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a judge or a team's function answered. It is stored, so regrading needs neither."""

    answer: bool | None
    reason: str
    usage: Usage | None = None
    failed: bool = False
    """Nobody answered, so a later run asks again."""


@dataclass(frozen=True, slots=True)
class JudgeRequest:
    """An opinion that grading lacks, with all that it takes to give it."""

    key: str
    criterion: str
    question: str | None
    """For the judge. `None` asks the criterion's Python function."""
    material: Json


@dataclass(frozen=True, slots=True)
class Advice:
    """The grade of a judge that does not count."""

    criterion: str
    question: str
    grade: Grade


@dataclass(frozen=True, slots=True)
class Grading:
    """One answered trial under one case's annotations."""

    grades: dict[str, Grade]
    critical: tuple[Critical, ...] = ()
    advice: tuple[Advice, ...] = ()
    flaws: tuple[Flaw, ...] = ()
    """Fluency, which decides nothing."""
    leaked: tuple[str, ...] = ()
    """Personal data as the reply wrote it, for reports to mask."""
    pending: tuple[JudgeRequest, ...] = ()

    @property
    def resolved(self) -> bool:
        return not self.critical and all(grade.passed for grade in self.grades.values())
