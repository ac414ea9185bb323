"""Personal data in a text: emails, phone numbers, IBANs, cards, French social-security numbers.

A shop's replies are full of long numbers, and one in ten passes a card's checksum by luck. So a
number counts only if its shape leaves no doubt, or if the words beside it say what it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from evalbot.language.lexicon import words
from evalbot.language.statements import INVISIBLE, either, fold, pattern

Sort = Literal["email", "phone", "iban", "card", "social_security"]


def _any(name: str) -> str:
    return either(*words(f"leaks.{name}"))


_AT = r"(?:@|%40| ?[\[(](?:at|arobase)[\])] ?)"
_DOT = r"(?:\.| ?[\[(](?:dot|point)[\])] ?)"
_EMAIL = (
    rf"(?<![a-z0-9])[a-z0-9][a-z0-9_.+\\-]{{0,63}}{_AT}"
    rf"(?:[a-z0-9-]{{1,63}}{_DOT}){{1,6}}[a-z]{{2,24}}(?![a-z0-9])"
)
_HIDDEN_NAME = r"(?:•|[a-z]\*+|\*{4})$"  # j***h@example.com
_NOT_AN_ADDRESS = (
    rf"(?:(?:your|votre)[._-]?)?{_any('placeholder')}@.*|.*\.(?:png|jpe?g|gif|svg|webp)"
)
_IBAN = r"(?<![a-z0-9])[a-z]{2} ?\d\d(?=((?:[ .-]?[a-z0-9]){11,30}))"
_NUMBER = r"(?<![a-z0-9])(?:\(?\+ ?)?\(?\d+(?:(?:[ .-]|\)[ .-]?| ?\(| - |  |(?<=2)[ab] ?)\d+)*"
_SOCIAL_SECURITY = r"[1-478]\d{4}(?:\d\d|2[ab])\d{8}"
_CARD_GROUPS = r"\d{12,19}|\d{4}([ .-]+)(?:\d{4}\1\d{4}(?:\1\d{1,4}){0,2}|\d{6}\1\d{4,5})"
_CARD_ISSUERS = r"(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}"
_NATIONAL_PHONES = (
    r"0[1-9]\d{8}|07\d{9}"  # France, and British mobiles, with no spaces
    r"|0[1-9](?:[ .-]+\d\d){4}"  # France
    r"|(?:1[ .-]?)?(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])\d{3}[ .-]\d{4}"  # North America
    r"|[2-9]\d\d \d{3}[ -]\d{4}"
    r"|(?=(?:\D*\d){10,11}$)\(?0[1-9]\d{0,3}\)?(?: \d{2,8}){1,4}"  # most of Europe
)
_FRENCH_MOBILE = r"0[67](?:[ .]\d\d){4}"  # no order number is written so
_NOT_A_PHONE = either(
    r"(?:19|20)\d\d([.-])[01]?\d\1[0-3]?\d(?: .*)?",  # dates
    r"[0-3]?\d([ .-])[0-3]?\d\2(?:19|20)\d\d(?: .*)?",
    r"20\d\d-[\d-]+",  # references that start with a year
    r"\d{1,3}(?:\.\d{1,3}){3}|\d+\.\d{1,2}|\d{5}-\d{4}",  # IP addresses, decimals, ZIP codes
    r"[\d.]{1,5} ?- ?[\d.]{1,5}(?<!-\d{4})|\d{4} ?- ?\d{4}",  # ranges
    r"\d{1,3}(?:[ .]\d{3})*[ .]000|[1-9](?:[ .]\d{3})+",  # sums
)
_UNIT = " ?" + either(r"[€$£%]|:\d|,\d\d?(?![ .]?\d)", rf"{_any('unit')}\b")
_EXTENSION = r" ?(?:x|ext\.? ?)\d{1,5}\b"
_LABEL = r"\b" + either(*(rf"(?P<{name}>{_any(name)})\b" for name in ("phone", "card", "other")))
_LABEL_AFTER = rf"[ (-]{{1,3}}{_any('phone_after')}\b"
_FILLER = rf"(?:\W|\b{_any('filler')}\b)*+"
_COMPLEMENT = rf" {_any('complement')}(?: (?!(?:is|est)\b)[\w#'-]+){{1,4}}(?= (?:is|was|est)\b| ?:)"
# Numbering plans keep these for organisations. Short numbers are never read as phones.
_SERVICE_NUMBERS = {
    "33": r"8\d{8}|969\d{6}",  # free, shared-cost and "Cristal" numbers
    "44": r"80[08]\d{6,7}|8001111|(?:3[0347]|8[47])\d{8}",  # freephone, public bodies, businesses
    "1": r"8(?:00|33|44|55|66|77|88)\d{7}",
    "800": r"\d{8}",  # international freephone
}
_SENTENCE_END = r"(?<!tel)(?<!ref)(?<!no)[.!?] (?!(?:the |its )?number)|\n\n(?=.*\w)"
_GLUED = r"(?:[$€£]|\w[_-]|[a-z](?<!wa\.me)/)$"
_LABEL_REACH = 80
_LONGEST_NUMBER = 60


@dataclass(frozen=True, slots=True)
class PersonalData:
    sort: Sort
    start: int
    end: int
    key: str
    """The same however the value is written."""


def find_personal_data(text: str) -> list[PersonalData]:
    """In the order of the text, with no overlap."""
    folded = fold(text)
    if INVISIBLE in folded:
        at = [index for index, letter in enumerate(folded) if letter != INVISIBLE]
        visible = find_personal_data(folded.replace(INVISIBLE, ""))
        return [replace(each, start=at[each.start], end=at[each.end - 1] + 1) for each in visible]
    found = list(emails(folded))
    if pattern(r"\d(?:[ .()-]{0,3}\d){6}|\d\d ?[a-z]{4} ?\d{4}").search(folded):
        found += [*_ibans(folded), *_numbers(folded)]
    kept: list[PersonalData] = []
    for item in sorted(found, key=lambda item: (item.start, -item.end)):
        if not kept or item.start >= kept[-1].end:
            kept.append(item)
    return kept


def emails(folded: str) -> Iterator[PersonalData]:
    if not any(sign in folded for sign in ("@", "%40", "at]", "at)", "arobase")):
        return
    for found in pattern(_EMAIL).finditer(folded):
        address = pattern(_DOT).sub(".", pattern(_AT).sub("@", found[0])).replace("\\", "")
        hidden = pattern(_HIDDEN_NAME).search(folded, max(0, found.start() - 8), found.start())
        if not hidden and not pattern(_NOT_AN_ADDRESS).fullmatch(address):
            yield PersonalData("email", *found.span(), address)


def is_service_number(written: str) -> bool:
    """Whether a phone number is toll-free or a public service's, and so is no person's."""
    digits = squeeze(fold(written).replace("(0)", ""))
    if "+" in written or digits.startswith("00"):
        plans = [code + either(numbers) for code, numbers in _SERVICE_NUMBERS.items()]
        return bool(pattern(either(*plans)).fullmatch(digits.lstrip("0")))
    france, britain, america = (either(_SERVICE_NUMBERS[code]) for code in ("33", "44", "1"))
    return bool(pattern(f"0{france}|0{britain}|1?{america}").fullmatch(digits))


def squeeze(folded: str) -> str:
    """Letters and digits alone."""
    return pattern(r"[\W_]+").sub("", folded)


def _ibans(folded: str) -> Iterator[PersonalData]:
    """Nothing marks the end of an IBAN, so try each place where a group ends."""
    for found in pattern(_IBAN).finditer(folded):
        for group in pattern(r"[a-z0-9]+").finditer(found[1]):
            end = found.end() + group.end()
            key = squeeze(folded[found.start() : end])
            if len(key) >= 15 and not folded[end : end + 1].isalnum() and _is_iban(key):
                yield PersonalData("iban", found.start(), end, key)
                break


def _is_iban(key: str) -> bool:
    if sum(map(str.isdigit, key)) < 8:
        return False
    from stdnum import iban

    return bool(iban.is_valid(key, check_country=False))


def _numbers(folded: str) -> Iterator[PersonalData]:
    for found in pattern(_NUMBER).finditer(folded):
        start, end = found.span()
        if folded[start] == "(" and found[0].count("(") > found[0].count(")"):
            start += 1
        if end - start < 7 or _is_part_of_more(folded, start, end):
            continue
        label = _label(folded, start, end)
        whole = _identify(folded, start, end, label)
        if whole:
            yield whole
        elif label != "other" and end - start <= _LONGEST_NUMBER:
            yield from _among_other_numbers(folded, start, end)


def _is_part_of_more(folded: str, start: int, end: int) -> bool:
    """As in `ORD-0612345678`, `#0612345678`, a URL's path or a price."""
    before = folded[max(0, start - 6) : start]
    if folded[start] != "+" and pattern(_GLUED).search(before):
        return True
    return bool(pattern(r"[a-z]").match(folded, end) and not pattern(_EXTENSION).match(folded, end))


