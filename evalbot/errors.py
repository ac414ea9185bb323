"""The two ways in which evalbot gives up. Anything else that escapes is a bug.

EvalbotError
├── BadInput        a file or an argument is wrong (exit status 2)
└── CannotEvaluate  the input is fine, but the job cannot be done (exit status 3)
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong in what a person gave us."""

    cause: str
    fix: str = ""
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return " ".join(part for part in (place and f"{place}:", self.cause, self.fix) if part)


class EvalbotError(Exception):
    status: int


class BadInput(EvalbotError):
    status = 2

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class CannotEvaluate(EvalbotError):
    status = 3
