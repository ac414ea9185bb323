"""What a figure is said of: its period, its bound, its row and column, its time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from evalbot.language import lexicon
from evalbot.language.facts.matching import BREAK, SMALL_WORDS, Term, Terms, occurrences
from evalbot.language.facts.negation import denial
from evalbot.language.facts.passage import Passage
from evalbot.language.facts.quantities import CURRENCIES, DURATIONS
from evalbot.language.facts.values import Code, Meaning, Quantity, Range, Reading
from evalbot.language.words import listed

PERIODS = {
    word: name for name, each in lexicon.table("facts.periods").items() for word in each.split()
}
_ADJECTIVES = lexicon.words("facts.period_endings")
_BOUNDS = {
    tuple(phrase.split()): side
    for side in ("at_most", "at_least")
    for phrase in lexicon.words(f"facts.{side}")
}
_PER, _FORMER, _PRESENT = listed("facts.per"), listed("facts.former"), listed("facts.present")
_UNLIKE = listed("facts.unlike")
_COMMON = SMALL_WORDS | listed("words.common")
_REACH = 30
"""In words: how far a sentence, or a figure's rival, is looked for."""
_MOST_ROWS = 50


def is_qualified(text: Passage, fact: Passage, terms: Terms) -> bool:
    """Finds "€9 per month" in "the monthly fee is €9", or in a cell under "Per month"."""
    if len(fact.readings) != 1 or len(terms) < 2:
        return False
    (wanted,) = fact.readings.values()
    period, (bound, spelled) = _period(fact, wanted), _bound(fact, wanted)
    spent = {fact.words[at] for at in spelled}
    spent |= {*PERIODS, *_PER} if period else set()
    rest = [term for term in terms if not term.senses and term.letters not in spent]
    for first, _ in occurrences(text, (Term(("\0",), senses=frozenset(wanted.senses)),)):
        figure, cell = text.within[first], text.cells.get(first)
        beside = [*cell.header, *cell.label, *cell.table[cell.row][cell.column]] if cell else []
        words = {text.words[at] for at in beside or range(figure.stop, _clause(text, figure).stop)}
        if (
            (cell or period or bound)
            and period in (None, _period(text, figure))
            and bound in (None, _bound(text, figure)[0])
            and all(term.forms & words for term in rest)
            and not denial(text, figure.first, figure.stop, direct=bool(bound))
        ):
            return True
    return False


def setting(text: Passage, first: int, stop: int) -> tuple[int, int]:
    """Some words with their row or their clause, which shows what they are said of."""
    if cell := text.cells.get(first):
        return cell.label.start, stop
    clause = _clause(text, Reading(first, stop, (Code(""),)))
    return clause.start, clause.stop


def _periods(text: Passage, places: Iterable[int]) -> Iterator[str]:
    for at in places:
        word = text.words[at]
        rate = text.word(at - 1) in _PER or "/" in text.gaps[at]
        if word in PERIODS and (rate or word.endswith(_ADJECTIVES)):
            yield PERIODS[word]


def _period(text: Passage, figure: Reading) -> str | None:
    clause, cell = _clause(text, figure), text.cells.get(figure.first)
    after = range(figure.stop, min(clause.stop, figure.stop + 6))
    before = range(figure.first - 1, clause.start - 1, -1)
    headers = (*cell.header, *cell.label) if cell else ()
    return next(_periods(text, (*after, *before, *headers)), None)


def _bound(text: Passage, figure: Reading) -> tuple[str | None, range]:
    """Which side of the figure is meant, and the words that say so."""
    clause, cell = _clause(text, figure), text.cells.get(figure.first)
    near = range(max(clause.start, figure.first - 5), min(clause.stop, figure.stop + 5))
    for words in (near, cell.header) if cell else (near,):
        for at in words:
            for stop in range(min(at + 3, words.stop), at, -1):
                if side := _BOUNDS.get(tuple(text.words[at:stop])):
                    return side, range(at, stop)
    return None, range(0)


