"""What is wrong with a suite, gathered so that a person can mend it all at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import Document
from evalbot.jsondata import leaves
from evalbot.messages import say
from evalbot.values import Json

WarningKind = Literal["left_out", "doubt"]
"""`left_out`: what may have been cases was not read."""


class _TooMany(BadInput):
    pass


@dataclass
class Problems:
    errors: dict[Problem, None] = field(default_factory=dict)
    warnings: dict[Problem, WarningKind] = field(default_factory=dict)

    def add(self, *problems: Problem) -> None:
        self.errors |= dict.fromkeys(problems)
        if len(self.errors) > limits.PROBLEMS:
            more = Problem(say("files.more_problems", most=limits.PROBLEMS))
            raise _TooMany(*self._in_order()[: limits.PROBLEMS], more)

    def warn(self, problem: Problem, kind: WarningKind = "doubt") -> None:
        if len(self.warnings) < limits.PROBLEMS or problem in self.warnings:
            self.warnings[problem] = kind
        else:
            more = Problem(say("files.more_warnings", most=limits.PROBLEMS))
            self.warnings[more] = "doubt"

    def warn_of_decimals(self, document: Document, key: str, value: Json) -> None:
        """They are not converted: what the bot is sent keys the traces that are stored."""
        for _, text in leaves(value) if document.decimals else ():
            if line := document.decimals.get(id(text)):
                cause = document.wording.say("annotations.decimal", text=text, key=key)
                fix = say("annotations.decimal_fix", number=float(text), text=text)
                self.warn(replace(document.problem((key,), cause, fix), line=line))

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
        if self.errors:
            raise BadInput(*self._in_order())

    def _in_order(self) -> list[Problem]:
        files = list(dict.fromkeys(problem.file for problem in self.errors))
        return sorted(self.errors, key=lambda each: (files.index(each.file), each.line or 0))
