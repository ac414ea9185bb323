"""What a figure stands for, whatever its wording."""

from decimal import Decimal
from typing import NamedTuple


class Quantity(NamedTuple):
    amount: Decimal
    unit: str = ""
    """The base of its family (seconds for hours), a currency code, `rank`, `clock`, or none."""


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None


class Code(NamedTuple):
    """An id or a phone number: characters to compare, not an amount."""

    characters: str


class Range(NamedTuple):
    low: Quantity | Date
    high: Quantity | Date


Meaning = Quantity | Date | Code | Range


class Reading(NamedTuple):
    """Some words, from `first` up to but not including `stop`, read as one figure."""

    first: int
    stop: int
    senses: tuple[Meaning, ...]
    """What it may mean, likeliest first: "14h" is a duration or a time of day."""
    implied: tuple[Meaning, ...] = ()
    """Vaguer facts that it states too: "3 March 2026" gives "March 2026"."""
    ends: tuple["Reading", ...] = ()
    """Those of a range, which mentions them but does not state them."""

    @property
    def bare(self) -> Decimal | None:
        """Its amount, if it is just a number."""
        value = self.senses[0]
        return value.amount if isinstance(value, Quantity) and not value.unit else None
