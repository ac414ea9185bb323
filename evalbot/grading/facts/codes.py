"""Ids, references and phone numbers: figures whose digits are no amount."""

import re

from evalbot.grading.facts.values import Code, Reading
from evalbot.grading.facts.words import Words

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
