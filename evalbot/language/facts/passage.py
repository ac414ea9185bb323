"""A text with its figures read: quantities, dates, ranges, and codes that are no amount."""

import re
from decimal import Decimal
from functools import cached_property, lru_cache

from evalbot.language import lexicon
from evalbot.language.facts.dates import HOURS_IN_WORDS, MONTHS, clock, dated, read_date, read_time
from evalbot.language.facts.quantities import (
    ARTICLES,
    BEFORE_AMOUNTS,
    NUMBER_WORDS,
    read_quantity,
    under,
)
from evalbot.language.facts.tables import Cell, cells
from evalbot.language.facts.values import Code, Date, Meaning, Quantity, Range, Reading
from evalbot.language.words import Words, listed

_PHONE = re.compile(r"(?:\+\ ?)?\d{1,12}(?:(?:[ .-]|\ ?\(|\)[ -]?)\d{1,10}){0,7}(?!\w)")
_AMERICAN = re.compile(r"(?:1[ .-]\(?)?\d{3}(?:\) ?|[ .-])\d{3}[ .-]\d{4}")
_DIGIT_GROUPS = re.compile(
    r"\d++(?:(?:\.\d++){2,}+|(?:/\d++)++|(?:-\d++){2,}+|-(?=0|\d(?!\d))\d++(?![.,:]\d| ?[ap]m))"
    r"|\d{4}(?: \d{4}(?!\d)){2,}+(?: \d{1,3}(?!\d))?"
)


def read_phone(text: Words, index: int) -> Reading | None:
    start = text.starts[index]
    found = _PHONE.match(text.folded, start) if text.words[index][0] in "+0" else None
    found = found or _AMERICAN.match(text.folded, start)
    digits = re.sub(r"\(0\)|\D", "", found[0]) if found else ""
    if not found or not 9 <= len(digits) <= 15 or re.match(r"\d\d\D\d\d\D[12]\d{3}", found[0]):
        return None
    senses = [digits]
    if found[0].startswith(("+", "00")) or (found.re is _AMERICAN and len(digits) == 11):
        abroad = digits.removeprefix("00")
        # The country code has one to three digits, and stands for a leading zero.
        senses = [abroad, abroad[1:]] if abroad[0] == "1" else [abroad, "0" + abroad[2:]]
        senses += [] if abroad[0] == "1" else ["0" + abroad[3:]]
    return Reading(index, text.index_at(found.end()), tuple(map(Code, senses)))


def read_code(text: Words, index: int, free: int) -> Reading | None:
    """Digits with letters before them, as A-1004, or in groups. Words before `free` are taken."""
    first = index
    while first > free and _holds_together(text, first):
        first -= 1
    word = text.words[index]
    if first < index or (word[0] == "0" and len(word) > 2) or len(word) > 18:
        return whole_code(text, first, index + 1)
    found = _DIGIT_GROUPS.match(text.folded, text.starts[index])
    if not found or _ascends(text, index, found[0]):
        return None
    return whole_code(text, index, text.index_at(found.end()))


def whole_code(text: Words, first: int, stop: int) -> Reading:
    while stop < len(text.words) and _holds_together(text, stop):
        stop += 1
    marks = (gap if gap in "./" else "" for gap in ["", *text.gaps[first + 1 : stop]])
    characters = "".join(map(str.__add__, marks, text.words[first:stop]))
    return Reading(first, stop, (Code(characters),))


def _ascends(text: Words, index: int, written: str) -> bool:
    """A range goes up, as "3-5" does; "3-1" and "3-05" are codes."""
    low, high = text.words[index : index + 2]
    return written == f"{low}-{high}" and len(low) == len(high) == 1 and low < high


def _holds_together(text: Words, index: int) -> bool:
    """Whether a word and the one before belong to one code."""
    before, word, gap = text.words[index - 1], text.words[index], text.gaps[index]
    if gap not in ("", "-") or not (before + word).isalnum() or not (before + word).isascii():
        return False
    if not gap or (before + word).isdecimal():
        return True
    # "A-1004" and "ord-48213", but not "mid-2026" or "A-1004-related".
    letters = [at for at in (index - 1, index) if text.words[at].isalpha()]
    serial = word.isdecimal() and len(word) > 2 and not re.fullmatch(r"(?:1[89]|20)\d\d", word)
    short = len(letters) == 1 and len(text.words[letters[0]]) == 1
    return serial or short or all(text.written(at).isupper() for at in letters)


