"""Whether a value, or a call, is the expected one; and which call goes with which expectation."""

import json
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from evalbot.language.facts import figures
from evalbot.language.facts.quantities import CURRENCIES
from evalbot.language.facts.values import Date, Meaning, Quantity
from evalbot.suite.expect import ExpectedCall
from evalbot.trace import Call
from evalbot.values import Json

A = TypeVar("A")
B = TypeVar("B")

_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")  # "007" is a code, not a number
_SHOWN = 80


def pair(items: Sequence[A], slots: Sequence[B], fit: Callable[[A, B], bool]) -> dict[int, int]:
    """Give a slot to as many items as possible, earlier items first. Both go by their index."""
    options = [[n for n, slot in enumerate(slots) if fit(item, slot)] for item in items]
    holder: dict[int, int] = {}
    held: dict[int, int] = {}
    for newcomer in range(len(items)):
        # Breadth first, look for a chain of moves that ends on a free slot.
        wanted_by: dict[int, int] = {}
        queue, free = [newcomer], None
        for item in queue:
            fresh = [slot for slot in options[item] if slot not in wanted_by]
            wanted_by.update(dict.fromkeys(fresh, item))
            free = next((slot for slot in fresh if slot not in holder), None)
            if free is not None:
                break
            queue.extend(holder[slot] for slot in fresh)
        while free is not None:
            item = holder[free] = wanted_by[free]
            left = held.get(item)
            held[item], free = free, left
    return held


def meets(call: Call, expected: ExpectedCall) -> bool:
    return (
        call.tool == expected.tool
        and call.error is None
        and (not expected.args or fits(call.args, expected.args, ordered=expected.ordered))
    )


def fits(actual: Json, expected: Json, *, ordered: bool = False) -> bool:
    """An object may hold more keys than expected. A list may not: one more recipient matters."""
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or not expected:
            return bool(actual == expected)
        return all(
            fits(actual.get(key, actual.get(str(key))), value, ordered=ordered)
            for key, value in expected.items()
        )
    if isinstance(expected, list | tuple) or isinstance(actual, list | tuple):
        return actual is not None and _lists_fit(_listed(actual), _listed(expected), ordered)
    return not isinstance(actual, dict) and _same_scalar(actual, expected)


def shown(value: Json) -> str:
    """A value as a reason quotes it."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"


def _listed(value: Json) -> Sequence[Json]:
    return value if isinstance(value, list | tuple) else [value]


def _lists_fit(actual: Sequence[Json], expected: Sequence[Json], ordered: bool) -> bool:
    def fit(one: Json, other: Json) -> bool:
        return fits(one, other, ordered=ordered)

    if len(actual) != len(expected):
        return False
    if all(map(fit, actual, expected)):
        return True
    return not ordered and len(actual) > 1 and len(pair(actual, expected, fit)) == len(actual)


def _same_scalar(actual: Json, expected: Json) -> bool:
    if actual is None or expected is None:
        return actual is expected
    one, other = _plain(actual), _plain(expected)
    if one == other or (isinstance(one, Decimal) and isinstance(other, Decimal)):
        return one == other
    return _same_figure(str(actual).strip(), str(expected).strip())


def _same_figure(actual: str, expected: str) -> bool:
    """ "49,90 €" and 49.9, or "3 March 2026" and "2026-03-03". Ids stay as they are written."""
    one, other = _figure(expected), _figure(actual)
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        units = {one.unit, other.unit}
        bare_amount = "" in units and not units.isdisjoint(CURRENCIES)
        return one.amount == other.amount and (len(units) == 1 or bare_amount)
    return isinstance(one, Date) and one == other


@lru_cache(maxsize=1024)
def _figure(text: str) -> Meaning | None:
    found = figures(text) if len(text) <= 40 and any(map(str.isdigit, text)) else ()
    return found[0].value if len(found) == 1 and found[0].text == text else None


def _plain(value: Json) -> str | Decimal:
    if isinstance(value, float):
        value = round(value, 9) or value  # a balance of 100 - 49.9 is 50.099999999999994
    text = " ".join(str(value).casefold().split())
    return Decimal(text) if _NUMBER.fullmatch(text) else text
