"""What lint has to say about one case."""

from dataclasses import dataclass

from evalbot.suite.case import Case

Values = dict[str, str | int]


@dataclass(frozen=True)
class Diagnostic:
    kind: str
    """A key of the `lint` catalogue."""
    fault: bool
    """The suite is surely wrong. Otherwise this is advice, which a team may decline."""
    case: Case
    values: Values


def fault(kind: str, case: Case, **values: str | int) -> Diagnostic:
    return Diagnostic(kind, True, case, values)


def advice(kind: str, case: Case, **values: str | int) -> Diagnostic:
    return Diagnostic(kind, False, case, values)