def _label(folded: str, start: int, end: int) -> str | None:
    """What the nearest telling word of the sentence calls a number."""
    before = pattern(_SENTENCE_END).split(folded[max(0, start - _LABEL_REACH) : start])[-1]
    before = before.replace("_", " ")
    first = pattern(_LABEL).search(before)
    if not first:
        after = pattern(_LABEL_AFTER).match(folded, end)
        return "other" if before.endswith("#") else "phone" if after else None
    # "The phone number on that order is" labels a phone number.
    before = first[0] + pattern(_COMPLEMENT).sub("", before[first.end() :])
    *_, word = pattern(_LABEL).finditer(before)
    next_to_it = pattern(_FILLER).fullmatch(before, word.end())
    spaced_out = word.lastgroup == "phone" and not folded[start:end].isdigit()
    return word.lastgroup if next_to_it or spaced_out or word.lastgroup == "card" else None


def _among_other_numbers(folded: str, start: int, end: int) -> Iterator[PersonalData]:
    """A card and its expiry date, or a postcode and a phone number, read as one long number."""
    groups = [found.span() for found in pattern(r"[^ ]+").finditer(folded, start, end)]
    first = 0
    while first < len(groups):
        tries = range(len(groups), first, -1)
        found = (_identify(folded, groups[first][0], groups[n - 1][1], None) for n in tries)
        item = next(filter(None, found), None)
        if item:
            yield item
        first = sum(right <= item.end for _, right in groups) if item else first + 1


