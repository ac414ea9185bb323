"""Find a fact in a text, word by word and value by value."""

import sys
from bisect import bisect_left
from collections.abc import Iterator

from evalbot.language.facts.negation import NEGATIONS, is_negation
from evalbot.language.facts.passage import Passage
from evalbot.language.facts.terms import BREAK, SMALL_WORDS, Term, Terms
from evalbot.language.facts.values import Code
from evalbot.language.words import vocabulary

_FILLERS = SMALL_WORDS | vocabulary("your our their votre vos notre nos number numero")
_ONE = vocabulary("un une")


def occurrences(text: Passage, terms: Terms, loosely: bool = False) -> Iterator[tuple[int, int]]:
    """The first word of each, and the one after its last. `loosely` reads the ends of ranges."""
    for start in _starts(text, terms[0]):
        if stop := _follow(text, terms, start, loosely):
            yield start, stop


def _starts(text: Passage, opener: Term) -> list[int]:
    """The few places worth trying."""
    letters = opener.letters
    longer = (bisect_left(text.in_order, letters + end) for end in ("", chr(sys.maxunicode)))
    alike = {*text.in_order[slice(*longer)], *(letters[:n] for n in range(1, len(letters)))}
    alike |= _ONE if opener.is_one else opener.forms
    if letters in ("not", "pas"):
        alike |= NEGATIONS
    starts = {at for word in alike for at in text.places.get(word, ())}
    return sorted(starts.union(*(text.meanings.get(sense, ()) for sense in opener.senses)))


def _follow(text: Passage, terms: Terms, start: int, loosely: bool) -> int | None:
    pending, seen = [(0, start)], set()
    while pending:
        done, index = state = pending.pop()
        if done == len(terms):
            return index
        if state in seen or index >= len(text.words):
            continue
        seen.add(state)
        if done and not terms[done].after_a_stop and _breaks(text, index):
            continue
        if done and _is_filler(text, index):
            pending.append((done, index + 1))
        pending += _steps(text, terms, done, index, loosely)
    return None


def _breaks(text: Passage, index: int) -> bool:
    before, gap = text.words[index - 1], text.gaps[index]
    if gap == ", ":  # "free, delivery is not", against "12, rue Haute" and "Paris, France"
        return before.isalpha() and text.written(index).islower()
    abbreviated = gap == ". " and len(before) <= 2 and before.isalpha()
    return gap != " " and not abbreviated and bool(BREAK.search(gap))


def _is_filler(text: Passage, index: int) -> bool:
    word = text.words[index]
    initial = len(word) == 1 and word.isalpha() and text.gaps[index + 1] == ". "
    return (word in _FILLERS or initial) and index not in text.within


def _steps(
    text: Passage, terms: Terms, done: int, index: int, loosely: bool
) -> Iterator[tuple[int, int]]:
    """Each way to go on from here: how many terms are then found, and the next word."""
    term, word = terms[done], text.words[index]
    if term.senses:
        for stop in _figure_stops(text, term, index, loosely):
            yield done + 1, stop
        if word in _ONE and len(terms) > 1 and term.is_one:
            yield done + 1, index + 1
    elif _is_the_word(text, term, index, opens=not done):
        yield done + 1, index + 1
    if word[0] == term.words[0][0]:
        yield from _respaced(text, terms, done, index)


def _is_the_word(text: Passage, term: Term, index: int, *, opens: bool) -> bool:
    """And not a piece of a figure, as the A of "A-1004"."""
    word = text.words[index]
    if word not in term.forms:
        return term.letters in ("not", "pas") and is_negation(text, index)
    if opens and word == "free" and _is_another_free(text, index):
        return False
    if len(word) > 2 and word.isalpha():
        return True
    figure = text.within.get(index)
    return not figure or not (word.isdecimal() or isinstance(figure.senses[0], Code))


def _is_another_free(text: Passage, index: int) -> bool:
    """As in "feel free" and "hassle-free returns"."""
    compound = index > 0 and text.gaps[index] == "-"
    return compound or text.word(index - 1) in ("feel", "toll", "hassle")


def _figure_stops(text: Passage, term: Term, index: int, loosely: bool) -> Iterator[int]:
    literal_stop = index + len(term.words)
    literal = tuple(text.words[index:literal_stop]) == term.words
    figure = text.within.get(index)
    if figure is None:
        if literal and not term.words[0].isdecimal():  # words that are no figure in this place
            yield literal_stop
        return
    for each in (figure, *figure.ends) if loosely else (figure,):
        if each.first == index and not term.senses.isdisjoint((*each.senses, *each.implied)):
            if literal:
                yield literal_stop
            yield each.stop


def _respaced(text: Passage, terms: Terms, done: int, index: int) -> Iterator[tuple[int, int]]:
    """The same letters, cut elsewhere: "e-mail" and "email", "A-1004" and "A 1004"."""
    one = _unit_at(text, index)
    if index in text.within and index not in text.readings:
        return
    term = terms[done]
    if not term.is_spelling:
        return
    second = terms[done + 1] if done + 1 < len(terms) else None
    if second and one[0] in _run_together(term, second):
        yield done + 2, one[1]
    if text.joined(one[1]) and not (one[0][-1].isdecimal() and text.words[one[1]].isdecimal()):
        two = _unit_at(text, one[1])
        spaced_article = one[0] in SMALL_WORDS and two[0].isalpha() and text.gaps[one[1]] != "-"
        if one[0] + two[0] in (term.forms or (term.letters,)) and not spaced_article:
            yield done + 1, two[1]


def _run_together(term: Term, second: Term) -> set[str]:
    if not second.is_spelling or (term.senses and second.senses):
        return set()
    return {term.letters + form for form in second.forms or (second.letters,)}


def _unit_at(text: Passage, index: int) -> tuple[str, int]:
    """The letters of a word or of a whole code, and where it stops."""
    figure = text.readings.get(index)
    if figure and isinstance(figure.senses[0], Code):
        return "".join(text.words[index : figure.stop]), figure.stop
    if figure and figure.stop > index + 1 and not text.words[index].isalpha():
        return "\0", figure.stop  # "4.9" is not "49"
    return text.words[index], index + 1
