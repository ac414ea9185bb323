"""Identifiers, phone numbers, IBANs and names, apart from their decoration."""

import re
import unicodedata
from functools import lru_cache

_LETTER = r"[^\W\d_]"
# A sign that may tell two values apart stays: "-5", "A-", "C#", "1,5", "A-1-23".
_DECORATION = (
    (r"(?<=[a-z])[\u0300-\u036f]+", ""),  # in other scripts, a mark changes the word
    (r"[’ʼ]", "'"),
    (r"[‐‑]", "-"),
    (rf"(?<!\S)(?:#|n°) ?(?=\w)|,(?= )|(?<={_LETTER})\.$", ""),
    (rf"(?<={_LETTER})[ -](?=\d)|(?<=\d)[ -](?={_LETTER})", ""),
    (rf"(?<={_LETTER})-(?={_LETTER})", " "),
)
_PHONE = r"(?=(?:\D*\d){9,15}$)(?:(?:\+|\(|0\d)[\d ().-]+|(?:1[ .-]?)?\d{3}[ .-]?\d{3}[ -]?\d{4})"
_DOTTED_PHONE = r"\d{3}\.\d{3}\.\d{4}"
_GROUPED = r"[a-z]{2}\d\d[a-z\d ]{11,38}|\S+"
"""An IBAN, or a code in one piece: where its groups end says nothing."""
_SHORTEST_CODE = 6
_LOCAL_DIGITS = 7


def same_identifier(one: str, other: str) -> bool:
    if core(one) != core(other):
        return False
    one, other = _bare(one), _bare(other)
    if _is_phone(one) and _is_phone(other):
        return _same_phone(one, other)
    if len(core(one)) < _SHORTEST_CODE or not re.search(r"\d", one):
        return one == other
    is_code = any(re.fullmatch(_GROUPED, each) for each in (one, other))
    return one == other or (is_code and one.replace(" ", "") == other.replace(" ", ""))


@lru_cache(maxsize=4096)
def core(text: str) -> str:
    """What two spellings of one identifier have in common. Different ones may share it."""
    letters = re.sub(r"[\W_]+", "", _bare(text))
    return letters[-_LOCAL_DIGITS:] if letters.isdigit() else letters


def _bare(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFD", text.casefold()).split())
    if re.fullmatch(r"\S*[@/]\S*", text):  # every sign of an address or a path counts
        return text
    for decoration, replacement in _DECORATION:
        text = re.sub(decoration, replacement, text)
    return text


def _is_phone(text: str) -> bool:
    return bool(re.fullmatch(_PHONE, text) or re.fullmatch(_DOTTED_PHONE, text))


def _same_phone(one: str, other: str) -> bool:
    if "+" not in one + other:
        return re.sub(r"\D", "", one) == re.sub(r"\D", "", other)
    from phonenumbers import MatchType, is_number_match

    match = is_number_match(re.sub("^00", "+", one), re.sub("^00", "+", other))
    return match in (MatchType.EXACT_MATCH, MatchType.NSN_MATCH)
