"""Dates and times of day."""

import re
from decimal import Decimal

from evalbot.language import lexicon
from evalbot.language.facts.quantities import read_number
from evalbot.language.facts.values import Date, Meaning, Quantity, Reading
from evalbot.language.words import Words

MONTHS = {
    name: int(n) for n, names in lexicon.table("facts.months").items() for name in names.split()
}
HOURS_IN_WORDS = {"noon": 12, "midday": 12, "midi": 12, "midnight": 0, "minuit": 0}

_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?:t(?=\d\d:)|(?!\w|\2\d))")
_DAY_AND_MONTH = re.compile(r"(\d\d)/(\d\d)(?![\w/])")
_CLOCK = re.compile(
    r"""(?x) (?P<hour>\d\d?)
    (?: :(?P<minute>[0-5]\d) (?::[0-5]\d(?:\.\d+)?z?)?
      | \.(?P<dotted>[0-5]\d) (?=\ ?[ap]\.?m\b)
      | \ ?(?P<french>h|heures?) (?:\ ?(?P<minutes>[0-5]\d)(?:\ ?(?:min|minutes|mn))?)? )?
    (?: \ {0,3} (?: (?P<half>[ap])\.?m | (?P<sharp>o'clock)
                  | (?P<late>du\ soir|de\ l'apres-midi) ) )? (?!\w)"""
)


def read_date(text: Words, index: int) -> Reading | None:
    if text.words[index] in MONTHS and (found := _month_first(text, index)):
        return found
    if text.words[index][0].isdecimal() and (found := _numeric(text, index)):
        return found
    return _day_first(text, index)


def dated(first: int, stop: int, *dates: Date) -> Reading | None:
    real = [d for d in dates if 1 <= d.month <= 12 and (d.day is None or 1 <= d.day <= 31)]
    vaguer: list[Meaning] = []
    for date in real:
        if date.year:
            vaguer += [date._replace(year=None), date._replace(day=None)]
            vaguer.append(Quantity(Decimal(date.year)))
    return Reading(first, stop, tuple(real), tuple(vaguer)) if real else None


def _numeric(text: Words, index: int) -> Reading | None:
    year: int | None = None
    if found := _NUMERIC.match(text.folded, text.starts[index]):
        one, mark, two, three = found.groups()
        if len(one) == 4:
            date = Date(int(one), int(two), int(three))
            return dated(index, text.index_at(found.end()), date)
        if len(three) != 4 and (len(three) != 2 or (mark != "/" and len(one + two) < 4)):
            return None  # a version, as 1.2.10
        year = int(three) if len(three) == 4 else 2000 + int(three)
    elif found := _DAY_AND_MONTH.match(text.folded, text.starts[index]):
        one, two = found.groups()
    else:
        return None
    dates = [Date(year, int(two), int(one))]
    if text.language != "fr":  # English has both orders
        dates.append(Date(year, int(one), int(two)))
    return dated(index, text.index_at(found.end()), *dates)


def _day_first(text: Words, index: int) -> Reading | None:
    if MONTHS.keys().isdisjoint(text.words[index + 1 : index + 5]):
        return None
    day, stop = _day(text, index)
    stop += text.joined(stop) == "of"
    if not day or text.joined(stop) not in MONTHS or _is_the_verb(text, stop):
        return None
    year, end = _year(text, stop + 1)
    return dated(index, end, Date(year, MONTHS[text.words[stop]], day))


def _month_first(text: Words, index: int) -> Reading | None:
    month, after = MONTHS[text.words[index]], index + 1
    year, stop = _year(text, after)
    if year:
        return dated(index, stop, Date(year, month, None))
    abbreviated = text.gaps[after] == ". " and len(text.words[index]) <= 4
    if not (text.joined(after) or abbreviated):
        return None
    day, stop = _day(text, after + (text.word(after) == "the"))
    if not day:
        return None
    year, stop = _year(text, stop)
    return dated(index, stop, Date(year, month, day))


def _day(text: Words, index: int) -> tuple[int | None, int]:
    if text.gaps[min(index + 1, len(text.words))] == "," and len(text.word(index + 1)) == 4:
        digits = text.words[index]  # "March 3,2026" has no decimals
        return int(digits) if digits.isdecimal() and len(digits) < 3 else None, index + 1
    number = read_number(text, index)
    if not number or number.amounts[0] > 31 or number.amounts[0] % 1:
        return None, index
    return int(number.amounts[0]), number.stop


def _year(text: Words, index: int) -> tuple[int | None, int]:
    at = index + (text.joined(index) == "of")
    word = text.word(at)
    gap = text.gaps[at].replace(" ", "")
    near = gap in ("", ",", "-") or (gap in (".", ".,") and len(text.words[at - 1]) <= 4)
    if near and len(word) == 4 and word.isdecimal() and word[0] in "12":
        return int(word), at + 1
    return None, index


def _is_the_verb(text: Words, index: int) -> bool:
    """As in "order 12 may arrive late"."""
    following = text.joined(index + 1)
    return text.written(index) == "may" and following.isalpha() and following not in ("at", "to")


def clock(hour: int, minute: int = 0) -> Quantity:
    return Quantity(Decimal(hour % 24 * 60 + minute), "clock")


def read_time(text: Words, index: int) -> Reading | None:
    word = text.words[index]
    if word in HOURS_IN_WORDS and text.word(index - 1) != "apres":
        first = index - (index > 0 and text.word(index - 1) == "12")
        return Reading(first, index + 1, (clock(HOURS_IN_WORDS[word]),))
    found = _CLOCK.match(text.folded, text.starts[index])
    if not found or found.lastgroup == "hour" or int(found["hour"]) > 24:
        return None
    hour = int(found["hour"])
    minute = int(found["minute"] or found["dotted"] or found["minutes"] or 0)
    stop = text.index_at(found.end())
    if found["half"] or found["late"]:
        return Reading(index, stop, (clock(hour % 12 + 12 * (found["half"] != "a"), minute),))
    if not found["french"]:
        return Reading(index, stop, (clock(hour, minute),))
    if text.joined(stop).startswith("ouvr") or text.word(stop + 1) in ("demi", "demie"):
        return None
    duration = Quantity(Decimal(hour * 3600 + minute * 60), "second")
    return Reading(index, stop, (duration, clock(hour, minute)), (Quantity(Decimal(hour)),))
