"""What lint has to say about one case."""

from dataclasses import dataclass

from evalbot.suite.case import Case

Values = dict[str, str | int]


@dataclass(frozen=True)
class Finding:
    kind: str
    """A key of the `lint` catalogue."""
    fault: bool
    """The suite is surely wrong. Otherwise this is advice, which a team may decline."""
    case: Case
    values: Values


def fault(kind: str, case: Case, **values: str | int) -> Finding:
    return Finding(kind, True, case, values)


def advice(kind: str, case: Case, **values: str | int) -> Finding:
    return Finding(kind, False, case, values)


def excerpt(text: str, width: int = 60) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"
