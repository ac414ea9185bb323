"""How stored opinions, a judge's or a function's, join the grade that code gave."""

from dataclasses import dataclass

from evalbot.grading.grades import Advice, Grade, Inquiry
from evalbot.grading.rules import Rules
from evalbot.suite.case import Case
from evalbot.suite.expect import Checks
from evalbot.trace import Trace


@dataclass(frozen=True)
class Consulted:
    grade: Grade | None
    """`None` if nothing that counts has a say: the criterion then does not apply."""
    advice: tuple[Advice, ...] = ()
    pending: tuple[Inquiry, ...] = ()


def consult(
    criterion: str, checks: Checks, by_code: Grade | None, case: Case, trace: Trace, rules: Rules
) -> Consulted:
    """`by_code` is `None` where the checks hold nothing for code to test."""
    return Consulted(by_code)
