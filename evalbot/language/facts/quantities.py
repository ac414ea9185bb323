"""Numbers, in digits or in words, and the units that go with them.

Libraries for number words want to be told the language, and read every "un" and "neuf" as a
number. Here both languages are tried, and the words around decide.
"""

import re
from decimal import Decimal
from typing import NamedTuple

from evalbot.language import lexicon
from evalbot.language.facts.values import Code, Meaning, Quantity, Reading
from evalbot.language.words import Words, listed
from evalbot.messages import Language


class Number(NamedTuple):
    stop: int
    amounts: tuple[Decimal, ...]
    """Likeliest first: "1.500" is one and a half, or fifteen hundred."""
    ordinal: bool = False


def _numbers(key: str, language: Language) -> dict[str, int]:
    return {word: int(n) for word, n in lexicon.table(f"facts.{key}", language).items()}


SCALES = _numbers("scales", "en") | _numbers("scales", "fr")
_ENGLISH, _FRENCH = _numbers("numbers", "en") | SCALES, _numbers("numbers", "fr") | SCALES
_ENGLISH_RANKS, _FRENCH_RANKS = _numbers("ranks", "en"), _numbers("ranks", "fr")
_LANGUAGES = ((_ENGLISH, _ENGLISH_RANKS), (_FRENCH, _FRENCH_RANKS))
NUMBER_WORDS = frozenset(_ENGLISH | _FRENCH | _ENGLISH_RANKS | _FRENCH_RANKS) - {"cents"}

_RANK_ENDINGS = listed("facts.rank_endings")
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
    if scale := SCALES.get(text.joined(stop), 100 * (text.joined(stop) == "hundred")):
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


_CENT = Decimal("0.01")
DURATIONS = ("second", "month", "business day", "jour ouvrable", "business hour")


def _units() -> dict[str, list[Quantity]]:
    """Each way to write a multiple of a base unit. A name that stands twice has two senses."""
    units: dict[str, list[Quantity]] = {}
    for multiple, names in lexicon.table("facts.units").items():
        factor, base = multiple.split(" ", 1)
        for name in names:
            units.setdefault(name, []).append(Quantity(Decimal(factor), base))
    return units


_UNITS = _units()
_BASES = dict.fromkeys(multiple.split(" ", 1)[1] for multiple in lexicon.table("facts.units"))
CURRENCIES = tuple(name for name in _BASES if name.isalpha() and name.isupper())
_UNIT_OPENERS = frozenset(name.split()[0] for name in _UNITS)
BEFORE_AMOUNTS = frozenset([*"€$£¥₹", *map(str.lower, CURRENCIES)])
ARTICLES = frozenset(("a", "an", "un", "une", "half"))
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "md": 10**9, "mds": 10**9}
_ASIDES = listed("facts.asides")
_RATES = listed("facts.rates")
_ALSO_WORDS = listed("facts.also_words")
_HALF = Decimal("0.5")


def read_quantity(text: Words, index: int) -> Reading | None:
    word = text.words[index]
    if word in BEFORE_AMOUNTS:
        return _after_currency(text, index)
    number = read_number(text, index)
    if word in ARTICLES and (not number or number.stop == index + 1):
        return _after_article(text, index)
    return _after_number(text, index, number) if number else None


def _after_number(text: Words, index: int, number: Number) -> Reading | None:
    if number.ordinal:
        return Reading(index, number.stop, (Quantity(number.amounts[0], "rank"),))
    priced = text.joined(number.stop + 1) in BEFORE_AMOUNTS | {"euros", "dollars"}
    if text.glued(number.stop) == "k" or (priced and text.joined(number.stop) in _SHORT_SCALES):
        number = _scaled(text, number)
    again = read_number(text, number.stop) if text.gaps[number.stop].strip() == "(" else None
    if again and again.amounts == number.amounts and _unit(text, again.stop)[1]:
        number = again  # "30 (thirty) days"
    stop, units = _unit(text, number.stop)
    if units:
        return _with_remainder(text, _measured(text, index, stop, number, units))
    word = text.words[index]
    alone = number.stop == index + 1
    if alone and word in _ALSO_WORDS and not text.joined(number.stop).endswith(("s", "x")):
        return None  # "un produit neuf"
    senses: tuple[Meaning, ...] = (Quantity(number.amounts[0] * _sign(text, index)),)
    digits = "".join(text.words[index : number.stop])
    if len(digits) > 4 and digits.isdecimal() and digits == str(number.amounts[0]):
        senses += (Code(digits),)
    return Reading(index, number.stop, senses)


def _after_currency(text: Words, index: int) -> Reading | None:
    number = read_number(text, index + 1) if text.joined(index + 1).isdecimal() else None
    if not number or number.ordinal:
        return None
    first, name = index, text.words[index]
    if text.glued(index) and f"{text.words[index - 1]} {name}" in _UNITS:  # US$
        first, name = index - 1, f"{text.words[index - 1]} {name}"
    if text.glued(number.stop) in _SHORT_SCALES:
        number = _scaled(text, number)
    stop, after = _unit(text, number.stop)
    agreed = [unit for unit in after if unit in _UNITS[name]]  # $49 CAD
    if agreed and not text.glued(stop).isdecimal():
        return _measured(text, first, stop, number, agreed)
    return _measured(text, first, number.stop, number, _UNITS[name])


