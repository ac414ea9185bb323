"""Whether a text states a fact."""

import re
from typing import NamedTuple


class Figure(NamedTuple):
    text: str
    start: int
    end: int
    value: object


def mentions(text: str, fact: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(fact)}s?(?!\w)", text, re.IGNORECASE))


def states(text: str, fact: str) -> bool:
    return mentions(text, fact)


def figures(text: str) -> tuple[Figure, ...]:
    return tuple(Figure(m[0], *m.span(), float(m[0])) for m in re.finditer(r"\d+(\.\d+)?", text))


def instead_of(text: str, fact: str) -> str | None:
    return None


def mention_of(text: str, fact: str) -> str | None:
    return fact if mentions(text, fact) else None


def same(text: str, label: str) -> bool:
    return text.casefold().strip(" .\n") == label.casefold()
