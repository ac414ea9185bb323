"""A text with its figures read."""

from functools import cached_property, lru_cache

from evalbot.grading.facts import ranges
from evalbot.grading.facts.codes import read_code, read_phone, whole_code
from evalbot.grading.facts.dates import HOURS_IN_WORDS, MONTHS, read_date, read_time
from evalbot.grading.facts.numbers import NUMBER_WORDS
from evalbot.grading.facts.quantities import ARTICLES, BEFORE_AMOUNTS, read_quantity
from evalbot.grading.facts.values import Reading
from evalbot.grading.facts.words import Words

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
                if found and reading.first < free:
                    found.pop()
                if found and (both := ranges.join(self, found[-1], reading)):
                    found[-1] = both
                else:
                    found.append(reading)
                free = reading.stop
        return {reading.first: reading for reading in found}

    @cached_property
    def within(self) -> dict[int, Reading]:
        """The figure that each word belongs to, if any."""
        return {at: each for each in self.readings.values() for at in range(each.first, each.stop)}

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


@lru_cache(maxsize=512)
def read(text: str) -> Passage:
    """Several checks read the same reply, and many cases the same source."""
    return Passage(text)
