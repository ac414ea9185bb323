"""One version of a bot, run and graded. It can be regraded with no bot and no repository."""

import datetime
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from evalbot.grading.grades import Grading, Judgement
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.values import Count, Value

FORMAT = 1

Verdict = Literal["pass", "blocked", "incomplete"]


class Selection(Value):
    """The part of a suite that was run."""

    cases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None
    """Which one, from 1, and of how many."""

    def pick(self, cases: Iterable[Case]) -> list[Case]:
        chosen = [case for case in cases if self._names(case)]
        if not self.shard:
            return chosen
        index, total = self.shard
        return chosen[index - 1 :: total]

    def _names(self, case: Case) -> bool:
        named = case.id in self.cases or any(tag in self.tags for tag in case.tags)
        return named or not (self.cases or self.tags)


class Note(Value):
    """Something that the reader must know of how a comparison came about."""

    key: str
    """A key of the message catalogues."""
    values: dict[str, str | int] = Field(default_factory=dict)
    effect: Literal["incomplete", "advisory"] | None = None
    """`incomplete` forbids a green check; `advisory` forbids a block."""


class Acceptance(Value):
    """Someone with write access took responsibility for exactly these errors."""

    by: str
    date: datetime.datetime
    keys: tuple[str, ...]


class ComparisonContext(Value):
    """What a comparison depends on, beside its two results."""

    notes: tuple[Note, ...] = ()
    earlier: dict[str, Count] = Field(default_factory=dict)
    """What earlier runs of the same versions saw."""
    acceptances: tuple[Acceptance, ...] = ()
    cut_short: str | None = None
    """Why trials were left undone on either side: a spent budget, or an interruption."""

    def noting(self, notes: Iterable[Note]) -> "ComparisonContext":
        return self.model_copy(update={"notes": (*self.notes, *notes)})


class Recent(Value):
    """One case's last trials on main, over several of its versions."""

    trials: int = 0
    errors: dict[str, dict[str, str]] = Field(default_factory=dict)
    """By kind, then subject: a `1` or a `0` for each trial, oldest first."""


class Place(Value):
    """One part of an edit. Lines are the head's, from 1."""

    file: str
    line: int
    end_line: int
    before: tuple[int, int] | None = None
    """The first and last lines that it replaced, on main."""
    removed: bool = False
    whole: bool = False
    """It is the whole file."""
    key: str | None = None
    """It is this key of `target`."""


Unblamed = Literal["no_edit", "not_local", "not_repeatable", "max_calls", "stopped", "unexplained"]


class Blame(Value):
    """The parts of an edit that bring one error, or why they were not found."""

    against: str = ""
    """Main's fingerprint."""
    places: tuple[Place, ...] = ()
    with_them: Count = Count()
    without: Count = Count()
    gains: dict[str, bool] = Field(default_factory=dict)
    """By id: whether a gained case is still resolved without them."""
    why_not: Unblamed | None = None


class Origin(Value):
    """Where and why a run took place."""

    commit: str | None = None
    commit_title: str | None = Field(default=None, exclude_if=lambda it: it is None)
    uncommitted: bool = Field(default=False, exclude_if=lambda it: not it)
    """A watched file was not as the commit has it, so the run says nothing of that commit."""
    branch: str | None = None
    pull_request: int | None = None
    event: str | None = None
    environment: dict[str, str] | None = Field(default=None, exclude_if=lambda it: it is None)
    """In a workflow: a digest of each variable, secrets apart, that the bot may read."""
    watched: dict[str, str] | None = Field(default=None, exclude_if=lambda it: it is None)
    """A digest of each watched file, to name those that an edit changed. 1.0 recorded none."""


class Result(Origin):
    format: int
    tool_version: str
    date: datetime.datetime
    fingerprint: str
    settings: dict[str, str] = Field(default_factory=dict)
    """A digest of each variable, secrets apart, that the target was expanded with."""
    suite: Suite
    selection: Selection | None = None
    stopped: str | None = None
    """Why the run ended early."""
    traces: dict[str, tuple[Trace, ...]]
    """By `Case.request`."""
    opinions: dict[str, Judgement] = Field(default_factory=dict)
    grades: dict[str, tuple[Grading | None, ...]] = Field(default_factory=dict)
    """By case id: one for each trace, `None` where the bot gave no reply at all."""
    recent: dict[str, Recent] = Field(default_factory=dict)
    """Main's memory, by `keys.recent_trials`. It includes a baseline's own trials."""
    blame: dict[str, Blame] = Field(default_factory=dict)
    """By `keys.error`, for each new error that was confirmed."""
    circumstances: ComparisonContext = Field(default_factory=ComparisonContext)
    verdict: Verdict | None = None
    """Only on a result that went through the gate."""

    def with_context(self, context: ComparisonContext) -> "Result":
        return self.model_copy(update={"circumstances": context})

    def same_version(self, other: "Result") -> bool:
        return (self.fingerprint, self.settings) == (other.fingerprint, other.settings)

    @property
    def cases(self) -> list[Case]:
        """The cases that were meant to run."""
        return (self.selection or Selection()).pick(self.suite.cases)


def note(key: str, /, **values: str | int) -> Note:
    return Note(key=key, values=values)
