"""Swaps personal data for stand-ins of the same sort: one value, one stand-in, everywhere.

The stand-ins come from ranges reserved for fiction, and keep the shape that a bot expects.
"""

import re
from collections.abc import Iterable, Iterator

from evalbot.language.personal_data import find_personal_data
from evalbot.suite.knowledge import slug
from evalbot.values import Json

_WORD = r"[A-ZÀ-Ý][^\W\d_]+(?:['’-][^\W\d_]+)*"
_NAME = (
    r"(?!(?:Sir|Madame?|Monsieur|Mrs?|Ms|Mme|Customer|Client|There|Team|Support|Again|All)\b)"
    rf"({_WORD}(?: {_WORD}){{0,2}})"
)
_INTRODUCED = (
    r"\b(?:(?i:my name is|my name['’]s|je m['’]appelle|mon nom est)|Mrs?\.?|Ms\.?|Mme\.?|M\."
    r"|Monsieur|Madame|Dear|Ch[eè]re?|(?i:my (?:son|daughter|wife|husband|partner|mother|father"
    r"|brother|sister)|m(?:on|a) (?:fils|fille|femme|mari|épou(?:x|se)|conjointe?|mère|père|frère"
    rf"|sœur))) {_NAME}"
)
# A greeting or a signature is a weaker sign, so the name must also end its clause.
_GREETED = (
    r"\b(?:(?i:hello|hi|bonjour|bonsoir|moi,? c['’]est|ici) "
    r"|(?i:regards|sincerely|cordialement),?\s+"
    rf"|(?i:I['’]m|I am|this is|je suis) (?={_WORD} {_WORD})){_NAME}(?= ?[,.!\n]|$)"
)
_BORN = (
    r"(?i)\b(?:born(?: on)?|date of birth|birth ?date|dob|née? le|date de naissance)"
    r"(?: is| est)?(?: le| the)? ?:? ?(\d{1,4}[/.-]\d\d?[/.-]\d{1,4}"
    r"|(?:\d\d?(?:er|st|nd|rd|th)? (?:of )?[^\W\d]+|[^\W\d]+ \d\d?(?:st|nd|rd|th)?),? \d{4})"
)
_STREET = (
    rf"\b\d{{1,5}}[A-Za-z]?,? (?:{_WORD} ){{1,3}}"
    r"(?:Street|St|Road|Rd|Lane|Avenue|Ave|Drive|Boulevard|Blvd|Way|Close|Court|Place|Square"
    r"|Grove|Crescent|Terrace|Gardens)\b"
    r"|\b\d{1,4}(?: ?(?:bis|ter))?,? "
    r"(?i:rue|avenue|av\.|boulevard|bd|impasse|chemin|allée|quai|route)"
    rf" (?:(?:de la |des |de |du |de l['’]|d['’])?(?:{_WORD}(?: {_WORD}){{0,2}}|[^\W\d_]{{3,}}))"
)
_NAME_KEY = re.compile(
    r"(?:first|last|full|given|family|sur|customer|client|user|contact|recipient|holder)name"
    r"|prenom|prénom|nom(?:client|complet|defamille)"
)
_PLACE_KEY = re.compile(r"\w*(?:address|adresse|street|rue)(?:line)?\d?|billing")
_OTHER_KEY = re.compile(r"zip(?:code)?|post(?:al)?code|codepostal|ip(?:address)?")
_BIRTH_KEY = re.compile(r"dob|\w*(?:birth|naissance)\w*")
_CONTACT_KEY = re.compile(r"\w*(?:e?mail|courriel|phone|tel|mobile|address|adresse)")
_PERSON_KEY = re.compile(r"(?:customer|client|user|contact|recipient)s?")
_NOT_NAMES = ("de", "du", "le", "la", "van", "von", "the", "user", "customer", "client", "guest")
_NAMES = ("Alex", "Example", "Sam", "Sample", "Robin", "Specimen")

# A name can be any word and go unseen, so that an id is made of these alone.
_IMPERSONAL = """
    about account address after an and another any appointment are available back bill book booking
    broken buy can cancel card change charge charged code complaint contract cost could credit
    damaged delete delivered delivery discount do does email error exchange fee for from get has
    have help hours how human in insurance invoice is it item late login long lost missing money
    much my need new not of on open or order our package parcel password pay payment plan please
    policy problem product receive received refund reset return send ship shipping size speak status
    stock stop store subscription talk that the this ticket time to track twice update want warranty
    was what when where which who why with work wrong you your
    abonnement acheter adresse aide annulation annuler article assurance avec avoir carte casse ce
    changer colis combien commande comment compte conseiller contrat coute dans de delai delais des
    disponible du echange echanger en erreur est et facture frais garantie horaires il je la le les
    livraison livre ma magasin mes modifier mon mot ne nouveau ou paiement parler pas passe payer
    perdu peut peux pour pourquoi prix probleme produit puis quand que quel quelle quelles quels qui
    reclamation recu reduction rembourse remboursement rembourser rendez reservation resilier retard
    retour retourner suivi suivre supprimer sur taille tarif un une veux vos votre voudrais vous
"""


def impersonal(text: str) -> str:
    """Its first everyday words, to name a draft and its file."""
    everyday = _IMPERSONAL.split()
    words = slug(re.sub(r"\S+@\S+|['’]", " ", text)).split("-")
    return (
        " ".join([word for word in dict.fromkeys(words) if word in everyday][:6]) or "conversation"
    )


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
                    if word.lower() not in _NOT_NAMES:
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
        person = _PERSON_KEY.fullmatch(key) or any(map(_CONTACT_KEY.fullmatch, keys.values()))
        for name, item in value.items():
            named = person and keys[name] in ("name", "nom")
            line = _PLACE_KEY.fullmatch(key) and keys[name].startswith(("line", "ligne"))
            yield from _given_away(item, "fullname" if named else key if line else keys[name])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _given_away(item, key)
    elif isinstance(value, str):
        yield from (("street", street) for street in re.findall(_STREET, value))
        yield from (("name", name) for name in re.findall(_INTRODUCED, value))
        yield from (("greeted", name) for name in re.findall(_GREETED, value))
        yield from (("birth", date) for date in re.findall(_BORN, value))
        if _OTHER_KEY.fullmatch(key):
            yield "other", value
        if _NAME_KEY.fullmatch(key) and "@" not in value:
            yield "name", value
        if _BIRTH_KEY.fullmatch(key) and re.search(r"\d{4}", value):
            yield "birth", value
        if _PLACE_KEY.fullmatch(key) and re.search(r"\d.* |\s.*\d", value):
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
            return f"{number} Example Street"
        case "birth":
            return f"{1970 + number % 30}-01-{1 + number // 30 % 28:02}"
        case "name":
            laps, index = divmod(number - 1, len(_NAMES))
            return f"{_NAMES[index]}{laps + 1 if laps else ''}"
    return f"Private value {number}"
