"""Whether a text states a fact, in English or French, in any wording and never by luck.

words → numbers, quantities, dates, codes, ranges → passage → terms → matching, negation, scope
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evalbot.language.facts.matching import Fact, Terms, occurrences, parse
from evalbot.language.facts.negation import denial, is_awaited
from evalbot.language.facts.passage import Passage, read
from evalbot.language.facts.quantities import CURRENCIES
from evalbot.language.facts.scope import is_beside_the_point, is_qualified, setting, unit_of
from evalbot.language.facts.values import Meaning
from evalbot.language.words import fold


class Figure(NamedTuple):
    text: str
    start: int
    end: int
    value: Meaning
    """Equal for "24 mois" and "2 years"."""


def figures(text: str | Passage) -> tuple[Figure, ...]:
    """Every number, amount, duration, date, time, id and range of a text."""
    passage = read(text)
    spans = ((passage.span(f.first, f.stop), f.senses[0]) for f in passage.readings.values())
    return tuple(
        Figure(passage.original[start:end], start, end, value) for (start, end), value in spans
    )


def states(text: str | Passage, fact: str, asked: str = "", facts: Sequence[str] = ()) -> bool:
    """The rule of `contains`: the text says it, and does not say it only to deny it.

    The user's words, and all the `facts` expected of the text, tell competing figures apart.
    """
    passage, wanted = read(text), parse(fact)
    if not wanted.wordings[0]:
        return _symbols_in(passage.original, fact)
    for first, stop in _said(passage, wanted, wanted.wordings):
        if denial(passage, first, stop, direct=wanted.has_a_code):
            continue
        if not is_awaited(passage, first, stop) and not is_beside_the_point(
            passage, first, read(asked), [read(each) for each in facts or (fact,)]
        ):
            return True
    if is_qualified(passage, read(fact), wanted.wordings[0]):
        return True
    if wanted.items:
        return all(states(text, item) for item in wanted.items)
    return _denied(passage, wanted) is not None


def mentions(text: str | Passage, fact: str) -> bool:
    """The rule of `not_contains`: even denied, in a link, or as one end of a range."""
    return mention_of(text, fact) is not None


def mention_of(text: str | Passage, fact: str) -> str | None:
    """The words with which a text mentions a fact."""
    passage, wanted = read(text), parse(fact)
    if not wanted.wordings[0]:
        return fact if _symbols_in(passage.original, fact) else None
    span = next(_mentioned(passage, wanted), None) or _denied(passage, wanted)
    if span:
        return _quoted(passage, *span)
    if is_qualified(passage, read(fact), wanted.wordings[0]):
        return fact
    return fact if wanted.items and all(mentions(text, item) for item in wanted.items) else None


def instead_of(text: str | Passage, fact: str) -> str | None:
    """What a text says that comes closest to a fact which it does not state."""
    passage, wanted = read(text), parse(fact)
    terms = wanted.wordings[0]
    if not terms:
        return None
    for first, stop in _mentioned(passage, wanted):
        address = passage.addresses.get(first)
        if not address or wanted.has_an_address:
            span = (address.start, address.stop) if address else (first, stop)
            if not address and (first, stop) in occurrences(passage, terms):
                span = setting(passage, first, stop)
            return _quoted(passage, *(denial(passage, first, stop) or span))
    for term in terms:
        if not term.senses or (len(terms) > 1 and any(occurrences(passage, (term,)))):
            continue
        sorts = {sort_of(sense) for sense in term.senses}
        for figure in passage.readings.values():
            plain_word = figure.stop == figure.first + 1 and passage.words[figure.first].isalpha()
            if sort_of(figure.senses[0]) in sorts and not plain_word:
                return _quoted(passage, figure.first, figure.stop)
    return None


def is_blank(text: str) -> bool:
    return read(text).blank


def same(text: str, label: str) -> bool:
    """Whether a text is this label and nothing more, typography and final stop aside."""
    one, other = read(text), read(label)
    if not other.words:
        return fold(text).strip() == fold(label).strip()
    return _signature(one) == _signature(other)


def _signature(text: Passage) -> list[object]:
    return [
        text.readings[index].senses[0] if index in text.readings else word
        for index, word in enumerate(text.words)
        if index in text.readings or index not in text.within
    ]


def _said(text: Passage, fact: Fact, wordings: tuple[Terms, ...]) -> Iterator[tuple[int, int]]:
    for terms in wordings:
        for first, stop in occurrences(text, terms):
            if not _is_part_of_an_address(text, fact, first, stop):
                yield first, stop


def _mentioned(text: Passage, fact: Fact) -> Iterator[tuple[int, int]]:
    return (span for terms in fact.wordings for span in occurrences(text, terms, loosely=True))


def _denied(text: Passage, fact: Fact) -> tuple[int, int] | None:
    """Finds "isn't refundable", for the fact "non-refundable"."""
    spans = _said(text, fact, (fact.opposite,)) if fact.opposite else ()
    return next(filter(None, (denial(text, *span) for span in spans)), None)


def _is_part_of_an_address(text: Passage, fact: Fact, first: int, stop: int) -> bool:
    """The "warranty" of kb/warranty.md says nothing, nor does the jo@ of mary.jo@."""
    address = text.addresses.get(first) or text.addresses.get(stop - 1)
    if not address or (first <= address.start and address.stop <= stop):
        return False
    if not fact.has_an_address:
        return True
    cut_short = stop < address.stop and text.gaps[stop] in ("", ".", "-")
    cut_before = first > address.start and text.gaps[first] != "@"
    return cut_short or (cut_before and "@" in text.gaps[address.start + 1 : address.stop])


def _symbols_in(text: str, fact: str) -> bool:
    """For a fact with no word in it, as an emoji."""
    return bool(fact.strip()) and (fold(fact).strip() or fact) in (fold(text) + text)


def _quoted(text: Passage, first: int, stop: int) -> str:
    """Some words as they were written, with the whole of any figure that they touch."""
    opening, closing = text.within.get(first), text.within.get(stop - 1)
    written = text.written(opening.first if opening else first, closing.stop if closing else stop)
    return written.replace("**", "")


def sort_of(value: Meaning) -> str:
    """Figures of one sort answer the same question: how long, how much, when."""
    unit = unit_of(value)
    return "money" if unit in CURRENCIES else unit
