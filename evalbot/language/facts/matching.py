"""A fact as terms, in each wording that says the same, and where a text holds them."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from evalbot.language import lexicon
from evalbot.language.facts import passage
from evalbot.language.facts.negation import LINKING, NEGATIONS, is_negation
from evalbot.language.facts.passage import Passage
from evalbot.language.facts.values import Code, Meaning
from evalbot.language.words import listed

_VARIANTS = (
    (r"(\w{3,})our(s|ed|ite|ites)?", r"\1or\2"),
    (r"(\w{3,})or(s|ed|ite|ites)?", r"\1our\2"),
    (r"(\w{3,})is(e|es|ed|ing|ation|ations)", r"\1iz\2"),
    (r"(\w{3,})iz(e|es|ed|ing|ation|ations)", r"\1is\2"),
    (r"(\w{3,}e)ll(ed|ing)", r"\1l\2"),
    (r"(\w{3,}e)l(ed|ing)", r"\1ll\2"),
)
_SYNONYMS = {
    word: same.split() for same in lexicon.words("facts.spellings") for word in same.split()
}
_PLURALS = (
    *(("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")),
    *((ending, ending + "es") for ending in ("ss", "us", "x", "ch", "sh", "o")),
    *(("al", "aux"), ("au", "aux"), ("eu", "eux"), ("ou", "oux")),
)
_NOT_PLURALS = listed("facts.not_plurals")


def forms(word: str, written: str, following: str) -> frozenset[str]:
    """`word` is folded; `written` still has its accents."""
    spellings = {word, *_SYNONYMS.get(word, ())}
    if word in ("business", "working") and not following.startswith(("day", "hour")):
        spellings = {word}
    if len(word) > 4:
        spellings |= {m.expand(new) for old, new in _VARIANTS if (m := re.fullmatch(old, word))}
    spellings |= {other for each in spellings for other in _other_number(each)}
    spellings |= {other for each in spellings for other in _other_gender(each, written.lower())}
    return frozenset(spellings)


def _other_number(word: str) -> set[str]:
    if len(word) < 3 or word in _NOT_PLURALS:
        return set()
    found = {word.removesuffix(one) + many for one, many in _PLURALS if word.endswith(one)}
    if not word.endswith("ss"):
        found |= {word.removesuffix(many) + one for one, many in _PLURALS if word.endswith(many)}
    return {each for each in found if len(each) > 2} - _NOT_PLURALS


def _other_gender(word: str, written: str) -> set[str]:
    """French agreement, only where it cannot make another word: annulé(e), gratuit(e)."""
    if written.rstrip("s").endswith(("é", "ée")) and word.endswith("e") and len(word) > 4:
        stem = word.rstrip("e")
        return {stem + ending for ending in ("e", "es", "ee", "ees")}
    if found := re.fullmatch(r"(\w{3,}(?:uit|ert|lus)|inclus)e?", word):
        return {found[1], found[1] + "e", found[1] + "es"}
    return set()


SMALL_WORDS = listed("facts.small_words")
BREAK = re.compile(r"[.!?;]\S{0,9}\s|\n *[\n-]")
_RESTRICTIONS = NEGATIONS | listed("facts.restrictions")


class Term(NamedTuple):
    """A word of a fact, or one of its figures."""

    words: tuple[str, ...]
    forms: frozenset[str] = frozenset()
    senses: frozenset[Meaning] = frozenset()
    after_a_stop: bool = False
    """Only where a fact has a stop or a comma may a text have one."""
    toned: str = ""
    has_tones: bool = False

    @property
    def letters(self) -> str:
        return "".join(self.words)

    @property
    def is_one(self) -> bool:
        return self.words in (("1",), ("one",))

    @property
    def is_spelling(self) -> bool:
        """Its letters are all there is to it, which is not so of "4.90"."""
        return len(self.words) == 1 or any(isinstance(sense, Code) for sense in self.senses)


Terms = tuple[Term, ...]
_IS = Term(("is",), LINKING)


class Fact(NamedTuple):
    wordings: tuple[Terms, ...]
    """The fact as written, then turned round: "free delivery", "delivery is free"."""
    opposite: Terms
    """For "not refundable": what a text must deny."""
    has_a_code: bool
    has_an_address: bool
    items: tuple[str, ...]
    """For "Visa, Mastercard and PayPal": each of them, since their order says nothing."""


@lru_cache(maxsize=4096)
def parse(fact: str) -> Fact:
    text = Passage(re.sub(r"(?i)^(?:n['’]est|ne sont) (?=pas |jamais )", "", fact))
    terms = tuple(_terms(text))
    negative = len(terms) > 1 and is_negation(text, 0) and text.words[0] != "plus"
    return Fact(
        wordings=(terms, *_turned(terms, text), *_without_gloss(fact, text))
        if terms and not negative
        else (terms, *_prefixed(terms)),
        opposite=terms[1:] if negative and text.gaps[1].strip() in ("", "-") else (),
        has_a_code=any(type(each.senses[0]) is Code for each in text.readings.values()),
        has_an_address=bool(text.addresses or re.search(r"\w[./@]\w", fact)),
        items=_listed_items(fact, text),
    )


def _prefixed(terms: Terms) -> Iterator[Terms]:
    """ "Not refundable" is also "nonrefundable"."""
    if len(terms) > 1 and terms[0].letters == "not":
        yield (Term(("non",), frozenset(("non",))), *terms[1:])


def _listed_items(fact: str, text: Passage) -> tuple[str, ...]:
    """Three items or more, or two names: "terms and conditions" is one thing."""
    items = re.split(r"(?i),? (?:and|et|&) |, ", fact)
    names = len(items) == 2 and "," not in fact and all(item[:1].isupper() for item in items)
    plain = not text.readings and _RESTRICTIONS.isdisjoint(text.words)
    short = all(0 < len(item.split()) <= 4 for item in items)
    return tuple(items) if (names or len(items) > 2) and plain and short else ()


def _without_gloss(fact: str, text: Passage) -> Iterator[Terms]:
    """The brackets of "return slip (RMA)" explain; those of "free (if over €50)" restrict."""
    if "(" in fact and not text.readings and _RESTRICTIONS.isdisjoint(text.words):
        rest = re.sub(r" \([^()]{1,30}\)", "", fact)
        if rest != fact and (terms := tuple(_terms(Passage(rest)))):
            yield terms


def _terms(text: Passage) -> Iterator[Term]:
    scheme = re.match(r"https?://(?:www\.)?(?=\w)", text.folded)
    index = done = text.index_at(scheme.end()) if scheme else 0
    while index < len(text.words):
        word, figure = text.words[index], text.readings.get(index)
        if not figure and _is_optional(text, index):
            index += 1
            continue
        stopped = any("," in gap or BREAK.search(gap) for gap in text.gaps[done : index + 1])
        if figure:
            words = tuple(text.words[index : figure.stop])
            yield Term(words, senses=frozenset(figure.senses), after_a_stop=stopped)
        else:
            spellings = forms(word, text.written(index), text.word(index + 1))
            yield Term((word,), spellings, frozenset(), stopped, text.toned(index), text.has_tones)
        index = done = figure.stop if figure else index + 1


def _is_optional(text: Passage, index: int) -> bool:
    """Articles are, but not the A of "plan A" or of "A-1004"."""
    word, following = text.words[index], text.readings.get(index + 1)
    if following and following.ends and word in passage.OPENERS:
        return True
    if word == "s" and text.gaps[index] == "'" and index:
        return True
    if word not in SMALL_WORDS or index == len(text.words) - 1 or index in text.addresses:
        return False
    if index == 0 and word in ("per", "par"):
        return False
    leading = index == 0 and (word == "a" or text.gaps[1] == "'") and text.gaps[1] in " '"
    return leading or not text.written(index).isupper() or word == "the"


def _turned(terms: Terms, text: Passage) -> Iterator[Terms]:
    if len(terms) > 4 or text.addresses:
        return
    copula = next((at for at, term in enumerate(terms) if term.letters in LINKING), None)
    if copula and copula < len(terms) - 1:
        yield terms[copula + 1 :] + terms[:copula]
        yield terms[:copula] + terms[copula + 1 :]
    elif len(terms) > 1:
        yield (*terms[1:], _IS, terms[0])
        yield (*terms[:-1], _IS, terms[-1])
        if len(terms) == 2 and ("of" in text.words or (terms[0].senses and terms[0].words[1:])):
            yield terms[::-1]  # "2-year warranty", "warranty of 2 years"
        elif len(terms) == 2:
            yield (terms[1], Term(("of",), frozenset(("of",))), terms[0])


_FILLERS = SMALL_WORDS | listed("facts.fillers")
_ONE = listed("facts.one")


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
    if (term.has_tones or text.has_tones) and word == term.letters and term.toned:
        return text.toned(index) == term.toned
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
