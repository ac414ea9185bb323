"""A range is one figure: "3 to 5 days" mentions "5 days", but does not state it."""

from decimal import Decimal

from evalbot.grading.facts.dates import clock, dated
from evalbot.grading.facts.values import Date, Meaning, Quantity, Range, Reading
from evalbot.grading.facts.words import Words, vocabulary

OPENERS = frozenset(("between", "entre", "from", "de", "du"))
_LINKS = frozenset(("to", "a", "au", "through", "until", "till"))
_LABELS = vocabulary("option step zone plan tier level etape formule niveau")
_CHANGES = ("increas", "extend", "chang", "rais", "rose", "went", "passe", "augment", "prolong")


def join(text: Words, low: Reading, high: Reading) -> Reading | None:
    """The range that two figures make, if they make one."""
    if high.first - low.stop > 1 or low.ends or not _linked(text, low, high):
        return None
    low, high = _completed(low, high), _completed_end(low, high)
    ranges = tuple(
        Range(start, end)
        for start in low.senses
        for end in high.senses
        if isinstance(start, Quantity | Date) and isinstance(end, Quantity | Date)
        if _in_order(start, end)
    )
    if not ranges:
        return None
    # Opening hours, dates and years are two facts as well as one.
    stated: list[Meaning] = [end for each in ranges for end in each if _is_a_moment(end)]
    stated += [vague for end in (low, high) if type(end.senses[0]) is Date for vague in end.implied]
    if len(low.implied) == len(high.implied) == 1:  # "3-5", whatever it counts
        stated.append(Range(low.implied[0], high.implied[0]))  # type: ignore[arg-type]
    return Reading(low.first, high.stop, ranges, tuple(stated), (low, high))


def _linked(text: Words, low: Reading, high: Reading) -> bool:
    before = text.word(low.first - 1)
    if low.stop == high.first:
        return text.gaps[low.stop].strip(" ") in ("-", "—", ". -", ".-") and before not in _LABELS
    link = text.word(low.stop) if text.joined(high.first) else ""
    if text.gaps[low.stop].strip(" -.") or before in _LABELS:
        return False
    if link in ("and", "et"):
        return before in ("between", "entre")
    if link in ("or", "ou"):
        return low.bare is not None and high.bare is None
    earlier = text.words[max(0, low.first - 7) : low.first]
    changes = before in OPENERS and any(word.startswith(_CHANGES) for word in earlier)
    return link in _LINKS and not changes


def _completed(low: Reading, high: Reading) -> Reading:
    """The start of "3 to 5 days" takes what only the end spells out."""
    start, end = low.senses[0], high.senses[0]
    if isinstance(start, Date) and isinstance(end, Date) and not start.year:
        return dated(low.first, low.stop, start._replace(year=end.year)) or low
    if isinstance(end, Date) and isinstance(start, Quantity) and start.unit in ("", "rank"):
        return dated(low.first, low.stop, end._replace(day=int(start.amount))) or low
    if low.bare is None:
        return low
    if isinstance(end, Quantity) and end.unit == "clock" and 0 <= low.bare <= 24:
        hour = int(low.bare)
        return low._replace(senses=(clock(hour + 12 * ((hour + 12) * 60 < end.amount)),))
    return _in_units_of(high, low, low.bare)


def _completed_end(low: Reading, high: Reading) -> Reading:
    """The end of "€10-20", "March 3-5" or "2025-26" takes what only the start spells out."""
    start = low.senses[0]
    if high.bare is None:
        return high
    if isinstance(start, Date):
        return dated(high.first, high.stop, start._replace(day=int(high.bare))) or high
    if low.bare is not None and _is_a_moment(start) and high.bare < 100:
        return high._replace(senses=(Quantity(low.bare // 100 * 100 + high.bare),))
    return _in_units_of(low, high, high.bare)


def _in_units_of(model: Reading, bare: Reading, amount: Decimal) -> Reading:
    written = model.implied[0] if model.implied else None
    if not isinstance(written, Quantity) or not written.amount:
        return bare
    senses = tuple(
        Quantity(amount * sense.amount / written.amount, sense.unit)
        for sense in model.senses
        if isinstance(sense, Quantity)
    )
    return bare._replace(senses=senses, implied=bare.senses[:1]) if senses else bare


def _in_order(start: Quantity | Date, end: Quantity | Date) -> bool:
    if isinstance(start, Quantity) and isinstance(end, Quantity):
        return start.unit == end.unit and (start.amount < end.amount or start.unit == "clock")
    return isinstance(start, Date) and isinstance(end, Date)


def _is_a_moment(value: Meaning) -> bool:
    if not isinstance(value, Quantity):
        return isinstance(value, Date)
    return value.unit == "clock" or (not value.unit and 1000 < value.amount < 2200)
