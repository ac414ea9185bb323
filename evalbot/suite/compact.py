"""The compact French format: `{"id", "entree", "attendu": {"doit_contenir", …}}`."""

from dataclasses import replace

from pydantic import ConfigDict, PositiveInt

from evalbot.errors import BadInput
from evalbot.formats.documents import Document, KeyPath
from evalbot.suite.fields import Facts, Many, Phrase, Text
from evalbot.values import Json, Value

_CHECKS = {
    "max_phrases": "max_sentences",
    "doit_contenir": "contains",
    "ne_doit_pas_contenir": "not_contains",
    "categorie": "category",
}
_ACCENTED = {"entrée": "entree", "catégorie": "categorie"}


class Attendu(Value):
    """Ce que la réponse doit respecter."""

    max_phrases: PositiveInt | None = None
    """Le nombre maximal de phrases."""
    doit_contenir: Facts = ()
    """Chaque élément doit figurer dans la réponse."""
    ne_doit_pas_contenir: Many[Phrase] = ()
    """Aucun élément ne doit figurer dans la réponse."""
    categorie: Phrase | None = None
    """La catégorie que le bot doit choisir."""


class CompactCase(Value):
    """Un cas au format compact. Les autres clés d’un cas y sont admises."""

    model_config = ConfigDict(extra="allow")

    id: Phrase
    """Un identifiant stable."""
    entree: Many[Text]
    """Le message de l’utilisateur."""
    attendu: Attendu


def is_compact(data: Json) -> bool:
    return isinstance(data, dict) and not data.keys().isdisjoint(("entree", "entrée", "attendu"))


def from_compact(entry: Document) -> Document:
    data = _filled(entry.data, (None,))
    if isinstance(data.get("attendu"), dict):
        data["attendu"] = _filled(data["attendu"], (None, "", []))  # generated files hold every key
    replace(entry, data=data).validate(CompactCase)  # so errors name French keys
    if twice := next((key for key in ("input", "expect") if key in data), None):
        cause = f"`{twice}` cannot stand beside `entree` and `attendu`."
        raise BadInput(entry.problem((twice,), cause, "Write the case in one format."))
    checks = {_CHECKS[key]: value for key, value in data.pop("attendu").items()}
    if not checks and not data.get("draft"):
        fix = f"Give it one of: {', '.join(_CHECKS)}."
        raise BadInput(entry.problem(("attendu",), "`attendu` checks nothing.", fix))
    case = {"input" if key == "entree" else key: value for key, value in data.items()}

    def line(place: KeyPath) -> int | None:
        return entry.line(("attendu",) if place[:1] == ("expect",) else place)

    expect = {"expect": {"accuracy": checks}} if checks else {}
    return replace(entry, data=case | expect, line=line)


def _filled(data: dict[str, Json], unused: tuple[Json, ...]) -> dict[str, Json]:
    return {_ACCENTED.get(key, key): item for key, item in data.items() if item not in unused}
