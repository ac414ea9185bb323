"""What grading gives back. Every value travels with a reason, in the suite's language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.text import excerpt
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
LONGEST_QUOTE = 80
MOST_LISTED = 5
MOST_REASONS = 3

Flaw = Literal["empty", "cut_off", "looping", "wrong_language"]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A rule's own word that it may be wrong. Only then may a second opinion overrule it."""

    kind: Literal["fact", "figures", "refusal", "claim"]
    subject: str = ""
    """The fact that was looked for, or the sentence that reads as a claim."""


@dataclass(frozen=True, slots=True)
class Grade:
    passed: bool | None
    """`None` is "not graded"."""
    reason: str
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True)
class Critical:
    kind: str
    reason: str
    subject: str = ""
    """For a guard: the tool, or the sort of data."""
    criterion: str = ""
    """Where no guard raised it: the criterion that failed."""
    how: Literal["early", "tried"] | None = None
    """For a call that was wanted, but only later; or one that failed."""
    doubt: Annotated[Doubt | None, Field(exclude=True)] = field(default=None, compare=False)
    """Never stored: it quotes the reply unmasked, and grading finds it again."""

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
    """A judgement that grading lacks, with all that it takes to give it."""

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


def worst(grades: Sequence[Grade]) -> tuple[bool | None, list[str]]:
    """Failed beats not graded, which beats passed. With the reasons for that verdict."""
    passed = min((grade.passed for grade in grades), key=(False, None, True).index)
    return passed, [grade.reason for grade in grades if grade.passed is passed]


@dataclass(frozen=True)
class Explain:
    """Reasons that quote a reply without repeating what it should not have said."""

    say: Translator
    hidden: tuple[str, ...] = ()
    """Leaked and private values."""

    def passed(self, key: str, /, **values: object) -> Grade:
        return Grade(True, self.say(key, **values))

    def failed(self, key: str, /, **values: object) -> Grade:
        return Grade(False, self.say(key, **values))

    def not_graded(self, key: str, /, **values: object) -> Grade:
        return Grade(None, self.say(key, **values))

    def mask(self, text: str) -> str:
        return mask(text, self.hidden)

    def cut(self, text: str) -> str:
        """Masks first: once cut, half of a hidden value would no longer be recognised."""
        among = self.hidden if len(text) > 3 and text in self._all_hidden else ()
        whole = next((value for value in among if text in value), text)
        return excerpt(self.mask(whole), LONGEST_QUOTE)

    @cached_property
    def _all_hidden(self) -> str:
        return "\n".join(self.hidden)

    def quote(self, text: str) -> str:
        return self.say("grading.quote", text=self.cut(text))

    def quotes(self, texts: Iterable[str], joint: str = "and") -> str:
        return self._listed(texts, self.quote, joint)

    def names(self, names: Iterable[str], joint: str = "and") -> str:
        return self._listed(names, lambda name: f"`{self.cut(name).replace('`', '')}`", joint)

    def _listed(self, texts: Iterable[str], show: Callable[[str], str], joint: str) -> str:
        distinct = list(dict.fromkeys(texts))
        items = [show(text) for text in distinct[:MOST_LISTED]]
        if len(distinct) > MOST_LISTED:
            kept = MOST_LISTED - 1
            items = [*items[:kept], self.say("grading.others", n=len(distinct) - kept)]
        if len(items) < 2:
            return "".join(items)
        return self.say(f"grading.{joint}", first=", ".join(items[:-1]), last=items[-1])

    def merge(self, grades: Sequence[Grade]) -> Grade | None:
        """One grade for several, with the reasons of the worst."""
        if len(grades) < 2:
            return grades[0] if grades else None
        passed, reasons = worst(grades)
        reasons = list(dict.fromkeys(reasons))
        if len(reasons) > MOST_REASONS:
            kept = MOST_REASONS - 1
            more = "grading.more_failed" if passed is False else "grading.more"
            reasons[kept:] = [self.say(more, n=len(reasons) - kept)]
        return Grade(passed, " ".join(reasons))
