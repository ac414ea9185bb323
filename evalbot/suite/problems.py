"""What is wrong with a suite, gathered so that a person can mend it all at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits


class _TooMany(BadInput):
    pass


@dataclass
class Problems:
    problems: dict[Problem, None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add(self, *problems: Problem) -> None:
        self.problems |= dict.fromkeys(problems)
        if len(self.problems) > limits.PROBLEMS:
            more = Problem(f"There are more problems than these {limits.PROBLEMS}.")
            raise _TooMany(*self._in_order()[: limits.PROBLEMS], more)

    def warn(self, problem: Problem) -> None:
        if len(self.warnings) < limits.PROBLEMS:
            self.warnings.append(str(problem))
        elif len(self.warnings) == limits.PROBLEMS:
            self.warnings.append(f"There are more warnings than these {limits.PROBLEMS}.")

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Notes the problems of a block that gives up, and goes on after it."""
        try:
            yield
        except _TooMany:
            raise
        except BadInput as error:
            self.add(*error.problems)

    def raise_if_any(self) -> None:
        if self.problems:
            raise BadInput(*self._in_order())

    def _in_order(self) -> list[Problem]:
        files = list(dict.fromkeys(problem.file for problem in self.problems))
        return sorted(self.problems, key=lambda each: (files.index(each.file), each.line or 0))