def _clause(text: Passage, figure: Reading) -> range:
    """The words around a figure, as far as a comma, a cell's edge or another of its sort."""

    def goes_on(gap: int, word: int) -> bool:
        other = text.within.get(word)
        rival = other and _unit(other) == _unit(figure)
        return not rival and not re.search(r"[,|\n]|[.!?;]\S{0,9}\s", text.gaps[gap])

    start, stop = figure.first, figure.stop
    while start > max(0, figure.first - _REACH) and goes_on(start, start - 1):
        start -= 1
    while stop < min(len(text.words), figure.stop + _REACH) and goes_on(stop, stop):
        stop += 1
    return range(start, stop)


def _label(text: Passage, clause: range, figure: Reading) -> range:
    """The "Express" of the list item "- Express: 2 days"."""
    item = re.search(r"(?:^|\n) *[-•] +$", text.gaps[clause.start])
    colon = next((at for at in range(clause.start, figure.first + 1) if ":" in text.gaps[at]), 0)
    return range(clause.start, colon if item else 0)


def unit_of(value: Meaning) -> str:
    """All durations count as one unit, and a date or a code goes by its type."""
    value = value.low if isinstance(value, Range) else value
    if not isinstance(value, Quantity):
        return type(value).__name__
    return "duration" if value.unit in DURATIONS else value.unit


def _unit(figure: Reading) -> str:
    return unit_of(figure.senses[0])


def is_beside_the_point(text: Passage, at: int, asked: Passage, facts: Sequence[Passage]) -> bool:
    """Whether a figure is said of something else, while another answers what was asked."""
    figure = text.within.get(at)
    if not figure or _unit(figure) in ("", "rank", "Code"):
        return False
    if len(text.readings) == 1 and _unit(figure) not in CURRENCIES:
        return False
    expected = {*figure.senses, *(meaning for fact in facts for meaning in fact.meanings)}

    def rivals(places: Iterable[int]) -> list[Reading]:
        found = filter(None, map(text.readings.get, places))
        return [f for f in found if _unit(f) == _unit(figure) and expected.isdisjoint(f.senses)]

    echo = partial(_echo, text, asked)
    if cell := text.cells.get(at):
        row, column = cell.table[cell.row], slice(cell.column, cell.column + 1)
        rows = (each for each in cell.table[1:_MOST_ROWS] if any(map(rivals, each[column])))
        headers = (top for top, each in zip(cell.table[0], row, strict=False) if rivals(each))
        return any(echo(each[0]) > echo(cell.label) for each in rows) or any(
            echo(top) > echo(cell.header) for top in headers
        )
    others = rivals(range(max(0, at - _REACH), at + _REACH))
    if not others and _unit(figure) not in CURRENCIES:
        return False
    periods = set(_periods(asked, range(len(asked.words))))
    if periods and _unit(figure) in CURRENCIES and _period(text, figure) not in (None, *periods):
        alone = len(text.readings) == len(facts) == 1 and not asked.readings
        if alone or any(_period(text, other) in periods for other in others):
            return True
    return bool(others) and _is_outranked(text, figure, others, asked)


def _echo(text: Passage, asked: Passage, places: Iterable[int]) -> set[str]:
    return {text.words[at] for at in places} & asked.distinct - _COMMON


def _is_outranked(text: Passage, figure: Reading, others: list[Reading], asked: Passage) -> bool:
    """By a figure that replaces it, or that stands with more of the user's words."""
    at, own, echo = figure.first, _clause(text, figure), partial(_echo, text, asked)
    said = {text.words[at] for at in own}
    opening = next((n for n in range(at, max(at - _REACH, 0), -1) if BREAK.search(text.gaps[n])), 0)
    # A name that the user did not say: "Express takes 2 days", to a question about Standard.
    named = any(
        text.written(n).istitle() and len(text.words[n]) > 2 and text.words[n] not in asked.distinct
        for n in range(max(own.start, opening + 1), figure.first)
    )
    for other in others:
        theirs = _clause(text, other)
        current = {text.words[n] for n in theirs} & _PRESENT and not said & _PRESENT
        if current and said & _FORMER and not asked.distinct & _FORMER:
            return True
        labels = _label(text, own, figure), _label(text, theirs, other)
        if all(labels) and echo(labels[1]) > echo(labels[0]):
            return True
        if getattr(other.senses[0], "unit", "") != getattr(figure.senses[0], "unit", ""):
            continue
        contrasted = text.words[opening] in _UNLIKE and other.first > at
        if (named or contrasted) and len(echo(theirs) - echo(own)) > len(echo(own)) + named:
            return True
    return False
