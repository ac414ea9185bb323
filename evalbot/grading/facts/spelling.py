"""The forms of a word that say the same thing: plurals, agreement, British or American."""

import re

from evalbot.grading.facts.words import vocabulary

_VARIANTS = (
    (r"(\w{3,})our(s|ed|ite|ites)?", r"\1or\2"),
    (r"(\w{3,})or(s|ed|ite|ites)?", r"\1our\2"),
    (r"(\w{3,})is(e|es|ed|ing|ation|ations)", r"\1iz\2"),
    (r"(\w{3,})iz(e|es|ed|ing|ation|ations)", r"\1is\2"),
    (r"(\w{3,}e)ll(ed|ing)", r"\1l\2"),
    (r"(\w{3,}e)l(ed|ing)", r"\1ll\2"),
)
_SAME = (
    "advisor adviser, catalogue catalog, centre center, theatre theater, licence license, "
    "grey gray, cheque check, programme program, defence defense, & and et, saint st, mount mt, "
    "child children, person people, foot feet, tooth teeth, mouse mice, business working, "
    "ouvre ouvrable"
)
_SYNONYMS = {word: group.split() for group in _SAME.split(", ") for word in group.split()}
_PLURALS = (
    *(("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")),
    *((ending, ending + "es") for ending in ("ss", "us", "x", "ch", "sh", "o")),
    *(("al", "aux"), ("au", "aux"), ("eu", "eux"), ("ou", "oux")),
)
_NOT_PLURALS = vocabulary("news goods means his its has was does yes this plus pas dans sans")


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
