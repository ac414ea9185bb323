"""Small breaks made on purpose, and what the suite made of each."""

from typing import Literal

from pydantic import Field

from evalbot.values import Value

Status = Literal["blocked", "noticed", "survived", "not_evaluated"]
Unevaluated = Literal["stopped", "no_start", "no_answer", "unconfirmed"]
LeftOut = Literal["not_repeatable", "not_graded"]

HOLDOUT = "(holdout)"
"""Stands for the id of a case that is never named."""


class Mutant(Value):
    file: str
    line: int
    end_line: int
    kind: Literal["rule", "figure"]
    span: tuple[int, int]
    """The characters of the file that `now` replaces."""
    was: str
    """With secrets hidden."""
    now: str = ""


class Outcome(Value):
    mutant: Mutant
    caught_by: tuple[str, ...] = ()
    blocks: bool = False
    noisy: tuple[str, ...] = ()
    """Cases that failed on it no more than chance explains."""
    why_not: Unevaluated | None = None

    @property
    def status(self) -> Status:
        if self.why_not:
            return "not_evaluated"
        return "blocked" if self.blocks else "noticed" if self.caught_by else "survived"


class Mutation(Value):
    outcomes: tuple[Outcome, ...] = ()
    left_out: dict[LeftOut, tuple[str, ...]] = Field(default_factory=dict)
    """Cases that might have caught more."""
    stopped: str | None = None
    calls: int = 0

    def having(self, status: Status) -> list[Outcome]:
        return [each for each in self.outcomes if each.status == status]

    @property
    def complete(self) -> bool:
        return not self.having("not_evaluated") and "not_graded" not in self.left_out
