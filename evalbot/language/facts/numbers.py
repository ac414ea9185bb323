"""Numbers in digits or in words, English or French.

Libraries for number words want to be told the language, and read every "un" and "neuf" as a
number. Here both languages are tried, and the words around decide.
"""

import re
from decimal import Decimal
from typing import NamedTuple

from evalbot.language.words import Words, vocabulary


class Number(NamedTuple):
    stop: int
    amounts: tuple[Decimal, ...]
    """Likeliest first: "1.500" is one and a half, or fifteen hundred."""
    ordinal: bool = False


def _counting(words: str, start: int = 0, step: int = 1) -> dict[str, int]:
    return {word: start + index * step for index, word in enumerate(words.split())}


SCALES = {"thousand": 10**3, "mille": 10**3, "million": 10**6, "millions": 10**6}
SCALES |= {"billion": 10**9, "milliard": 10**9, "milliards": 10**9, "trillion": 10**12}
_ENGLISH = (
    _counting("zero one two three four five six seven eight nine ten eleven twelve thirteen")
    | _counting("fourteen fifteen sixteen seventeen eighteen nineteen", 14)
    | _counting("twenty thirty forty fifty sixty seventy eighty ninety hundred", 20, 10)
    | SCALES
)
_FRENCH = (
    _counting("zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze")
    | _counting("vingt trente quarante cinquante soixante septante huitante nonante cent", 20, 10)
    | {"une": 1, "quinze": 15, "seize": 16, "vingts": 20, "cents": 100}
    | SCALES
)
_ENGLISH_RANKS = (
    _counting("first second third fourth fifth sixth seventh eighth ninth tenth eleventh", 1)
    | _counting("twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth", 12)
    | {"nineteenth": 19, "twentieth": 20, "thirtieth": 30, "fortieth": 40, "fiftieth": 50}
)
_FRENCH_RANKS = (
    {word.removesuffix("e") + "ieme": n for word, n in _FRENCH.items() if n < 100}
    | {"premier": 1, "premiere": 1, "seconde": 2, "cinquieme": 5, "neuvieme": 9}
)  # fmt: skip
_LANGUAGES = ((_ENGLISH, _ENGLISH_RANKS), (_FRENCH, _FRENCH_RANKS))
NUMBER_WORDS = frozenset(_ENGLISH | _FRENCH | _ENGLISH_RANKS | _FRENCH_RANKS) - {"cents"}

_RANK_ENDINGS = vocabulary("st nd rd th er re ere e eme ieme nde")
_DIGITS = re.compile(
    r"""(?x) (?: (?P<grouped> [1-9]\d{0,2} (?P<mark>[ ,.']) \d{3} (?:(?P=mark)\d{3}){0,4} ) (?!\d)
               | (?P<plain> \d++ ) )
        (?: [.,] (?P<decimals>\d{1,15}) (?![.,]?\d) )?"""
)


def read_number(text: Words, index: int) -> Number | None:
    word = text.word(index)
    if word[:1].isdecimal():
        return _in_digits(text, index)
    if word not in NUMBER_WORDS:
        return None
    readings = (_in_words(text, index, *language) for language in _LANGUAGES)
    return max(filter(None, readings), key=lambda number: number.stop, default=None)


def _in_digits(text: Words, index: int) -> Number | None:
    found = _DIGITS.match(text.folded, text.starts[index])
    if not found or len(found[0]) > 30:
        return None
    whole = found["plain"] or found["grouped"].replace(found["mark"], "")
    amounts = [Decimal(f"{whole}.{found['decimals']}" if found["decimals"] else whole)]
    if found["mark"] == "." and len(whole) <= 6 and not found["decimals"]:
        amounts.insert(0, Decimal(found["grouped"]))
    elif text.gaps[index].endswith(".") and text.gaps[index][-2:-1] == " " and found[0] == whole:
        amounts = [Decimal(f"0.{whole}")]
    stop = text.index_at(found.end())
    if text.glued(stop) in _RANK_ENDINGS and found[0] == whole and not text.glued(stop + 1):
        return Number(stop + 1, tuple(amounts), ordinal=True)
    if text.joined(stop) == "½":
        return Number(stop + 1, (amounts[0] + Decimal("0.5"),))
    if scale := SCALES.get(text.joined(stop)):
        return Number(stop + 1, (amounts[0] * scale,))
    return Number(stop, tuple(amounts))


def _in_words(
    text: Words, index: int, cardinals: dict[str, int], ranks: dict[str, int]
) -> Number | None:
    word = text.word(index)
    n = cardinals.get(word, ranks.get(word))
    if n is None:
        return None
    total, group = (n, 0) if n >= 1000 else (0, n)
    stop = index + 1
    while n and word not in ranks:
        link, beyond = text.joined(stop), text.joined(stop + 1)
        linked = (link == "and" and n >= 100) or (link == "et" and _et_joins(n, beyond))
        following = beyond if linked else link
        n = cardinals.get(following, ranks.get(following, 0))
        grown = _grow(total, group, n, french=cardinals is _FRENCH)
        if grown is None or (following.startswith("second") and group != 20):  # thirty-second wait
            break
        (total, group), word, stop = grown, following, stop + 1 + linked
    return Number(stop, (Decimal(total + group),), ordinal=word in ranks)


def _et_joins(before: int, after: str) -> bool:
    """There is one number in "vingt et un", and two in "entre vingt et trente"."""
    return before >= 20 and after in ("un", "une", "onze", "unieme")


def _grow(total: int, group: int, n: int, *, french: bool) -> tuple[int, int] | None:
    """Add a word to a number, unless it starts another, as in "two three"."""
    rest = group % 100
    if n >= 1000:
        return (total + group * n, 0) if group and (not total or total > group * n) else None
    if n == 100:
        return (total, (group or 1) * 100) if group < 20 else None
    if french and n == 20 and rest == 4:
        return total, group + 76
    after_tens = rest % 10 == 0 and n < 10 and (rest >= 20 or (french and n >= 7))
    if n and (rest == 0 or after_tens or (french and rest in (60, 80) and n < 20)):
        return total, group + n
    return None
