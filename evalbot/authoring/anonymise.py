"""Swaps personal data for stand-ins of the same sort: one value, one stand-in, everywhere.

The stand-ins come from ranges reserved for fiction, and keep the shape that a bot expects.
"""

import re
from collections.abc import Iterable, Iterator

from evalbot.language.lexicon import table, words
from evalbot.language.personal_data import find_personal_data
from evalbot.messages import say
from evalbot.suite.knowledge import slug
from evalbot.values import Json


def _any(key: str) -> str:
    return f"(?:{'|'.join(words(f'anonymise.{key}'))})"


_WORD = r"[A-ZÀ-Ý][^\W\d_]+(?:['’-][^\W\d_]+)*"
_NAME = rf"(?!{_any('not_names')}\b)({_WORD}(?: {_WORD}){{0,2}})"
_INTRODUCED = rf"\b(?:(?i:{_any('introductions')})|{_any('titles')}) {_NAME}"
# A greeting or a signature is a weaker sign, so the name must also end its clause.
_GREETED = (
    rf"\b(?:(?i:{_any('greetings')}) |(?i:{_any('farewells')}),?\s+"
    rf"|(?i:{_any('i_am')}) (?={_WORD} {_WORD})){_NAME}(?= ?[,.!\n]|$)"
)
_DAY = rf"\d\d?{_any('ordinals')}?"
_BORN = (
    rf"(?i)\b{_any('born')} ?:? ?(\d{{1,4}}[/.-]\d\d?[/.-]\d{{1,4}}"
    rf"|(?:{_DAY} (?:of )?[^\W\d]+|[^\W\d]+ {_DAY}),? \d{{4}})"
)
_STREET = (
    rf"\b\d{{1,5}}[A-Za-z]?,? (?:{_WORD} ){{1,3}}{_any('streets_last')}\b"
    rf"|\b\d{{1,4}}(?: ?(?:bis|ter))?,? (?i:{_any('streets_first')})"
    rf" {_any('street_articles')}?(?:{_WORD}(?: {_WORD}){{0,2}}|[^\W\d_]{{3,}})"
)
_IS = {
    sort: re.compile("|".join(each)).fullmatch for sort, each in table("anonymise.fields").items()
}


def impersonal(questions: list[str]) -> str:
    """Names a draft and its file. A name can be any word and go unseen, so only listed words do.

    A clause is kept whole or not at all: with holes in it, it would read as nonsense.
    """
    subjects = {word + ending for word in words("anonymise.subjects") for ending in ("", "s")}
    known = subjects.union(words("anonymise.links"))
    texts = re.split(r"[.,;:!?\n]", re.sub(r"\S+@\S+|['’]", " ", "\n".join(questions)))
    clauses = [slug(text).split("-") for text in texts]
    about = [clause for clause in clauses if subjects.intersection(clause)]
    if about and len(about[0]) <= 8 and known.issuperset(about[0]):
        return " ".join(about[0])
    named = dict.fromkeys(word for clause in about for word in clause if word in subjects)
    return " ".join([*named][:3]) or "conversation"