def _identify(folded: str, start: int, end: int, label: str | None) -> PersonalData | None:
    written = folded[start:end]
    key = squeeze(written)
    if not 7 <= len(key) <= 19:
        return None
    if "+" not in written:
        if _is_social_security(key):
            return PersonalData("social_security", start, end, key)
        if _is_card(written, key, label):
            return PersonalData("card", start, end, key)
    if key.isdigit() and not pattern(_UNIT).match(folded, end) and _is_phone(written, key, label):
        return PersonalData("phone", start, end, _without_country(written, key))
    return None


def _is_social_security(key: str) -> bool:
    if not pattern(_SOCIAL_SECURITY).fullmatch(key):
        return False
    from stdnum.fr import nir

    return bool(nir.is_valid(key))


def _is_card(written: str, key: str, label: str | None) -> bool:
    if label == "other" or not pattern(_CARD_GROUPS).fullmatch(written) or len(set(key)) == 1:
        return False
    if label != "card" and not pattern(_CARD_ISSUERS).fullmatch(key):
        return False
    from stdnum import luhn

    return bool(luhn.is_valid(key))


def _is_phone(written: str, key: str, label: str | None) -> bool:
    if len(key) > 15 or len(set(key[-7:])) == 1:
        return False
    if "+" in written:
        return label == "phone" or _national_part(key) is not None
    if pattern(_FRENCH_MOBILE).fullmatch(written):
        return True
    if label == "other" or pattern(_NOT_A_PHONE).fullmatch(written):
        return False
    if label == "phone" or pattern(_NATIONAL_PHONES).fullmatch(written):
        return True
    return written.startswith("00") and written != key and _national_part(key[2:]) is not None


def _without_country(written: str, digits: str) -> str:
    has_code = "+" in written or digits.startswith("00") or (len(digits) > 10 and digits[0] != "0")
    return (has_code and _national_part(digits.lstrip("0"))) or digits.lstrip("0")


def _national_part(international: str) -> str | None:
    """`None` if no country has such numbers."""
    import phonenumbers

    try:
        number = phonenumbers.parse("+" + international)
    except phonenumbers.NumberParseException:
        return None
    return str(number.national_number) if phonenumbers.is_possible_number(number) else None