OPENERS = listed("facts.range_openers")
_LINKS = listed("facts.range_links")
_LABELS = listed("facts.labels")
_CHANGES = lexicon.words("facts.changes_stems")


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


_OPENERS = frozenset([*NUMBER_WORDS, *MONTHS, *HOURS_IN_WORDS, *BEFORE_AMOUNTS, *ARTICLES, "+"])


class Passage(Words):
    @cached_property
    def readings(self) -> dict[int, Reading]:
        """Each figure, by its first word."""
        found: list[Reading] = []
        free = 0
        openers = [at for at, word in enumerate(self.words) if word in _OPENERS or word.isdecimal()]
        for index in openers:
            if index < free or index in self.addresses or self._is_a_marker(index):
                continue
            if self.words[index] in ("a", "an") and index == free > 0:
                continue  # the rate in "8% a year"
            if reading := self._read(index, free):
                if cell := self.cells.get(index):
                    reading = under(self, reading, cell.header)
                    reading = under(self, reading, cell.label) if cell.column else reading
                if found and reading.first < free:
                    found.pop()
                if found and (both := join(self, found[-1], reading)):
                    found[-1] = both
                else:
                    found.append(reading)
                free = reading.stop
        return {reading.first: reading for reading in found}

    @cached_property
    def cells(self) -> dict[int, Cell]:
        return dict(cells(self))

    @cached_property
    def within(self) -> dict[int, Reading]:
        """The figure that each word belongs to, if any."""
        return {at: each for each in self.readings.values() for at in range(each.first, each.stop)}

    @cached_property
    def in_order(self) -> list[str]:
        return sorted(self.distinct)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each word stands, so that looking for a fact does not read the whole text."""
        found: dict[str, list[int]] = {}
        for at, word in enumerate(self.words):
            found.setdefault(word, []).append(at)
        return found

    @cached_property
    def meanings(self) -> dict[Meaning, list[int]]:
        """Where the figures that state each meaning start, the ends of ranges included."""
        found: dict[Meaning, list[int]] = {}
        for whole in self.readings.values():
            for figure in (whole, *whole.ends):
                for meaning in (*figure.senses, *figure.implied):
                    found.setdefault(meaning, []).append(figure.first)
        return found

    def _read(self, index: int, free: int) -> Reading | None:
        word = self.words[index]
        if word in ARTICLES or word in BEFORE_AMOUNTS:
            return read_quantity(self, index)
        if word == "+":
            return read_phone(self, index)
        if not word.isdecimal():
            return read_date(self, index) or read_time(self, index) or read_quantity(self, index)
        code = read_code(self, index, free)
        if code and code.first < index:
            return code
        found = read_phone(self, index) or read_date(self, index) or read_time(self, index)
        found = found or code or read_quantity(self, index)
        if not found or (found.bare is not None and self._has_a_suffix(found)):
            return whole_code(self, index, index + 1)
        return found

    def _has_a_suffix(self, number: Reading) -> bool:
        """A letter makes a code of a number: "12B" is not 12."""
        suffix = self.glued(number.stop)
        return suffix.isalpha() and suffix.isascii() and number.stop == number.first + 1

    def _is_a_marker(self, index: int) -> bool:
        """The number of a list item, or of a footnote."""
        word, before, after = self.words[index], self.gaps[index], self.gaps[index + 1]
        if len(word) > 2 or not word.isdecimal() or (index == 0 and len(self.words) == 1):
            return False
        if before.endswith(("[", "[^")) and after.startswith("]"):
            return True
        if after.startswith("\u20e3"):  # a keycap emoji
            return True
        heading = before.isspace() and self.word(index - 1) == "#"
        opens_a_line = heading or before.rstrip(" ").endswith("\n") or (index == 0 and word == "1")
        return opens_a_line and after[:2] in (". ", ") ")


def read(text: str | Passage) -> Passage:
    """Several checks read the same reply. Whoever goes through many texts keeps their passages."""
    return text if isinstance(text, Passage) else _recent(text)


_recent = lru_cache(maxsize=512)(Passage)
