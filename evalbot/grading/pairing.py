"""Whether a value, or a call, is the expected one; and which call goes with which expectation."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import TypeVar

from evalbot.grading.criteria.patterns import Undecided, search
from evalbot.jsondata import leaves
from evalbot.language.facts import figures, mentions
from evalbot.language.facts.quantities import CURRENCIES
from evalbot.language.facts.values import Date, Meaning, Quantity
from evalbot.language.identifiers import core, same_identifier
from evalbot.suite.expect import ExpectedCall, is_matcher
from evalbot.trace import Call
from evalbot.values import Json

A = TypeVar("A")
B = TypeVar("B")
Groups = list[list[int]]
"""The indexes of values, with those of equal values together."""

_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")  # "007" is a code, not a number
_SHOWN = 80
_FEW = 5


def pair(
    actual: Sequence[A],
    expected: Sequence[B],
    fit: Callable[[A, B], bool],
    *,
    by_expected: bool = False,
) -> dict[int, int]:
    """Give an expectation to as many values as possible, or the reverse. Both go by their index."""
    got, wanted = _alike(actual), _alike(expected)
    near = _candidates([actual[each[0]] for each in got], [expected[each[0]] for each in wanted])
    links = [(n, m) for n, m in near if fit(actual[got[n][0]], expected[wanted[m][0]])]
    if by_expected:
        return assign(_options(wanted, got, [(m, n) for n, m in links]))
    return assign(_options(got, wanted, links))


def assign(options: Sequence[Sequence[int]]) -> dict[int, int]:
    """Give one of its slots to as many items as possible, earlier items first."""
    holder: dict[int, int] = {}
    held: dict[int, int] = {}
    # A slot never comes free again, so items that share a list of options go through it once.
    untried = {id(slots): iter(slots) for slots in options}
    hopeless: set[int] = set()
    for newcomer in range(len(options)):
        # Breadth first, look for a chain of moves that ends on a free slot.
        wanted_by: dict[int, int] = {}
        queue, tried, free = [newcomer], set(), None
        for item in queue:
            if (key := id(options[item])) in tried or key in hopeless:
                continue
            tried.add(key)
            free = next((slot for slot in untried[key] if slot not in holder), None)
            if free is not None:
                wanted_by[free] = item
                break
            fresh = [slot for slot in options[item] if slot not in wanted_by]
            wanted_by.update(dict.fromkeys(fresh, item))
            queue.extend(holder[slot] for slot in fresh)
        else:
            hopeless |= tried
        while free is not None:
            item = holder[free] = wanted_by[free]
            left = held.get(item)
            held[item], free = free, left
    return held


def _alike(values: Sequence[object]) -> Groups:
    groups: dict[str, list[int]] = {}
    for index, value in enumerate(values):
        what = (value.tool, value.args, value.error) if isinstance(value, Call) else value
        groups.setdefault(repr(what), []).append(index)
    return list(groups.values())


def _candidates(actual: Sequence[Json], expected: Sequence[Json]) -> Iterable[tuple[int, int]]:
    """The pairs worth trying: a value that fits must hold the rarest part of its expectation."""
    if min(len(actual), len(expected)) <= _FEW:
        return product(range(len(actual)), range(len(expected)))
    holding: defaultdict[object, list[int]] = defaultdict(list)
    for n, value in enumerate(actual):
        for meaning in set().union(*_parts(value)):
            holding[meaning].append(n)

    def near(value: Json) -> Iterable[int]:
        parts = _parts(_literal(value))
        rarest = min(parts, key=lambda part: sum(len(holding[m]) for m in part), default=None)
        return {n for meaning in rarest for n in holding[meaning]} if rarest else range(len(actual))

    return ((n, m) for m, value in enumerate(expected) for n in near(value))


def _literal(expected: Json) -> Json:
    """Less its globs and matchers, which a value may fit without holding them."""
    if isinstance(expected, ExpectedCall):
        exact = len(expected.tools) == 1 and not re.search(r"[*?[]", expected.label)
        return [expected.label if exact else None, _literal(expected.args)]
    if isinstance(expected, dict):
        return None if is_matcher(expected) else list(map(_literal, expected.values()))
    return list(map(_literal, expected)) if isinstance(expected, list | tuple) else expected


def _parts(value: Json) -> Iterator[Set[object]]:
    """What each plain value may mean. Two that `_same_scalar` accepts share a meaning."""
    data = (value.tool, value.args) if isinstance(value, Call) else value
    for _, leaf in leaves(data):
        if leaf is not None:
            figure = _figure(str(leaf).strip())
            amount = figure.amount if isinstance(figure, Quantity) else figure
            yield {_plain(leaf), core(str(leaf)), amount} - {None}


def _options(items: Groups, slots: Groups, links: list[tuple[int, int]]) -> list[list[int]]:
    """The slots of each item. Items that have the same ones share a list."""
    linked: list[list[int]] = [[] for _ in items]
    for item, slot in sorted(links):
        linked[item].append(slot)
    lists = {
        key: sorted(n for group in key for n in slots[group]) for key in set(map(tuple, linked))
    }
    shared = (lists[tuple(each)] for each in linked)
    by_item = {item: each for group, each in zip(items, shared, strict=True) for item in group}
    return [by_item[item] for item in range(len(by_item))]


def meets(call: Call, expected: ExpectedCall) -> bool:
    return (
        expected.names(call.tool)
        and (call.error is not None) == expected.fails
        and (not expected.args or fits(call.args, expected.args, ordered=expected.ordered))
    )


def fits(actual: Json, expected: Json, *, ordered: bool = False) -> bool:
    """An object may hold more keys than expected. A list may not: one more recipient matters."""
    if is_matcher(expected) and not isinstance(actual, dict):
        return all(_satisfies(actual, key, expected[key], ordered) for key in expected)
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


def _satisfies(actual: Json, operator: str, operand: Json, ordered: bool) -> bool:
    wanted, items = _listed(operand), _listed(actual)
    if operator == "one_of":
        return any(fits(actual, each, ordered=ordered) for each in wanted)
    if actual is None or not items or not wanted:
        return False
    if operator == "contains":
        return all(any(_contains(item, each) for item in items) for each in wanted)
    return all(_matches(item, str(each)) for item in items for each in wanted)


def _contains(actual: Json, part: Json) -> bool:
    if fits(actual, part):
        return True
    return isinstance(actual, str) and any(
        isinstance(each, str | int | float) and mentions(actual, str(each))
        for each in _listed(part)
    )


def _matches(actual: Json, pattern: str) -> bool:
    try:
        return isinstance(actual, str | int | float) and search(pattern, str(actual)) is not None
    except Undecided:
        return False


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
    texts = str(actual).strip(), str(expected).strip()
    return same_identifier(*texts) or _same_figure(*texts)


def _same_figure(actual: str, expected: str) -> bool:
    """ "49,90 €" and 49.9, or "3 March 2026" and "2026-03-03"."""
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
