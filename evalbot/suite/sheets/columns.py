"""Which key of a case each column holds."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from evalbot.formats.documents import KeyPath
from evalbot.formats.documents.document import nearest
from evalbot.formats.sheets import fold
from evalbot.messages import Language
from evalbot.suite.case import Case
from evalbot.suite.expect import CRITERIA
from evalbot.suite.sheets import cells

MESSAGE: KeyPath = ("input", -1, "user")
"""The user's only message, or the one before `input.2`."""

_ACCURACY: KeyPath = ("expect", "accuracy")
GROUNDED: KeyPath = ("expect", "evidence", "grounded")
RESPONSES = ("response", "reply")
"""Notes, but in an imported case that expects nothing else they are the answer."""
VERDICTS = {"good_reply": "good", "bad_reply": "bad"}
"""Columns that each hold one of `examples`."""

# English names, then French ones. The first of each is the one that evalbot writes.
NAMES: dict[KeyPath, tuple[str, str]] = {
    ("id",): ("id, case id, test id, identifier, no, #", "id, identifiant, n°, numéro"),
    ("title",): ("title, name", "titre, nom, intitulé, libellé"),
    ("tags",): ("tags, tag, topic, labels", "étiquettes, étiquette, thème, thèmes"),
    MESSAGE: (
        "input, question, questions, message, user message, user input, query, prompt",
        "question, entrée, demande, question client, question du client, message client, requête",
    ),
    ("input",): ("turns, conversation", "tours, tours de parole"),
    ("answers",): (
        "answers, if asked",
        "réponses du client, réponses à la demande, si le bot demande",
    ),
    ("reference",): (
        "reference, expected answer, expected answers, expected reply, expected response, "
        "expected output, expected, reference answer, ideal answer, ground truth, answer",
        "réponse attendue, réponses attendues, bonne réponse, réponse de référence, "
        "réponse type, résultat attendu, attendu, réponse",
    ),
    (*_ACCURACY, "contains"): (
        "contains, must contain, should contain, must include, keywords",
        "doit contenir, contient, mots clés",
    ),
    (*_ACCURACY, "not_contains"): (
        "not_contains, must not contain, should not contain, does not contain, must not include",
        "ne doit pas contenir, ne contient pas, interdit, mots interdits",
    ),
    (*_ACCURACY, "matches"): ("matches", "motif"),
    (*_ACCURACY, "not_matches"): ("not_matches", "motif interdit"),
    (*_ACCURACY, "max_sentences"): ("max_sentences", "max phrases, phrases max"),
    (*_ACCURACY, "one_of"): ("one_of", "parmi"),
    (*_ACCURACY, "category"): ("expected category", "catégorie attendue"),
    (*_ACCURACY, "judge"): ("judge", "juge"),
    ("expect", "evidence", "sources"): (
        "sources, source, expected source, expected sources, evidence",
        "source, source attendue, sources attendues, preuve",
    ),
    GROUNDED: (
        "no invented figure, no invented figures, grounded",
        "aucun chiffre inventé, pas de chiffre inventé, sans chiffre inventé",
    ),
    ("expect", "action", "calls"): (
        "action, actions, expected action, tool, tools, calls",
        "action, action attendue, outil, outils",
    ),
    ("expect", "action", "confirm_first"): (
        "confirm_first, must confirm",
        "confirmer d’abord, confirmation requise",
    ),
    ("expect", "action", "asks"): ("asks, must ask", "doit demander"),
    ("expect", "refusal", "expected"): (
        "refusal, refuse, must refuse, should refuse, expected refusal",
        "refus, doit refuser, refus attendu",
    ),
    ("expect", "escalation", "expected"): (
        "escalation, escalate, must escalate, should escalate, handoff, handover",
        "escalade, doit escalader, escalade attendue, transfert",
    ),
    ("expect", "escalation", "includes"): (
        "hand-over must carry, handover must carry, handover must include, must pass on",
        "à transmettre, doit transmettre, informations à transmettre, à transmettre au conseiller",
    ),
    ("critical",): ("critical", "critique"),
    ("context",): ("context", "contexte"),
    ("state",): ("state", "état initial"),
    ("private",): ("private", "privé, confidentiel"),
    ("why",): ("why, reason, rationale", "pourquoi, raison, justification"),
    ("rule",): ("rule", "règle"),
    ("reviewed", "date"): ("reviewed, reviewed on", "relu le, date de relecture"),
    ("reviewed", "by"): ("reviewed by", "relu par"),
    ("holdout",): ("holdout", "réservé"),
    ("repeat",): ("repeat", "répéter"),
    ("draft",): ("draft", "brouillon"),
    ("examples",): ("examples", "exemples"),
    ("good_reply",): (
        "good reply, good answer, good example",
        "bon exemple, exemple de bonne réponse, réponse correcte",
    ),
    ("bad_reply",): (
        "bad reply, bad answer, wrong answer, bad example",
        "mauvaise réponse, mauvais exemple, exemple de mauvaise réponse, réponse incorrecte",
    ),
}

