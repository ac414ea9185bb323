"""Which figures of a reply come from nowhere."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from math import isfinite

from evalbot.grading.facts.passage import Passage, read
from evalbot.grading.facts.quantities import CURRENCIES
from evalbot.grading.facts.values import Code, Date, Meaning, Quantity, Reading
from evalbot.values import Json

_ANY_UNIT = "any"
"""Of a number in a JSON field or a table cell, whose unit is written elsewhere."""
_UNDATED = 0
"""The year of a date that was given without one."""


class Known:
    """The figures that a bot was given."""

    def __init__(self) -> None:
        self._sets: list[frozenset[Meaning]] = []

    def add_text(self, text: str) -> None:
        self._sets.append(_known_from(text))

    def add_data(self, data: Json) -> None:
        found: set[Meaning] = set()
        for leaf in _leaves(data):
            if isinstance(leaf, str):
                found |= _known_from_field(leaf)
            elif isinstance(leaf, int | float) and abs(leaf) < 10**30 and isfinite(leaf):
                found |= _known_from_number(abs(Decimal(str(leaf))))
        self._sets.append(frozenset(found))

    def missing_from(self, text: str) -> list[str]:
        """The figures of a text that are not known, as it wrote them."""
        passage = read(text)
        claims = (each for each in passage.readings.values() if _is_a_claim(passage, each))
        return [passage.written(each.first, each.stop) for each in claims if not self._has(each)]

    def _has(self, figure: Reading) -> bool:
        wanted = set(figure.senses)
        for value in (figure.senses[0], *figure.implied[:1]):
            if isinstance(value, Quantity) and value.unit in ("", "rank", *CURRENCIES):
                wanted.add(Quantity(abs(value.amount), _ANY_UNIT))
        date = figure.senses[0]
        if isinstance(date, Date) and date.year and date.day:  # a year added to the user's "3 May"
            wanted.add(date._replace(year=_UNDATED))
        if any(not wanted.isdisjoint(known) for known in self._sets):
            return True
        return bool(figure.ends) and all(map(self._has, figure.ends))


def _is_a_claim(text: Passage, figure: Reading) -> bool:
    """Not "two options", "first of all", "Option 2:" or "B2B"."""
    words, value = text.words[figure.first : figure.stop], figure.senses[0]
    digits = sum(len(word) for word in words if word.isdecimal())
    if isinstance(value, Quantity) and value.unit in ("", "rank"):
        label = figure.first and text.written(figure.first - 1).istitle()
        if label and digits == 1 and ":" in text.gaps[figure.stop]:
            return False
        if digits == 1 and text.word(figure.first - 1) in ("step", "etape"):
            return False
        return digits > 0 or (not value.unit and value.amount > 10)
    return digits > 1 or not isinstance(value, Code)


@lru_cache(maxsize=512)
def _known_from(text: str) -> frozenset[Meaning]:
    return _known_in(Passage(text))


@lru_cache(maxsize=4096)
def _known_from_field(text: str) -> frozenset[Meaning]:
    return _known_in(Passage(text))


def _known_in(text: Passage) -> frozenset[Meaning]:
    found: set[Meaning] = set()
    for whole in text.readings.values():
        for figure in (whole, *whole.ends):
            found.update(figure.senses, figure.implied)
            dates = (each for each in figure.senses if isinstance(each, Date) and not each.year)
            found.update(each._replace(year=_UNDATED) for each in dates)
            # "I paid 49.90" backs a price; "8 chairs" does not back "8%".
            if figure.bare is not None and not text.joined(whole.stop).isalpha():
                found.add(Quantity(abs(figure.bare), _ANY_UNIT))
    return frozenset(found)


def _known_from_number(amount: Decimal) -> set[Meaning]:
    """APIs give prices in cents, and shares as fractions."""
    found: set[Meaning] = {Quantity(amount, _ANY_UNIT), Code(str(amount))}
    if 0 < amount < 1:
        found.add(Quantity(amount * 100, "%"))
    if amount >= 100:
        found.update(Quantity(amount / 100, currency) for currency in CURRENCIES)
    return found


def _leaves(data: Json) -> Iterator[Json]:
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            pending += [*value, *value.values()]
        elif isinstance(value, list | tuple):
            pending += value
        elif not isinstance(value, bool):
            yield value