class Anonymiser:
    def __init__(self, public: Iterable[str]) -> None:
        self._public = "\n\n".join(public)
        self._public_keys = {each.key for each in find_personal_data(self._public)}
        self._stand_ins: dict[str, dict[str, str]] = {}
        self._literals: dict[str, str] = {}

    def __len__(self) -> int:
        return sum(map(len, self._stand_ins.values()))

    def learn(self, value: Json, *, names: Iterable[str], others: Iterable[str]) -> None:
        """Names and streets have no checksum: a field or a phrase has to give them away first."""
        found = [*(("name", name) for name in names), *_given_away(value, "")]
        for text in others:
            if not find_personal_data(text):
                is_name = re.fullmatch(rf"{_WORD}( {_WORD})*", text)
                found.append(("name" if is_name else "other", text))
        for sort, text in found:
            # People also greet the shop, and the bot gives its own name.
            if sort == "name" or (sort == "greeted" and text not in self._public):
                # Word by word, as "Jane Doe" comes back as "Jane".
                for word in re.findall(r"[^\W\d_]{2,}", text):
                    if word.lower() not in words("anonymise.particles"):
                        self._literals[word.lower()] = self._stand_in("name", word.lower())
            elif text.strip() and (sort == "other" or text not in self._public):
                # A full address and its first line are one place.
                street = next(iter(re.findall(_STREET, text)), text)
                self._literals[text.lower()] = self._stand_in(sort, street.lower())

    def clean(self, value: Json, key: str = "") -> Json:
        if isinstance(value, dict):
            return {self.clean(name): self.clean(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.clean(item, key) for item in value]
        if isinstance(value, str):
            return self._clean_text(value, key)
        if type(value) is int and (text := self._clean_text(str(value), key)) != str(value):
            return text
        return value

    def _clean_text(self, text: str, key: str) -> str:
        # A field's name tells a phone number from an order number.
        label = f"{key}: " if key else ""
        parts, done = [], 0
        for found in find_personal_data(label + text):
            start, end = found.start - len(label), found.end - len(label)
            if start >= done and found.key not in self._public_keys:
                parts.append(self._swap_literals(text[done:start]))
                parts.append(self._stand_in(found.sort, found.key))
                done = end
        return "".join([*parts, self._swap_literals(text[done:])])

    def _swap_literals(self, text: str) -> str:
        known = [each for each in self._literals if each in text.lower()]
        if not known:
            return text
        any_of = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        return re.sub(
            rf"(?i)(?<![^\W_])(?:{any_of})(?![^\W_])",
            lambda found: self._literals.get(found[0].lower(), found[0]),
            text,
        )

    def _stand_in(self, sort: str, key: str) -> str:
        known = self._stand_ins.setdefault(sort, {})
        if key not in known:
            known[key] = _invent(sort, len(known) + 1)
        return known[key]


def _given_away(value: Json, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        keys = {name: re.sub(r"[\W_]", "", str(name).lower()) for name in value}
        # A product has a `name` too. A person's stands beside a way to reach them.
        person = _IS["person"](key) or any(map(_IS["contact"], keys.values()))
        for name, item in value.items():
            named = person and _IS["any_name"](keys[name])
            line = _IS["place"](key) and _IS["line"](keys[name])
            yield from _given_away(item, "fullname" if named else key if line else keys[name])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _given_away(item, key)
    elif isinstance(value, str):
        yield from (("street", street) for street in re.findall(_STREET, value))
        yield from (("name", name) for name in re.findall(_INTRODUCED, value))
        yield from (("greeted", name) for name in re.findall(_GREETED, value))
        yield from (("birth", date) for date in re.findall(_BORN, value))
        if _IS["other"](key):
            yield "other", value
        if _IS["name"](key) and "@" not in value:
            yield "name", value
        if _IS["birth"](key) and re.search(r"\d{4}", value):
            yield "birth", value
        if _IS["place"](key) and re.search(r"\d.* |\s.*\d", value):
            yield "street", value


def _invent(sort: str, number: int) -> str:
    from stdnum import iban, luhn
    from stdnum.fr import nir

    match sort:
        case "email":
            return f"person{number}@example.com"
        case "phone":  # kept for fiction by the French regulator
            return f"+33 6 39 98 {number // 100 % 100:02} {number % 100:02}"
        case "card":  # payment providers' test cards start like this
            digits = f"400000000000{number % 1000:03}"
            return digits + luhn.calc_check_digit(digits)
        case "iban":  # no bank has the code 00000
            account = f"{number:023}"
            return iban.format(f"FR{iban.calc_check_digits(f'FR00{account}')}{account}")
        case "social_security":  # no place of birth has the code 00000
            digits = f"1000100000{number % 1000:03}"
            return digits + nir.calc_check_digits(digits)
        case "street":
            return say("add.some_street", n=number)
        case "birth":
            return f"{1970 + number % 30}-01-{1 + number // 30 % 28:02}"
        case "name":
            names = say("add.some_names").split()
            laps, index = divmod(number - 1, len(names))
            return f"{names[index]}{laps + 1 if laps else ''}"
    return say("add.some_value", n=number)