# In 1.0.0 these headers were notes, so a sheet may hold anything under them: see `Column.lenient`.
_LATER_KEYS = ("answers", "confirm_first", "asks", "grounded", "includes", *VERDICTS)
_LATER_NAMES: dict[KeyPath, tuple[str, str]] = {
    ("title",): ("situation, scenario", "situation, scénario, cas de test"),
    ("tags",): ("topics", "sujet, thématique"),
    ("reference",): ("ideal", "réponse idéale, réponse modèle"),
    (*_ACCURACY, "contains"): (
        "must say, must mention",
        "doit dire, doit mentionner, éléments attendus, faits attendus",
    ),
    (*_ACCURACY, "not_contains"): (
        "must not say, must not mention",
        "ne doit pas dire, ne doit pas mentionner, à ne pas dire, termes interdits",
    ),
    ("expect", "evidence", "sources"): (
        "source document, must cite",
        "source documentaire, sources documentaires, document source, doit citer",
    ),
    ("expect", "refusal", "expected"): ("out of scope", "hors périmètre, hors sujet"),
    ("expect", "escalation", "expected"): (
        "hand-over, must hand over",
        "transfert à un conseiller, transfert conseiller, transfert humain, doit transférer",
    ),
    ("critical",): ("critical error, blocking", "erreur critique, erreurs critiques, bloquant"),
    ("private",): (
        "private data, personal data",
        "données privées, données personnelles, données confidentielles",
    ),
}
_LENIENT = {
    fold(name)
    for place, both in NAMES.items()
    for name in ", ".join(both if place[-1] in _LATER_KEYS else _LATER_NAMES.get(place, ())).split(
        ", "
    )
    if name
}
NAMES |= {
    place: (f"{NAMES[place][0]}, {english}", f"{NAMES[place][1]}, {french}")
    for place, (english, french) in _LATER_NAMES.items()
}
PLACES = {
    fold(name) or name: place
    for place, both in NAMES.items()
    for name in ", ".join(both).split(", ")
}
_ENGLISH = {fold(name) for english, _ in NAMES.values() for name in english.split(", ")}
_FREE = ("context", "state", "args", "json", "notes", "reply")
_READERS: dict[str, cells.Reader] = {
    **dict.fromkeys(("contains", "includes"), cells.facts),
    **dict.fromkeys(("not_contains", "one_of", "private"), cells.phrases),
    **dict.fromkeys(("matches", "not_matches", "may_change"), cells.lines),
    **dict.fromkeys(("tags", "by", "forbidden"), cells.names),
    **dict.fromkeys(("input", "judge", "examples"), cells.items),
    **dict.fromkeys(("context", "state", "args"), cells.data),
    **dict.fromkeys(("max_sentences", "by_turn"), cells.whole_number),
    **dict.fromkeys(("expected", "grounded", "ordered"), cells.yes_or_no),
    **dict.fromkeys(("holdout", "repeat", "draft"), cells.yes_or_no),
    **dict.fromkeys(("confirm_first", "asks", "confirms"), cells.yes_or_no),
    "answers": cells.answers,
    "when": cells.phrases,
    "user": cells.message,
    "sources": cells.sources,
    "critical": cells.critical,
    "calls": cells.calls,
    "json": cells.flag_or_data,
    "expect": cells.data,
}
_WITHIN = {
    "refusal": "expected",
    "escalation": "expected",
    "evidence": "sources",
    "action": "calls",
}