def _after_article(text: Words, index: int) -> Reading | None:
    """Reads "a week" and "une demi-heure", but not "twice a week" or "just a second"."""
    following = text.joined(index + 1)
    if text.words[index] == "half":
        amount, stop = _HALF, index + 1 + (following in ("a", "an"))
    elif following in ("demi", "half"):
        amount, stop = _HALF, index + 2
    elif following in _UNIT_OPENERS:
        amount, stop = Decimal(1), index + 1
    elif following == "hundred" or (following in SCALES and text.words[index] == "a"):
        counted = read_quantity(text, index + 1)
        return counted._replace(first=index) if counted else None
    else:
        return None
    stop, units = _unit(text, stop)
    if not units or (amount == 1 and len(following) < 2) or text.word(index - 1) in _RATES:
        return None
    if units[0].unit in CURRENCIES and text.joined(stop).isdecimal() and following != "euro":
        return None  # "a USD 25 fee"
    if units[0].unit == "second" and units[0].amount <= 60:
        return None
    return _with_remainder(text, Reading(index, stop, _times(amount, units)))


def _scaled(text: Words, number: Number) -> Number:
    return Number(number.stop + 1, (number.amounts[0] * _SHORT_SCALES[text.words[number.stop]],))


def _unit(text: Words, index: int) -> tuple[int, list[Quantity]]:
    """The longest unit that follows a number, and where it stops."""
    word = text.joined(index)
    if (
        not word
        and text.gaps[index] in (") ", "] ", " \n", "\n")
        and not _opens_a_line(text, index)
    ):
        word = text.word(index)  # "five (5) days", or a wrapped line
    if word in _ASIDES:
        index += 1
        word = text.word(index)
    if word not in _UNIT_OPENERS:
        return index, []
    following = text.word(index + 1) if text.gaps[index + 1].isspace() else text.joined(index + 1)
    if units := _UNITS.get(f"{word} {following}"):
        return index + 2, units
    elided = len(word) == 1 and word.isalpha() and text.gaps[index + 1][:1] == "'"  # 5 l'unité
    if word == "mo" and text.written(index) == "mo":
        return index + 1, _UNITS["month"]
    english = word == "go" and text.written(index) == "go"
    english = english or (
        word == "an" and text.word(index - 1).isdecimal() and len(text.word(index - 1)) > 1
    )
    return index + 1, [] if elided or english else _UNITS.get(word, [])


def under(text: Words, number: Reading, header: range) -> Reading:
    """A bare number with the unit of "Price (€)", "Poids en kg" or "Days", not of "Per day"."""
    for at in header if number.bare is not None else ():
        scale = _SHORT_SCALES.get(text.words[at], 1) if text.glued(at + 1) in BEFORE_AMOUNTS else 1
        start = at + (scale > 1)
        name = text.words[start : min(start + 2, header.stop)]
        units = _UNITS.get(" ".join(name)) or _UNITS.get("".join(name[:1]))
        whole = at == header.start and " ".join(text.words[at : header.stop]) in _UNITS
        announced = "(" in text.gaps[at] or text.word(at - 1) in listed("facts.unit_openers")
        if units and (whole or announced or name[0] in BEFORE_AMOUNTS | {"%"}):
            senses = _times((number.bare or Decimal(0)) * scale, units)
            return number._replace(senses=senses, implied=number.senses)
    return number


def _opens_a_line(text: Words, index: int) -> bool:
    word = text.word(index)
    return not word.isalpha() or not text.written(index).islower()


def _measured(text: Words, first: int, stop: int, number: Number, units: list[Quantity]) -> Reading:
    # Prices have no third decimal, so "1.500 €" is fifteen hundred.
    amount = number.amounts[-1 if units[0].unit in CURRENCIES else 0]
    if units[0].unit not in (*DURATIONS, "%"):  # "-10 %" is ten per cent off
        amount *= _sign(text, first)
    return Reading(first, stop, _times(amount, units), (Quantity(amount),))


def _times(amount: Decimal, units: list[Quantity]) -> tuple[Meaning, ...]:
    return tuple(Quantity(amount * unit.amount, unit.unit) for unit in units)


def _sign(text: Words, index: int) -> int:
    gap = text.gaps[index]
    return -1 if gap.endswith((" -", "(-")) or (gap == "-" and index == 0) else 1


def _with_remainder(text: Words, whole: Reading) -> Reading:
    """Reads on, in "2 years and 6 months", "an hour and a half", "49 € 90"."""
    value, stop = whole.senses[0], whole.stop
    assert isinstance(value, Quantity)
    if not text.joined(stop) or value.unit not in (*DURATIONS, *CURRENCIES):
        return whole
    one = _UNITS.get(text.words[stop - 1], [value])[0].amount
    linked = text.words[stop] in ("and", "et")
    half = stop + 1 + (text.word(stop + 1) == "a")
    if linked and text.joined(half) in ("half", "demi", "demie"):
        return Reading(whole.first, half + 1, (value._replace(amount=value.amount + one / 2),))
    number = read_number(text, stop + linked) if text.gaps[stop] in ("", " ") else None
    if not number or number.ordinal:
        return whole
    end, units = _unit(text, number.stop)
    rest = [number.amounts[0] * unit.amount for unit in units if unit.unit == value.unit]
    if not units and value.unit == "EUR" and _are_cents(text, stop, number):
        end, rest = number.stop, [number.amounts[0] * _CENT]
    if not rest or rest[0] >= one:
        return whole
    return Reading(whole.first, end, (value._replace(amount=value.amount + rest[0]),))


def _are_cents(text: Words, index: int, number: Number) -> bool:
    """As in "49€90" and "49 euros 90.", but not "49 € 12 times a year"."""
    digits = text.words[index]
    stands_alone = bool(text.glued(index)) or not text.joined(number.stop)
    two_digits = len(digits) == 2 and digits.isdecimal() and number.stop == index + 1
    return stands_alone and (two_digits or (digits.isalpha() and number.amounts[0] >= 10))