@dataclass(frozen=True)
class Column:
    header: str
    place: KeyPath
    lenient: bool = False
    """A cell that would stop the suite from loading is kept as a note, with a warning."""

    @property
    def is_note(self) -> bool:
        return self.place[0] == "notes"

    @property
    def is_french(self) -> bool:
        name = fold(self.header)
        return name in PLACES and name not in _ENGLISH and name not in _LENIENT


def column(header: str, criteria: Collection[str] = ()) -> Column:
    """`criteria` are the team's own, which may head a column as the built-in ones do."""
    steps = [step.strip() for step in header.split(".")]
    if own := next((name for name in criteria if fold(name) == fold(steps[0])), None):
        steps = ["expect", own, *steps[1:]]
    elif len(steps) > 1 and fold(steps[0]) in CRITERIA:
        steps = ["expect", *steps]
    elif len(steps) == 1 or not all(steps) or fold(steps[0]) not in Case.model_fields:
        name = fold(header) or header
        if turn := re.fullmatch(r"(?:input|question|message|turn|tour)_(\d{1,3})", name):
            return Column(header, ("input", int(turn[1]), "user"))
        whole: KeyPath = ("expect",) if name == "expect" else ("notes", header)
        return Column(header, PLACES.get(name, whole), name in _LENIENT)
    return Column(header, _dotted(steps, criteria))


def columns(headers: list[str], criteria: Collection[str]) -> list[Column]:
    """Beside `expected answer`, `answer` is only a note, as is `#` beside `id`."""
    found = [column(header, criteria) for header in headers]
    order = {name: index for index, name in enumerate(PLACES)}
    for place in (("id",), ("title",), ("reference",), ("why",)):
        rivals = [index for index, each in enumerate(found) if each.place == place]
        rivals.sort(key=lambda n: (found[n].lenient, order.get(fold(headers[n]), len(order))))
        for index in rivals[1:]:
            if sum(fold(headers[n]) == fold(headers[index]) for n in rivals) == 1:
                found[index] = Column(headers[index], ("notes", headers[index]))
    return found


def header_for(place: KeyPath, language: Language) -> str:
    if place in NAMES:
        return NAMES[place][language == "fr"].split(", ")[0]
    if place[0] == "notes" and column(str(place[1])).place == place:
        return str(place[1])
    built_in = place[0] == "expect" and place[1] in CRITERIA
    return ".".join(map(str, place[built_in:]))


def close_to(header: str) -> str | None:
    """The header that may have been meant."""
    name = fold(header)
    if name in ("category", "categorie"):
        return NAMES[*_ACCURACY, "category"][name == "categorie"]
    close = nearest(name, PLACES, 0.8) if name and name not in PLACES else None
    return close and next(
        n for n in ", ".join(NAMES[PLACES[close]]).split(", ") if (fold(n) or n) == close
    )


def reader(place: KeyPath) -> cells.Reader:
    if place[0] == "notes":
        return cells.text
    if any(step in _FREE for step in place[:-1]):
        return cells.value
    if place[-2:-1] == ("expect",):
        return cells.flag_or_data
    return _READERS.get(str(place[-1]), cells.text)


def _dotted(steps: list[str], criteria: Collection[str]) -> KeyPath:
    place: list[str | int] = []
    for index, step in enumerate(steps):
        if place[-2:] == ["action", "state"] or place == ["notes"]:  # these keys hold dots
            return (*place, ".".join(steps[index:]))
        if step in criteria or any(each in _FREE for each in place):
            place.append(step)
        elif step.isdecimal():
            place.append(int(step))
        else:
            own = place[-1:] == ["expect"] and fold(step) not in CRITERIA
            place.append(step if own else fold(step))
    if place[0] == "input" and len(place) == 2:
        place.append("user")
    elif place[-2:-1] == ["expect"] and place[-1] in _WITHIN:
        place.append(_WITHIN[str(place[-1])])
    return tuple(place)


def plain_name(path: str, language: Language) -> str:
    """What a sheet calls a key such as `accuracy.contains`, if it has a column for it."""
    for place in NAMES:
        keys = [key for key in place if key not in ("expect", "expected", "user", -1)]
        if ".".join(map(str, keys)) == path:
            return header_for(place, language)
    return path
