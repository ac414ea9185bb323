"""Finding the files of cases, and making cases of what they hold, in our format or the compact."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import ConfigDict, PositiveInt

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import Document, KeyPath, read_document
from evalbot.formats.documents.document import capitalized, described
from evalbot.formats.globs import is_leftover
from evalbot.formats.text import display_path
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.fields import Facts, Many, Phrase, Text, is_yes
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.problems import Problems
from evalbot.suite.validation import Validator
from evalbot.values import Json, Value

DOCUMENTS = (".yml", ".yaml", ".json", ".jsonl", ".ndjson")
SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
SUFFIXES = (*DOCUMENTS, *SHEETS)
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def too_many_cases() -> str:
    return say("files.too_many_cases", most=limits.CASES)


def read_entries(
    path: Path, problems: Problems, config: Config | None = None, validator: Validator | None = None
) -> Iterator[Document]:
    """What a single case has wrong goes to `problems`; what the whole file has is raised."""
    suffix = path.suffix.lower()
    if suffix in (*SHEETS, ".txt"):  # Excel's "Unicode text" is TSV
        from evalbot.suite.sheets.rows import read_sheets

        return read_sheets(path, problems, config, validator)
    if suffix in DOCUMENTS:
        document = _listed(read_document(path, config.encoding if config else None))
        entries = _entries(document, problems)
        return map(_with_french_date, entries) if config and config.language == "fr" else entries
    fix = say("sheets.save_as") if suffix in OTHER_SPREADSHEETS else say("files.format_fix")
    cause = say("files.format")
    raise BadInput(Problem(cause, fix, display_path(path)))


def sound_entries(
    path: Path, config: Config | None = None, problems: Problems | None = None
) -> list[Document]:
    """All of them, or `BadInput`."""
    problems = problems or Problems()
    entries = list(read_entries(path, problems, config))
    problems.raise_if_any()
    return entries


def read_plain_cases(path: Path, problems: Problems | None = None) -> list[dict[str, Json]]:
    """Not validated, so that a sheet of questions and answers can be made into a suite."""
    return with_ids([entry.data for entry in sound_entries(path, problems=problems)])


def with_ids(cases: list[dict[str, Json]]) -> list[dict[str, Json]]:
    from evalbot.suite.sheets.rows import first_message
    from evalbot.suite.writing import id_from

    taken = {str(case["id"]) for case in cases if "id" in case}
    for index, case in enumerate(cases):
        if "id" not in case and "input" in case:
            taken.add(name := id_from(first_message(case), taken))
            cases[index] = {"id": name} | case
    return cases


def _listed(document: Document) -> Document:
    """A list, a list under `cases`, or one case alone."""
    data = document.data
    if isinstance(data, list) or data is None:
        return replace(document, data=data or [])
    if isinstance(data, dict):
        if "providers" in data or "prompts" in data or "tests" in data:
            fix = say("files.promptfoo_fix", file=document.file)
            raise BadInput(document.problem((), say("files.promptfoo"), fix))
        keys = data.keys() - {"$schema"}
        if keys in ({"cases"}, {"cas"}):
            return _listed(document.part(*keys))
        if keys & {"id", "input", "entree", "expect"}:
            return document.as_list()
    cause = say("files.no_list", value=described(data))
    raise BadInput(document.problem((), cause, say("files.no_list_fix")))


def _entries(document: Document, problems: Problems) -> Iterator[Document]:
    if len(document.data) > limits.CASES:
        raise BadInput(Problem(too_many_cases(), say("files.split_suite"), document.file))
    on_one_line = len(document.data) > 1 and document.line((0,)) == document.line((1,))
    for index in range(len(document.data)):
        entry = document.part(index)
        if on_one_line:
            entry = replace(entry, within=partial(_numbered, index + 1))
        if is_compact(entry.data):
            with problems.gathering():
                yield from_compact(entry)
        elif isinstance(entry.data, dict):
            yield entry
        elif entry.data is not None:
            cause = say("files.not_a_case", value=capitalized(described(entry.data)))
            problems.add(entry.problem((), cause, say("files.not_a_case_fix")))


def _with_french_date(entry: Document) -> Document:
    written = entry.data.get("reviewed")
    review = written if isinstance(written, dict) else {"date": written}
    if not isinstance(review.get("date"), str):
        return entry
    from evalbot.suite.sheets.cells import read_date

    date = read_date(review["date"], day_first=True)
    reviewed = review | {"date": date} if review is written else date
    return replace(entry, data=entry.data | {"reviewed": reviewed})


def _numbered(number: int, _: KeyPath) -> str:
    return say("files.case_number", n=number)


def may_hold_cases(name: str) -> bool:
    """A spreadsheet that cannot be read counts, so that it is refused and not passed over."""
    readable = name.lower().endswith((*SUFFIXES, *OTHER_SPREADSHEETS))
    return readable and not name.endswith(".schema.json") and not is_leftover(name)


def case_from_data(data: Json, config: Config, knowledge: dict[str, str]) -> Case:
    """A case that comes from no file, checked as if it did."""
    known = None if config.knowledge_is_outside else Knowledge(knowledge)
    problems, validator = Problems(), Validator(config.criteria, known)
    cases = list(valid_cases([("", Document(data, ""))], validator, problems))
    problems.raise_if_any()
    return cases[0]


def all_entries(
    files: list[str], folder: Path, config: Config, problems: Problems, validator: Validator
) -> Iterator[tuple[str, Document]]:
    for name in files:
        before, empty = len(problems.errors), True
        with problems.gathering():
            for entry in read_entries(folder / name, problems, config, validator):
                empty = False
                yield name, entry
        if empty and len(problems.errors) == before:
            problems.warn(Problem(say("files.no_case"), file=display_path(folder / name)))


def valid_cases(
    entries: Iterable[tuple[str, Document]], validator: Validator, problems: Problems
) -> Iterator[Case]:
    firsts: dict[str, Document] = {}
    for count, (name, entry) in enumerate(entries, 1):
        if count > limits.CASES:
            problems.add(entry.problem((), too_many_cases(), say("files.split_suite")))
            return
        written = entry.data.get("id")
        key = str(written).lower() if isinstance(written, bool) else str(written).strip()
        if written is not None and (first := firsts.setdefault(key, entry)) is not entry:
            place = first.within(()) if first.file == entry.file else ""
            cause = say(
                "annotations.id_twice", id=key, place=place or f"{first.file}:{first.line(())}"
            )
            same_file = first.file == entry.file
            fix = say("annotations.id_twice_fix" if same_file else "annotations.id_twice_copy")
            problems.add(entry.problem(("id",), cause, fix))
        with problems.gathering():
            if case := _case(entry, name, validator, problems):
                yield case


def _case(entry: Document, file: str, validator: Validator, problems: Problems) -> Case | None:
    data = {key: value for key, value in entry.data.items() if value is not None}
    for key in data.keys() & {"file", "line"}:
        problems.add(
            entry.problem(
                (key,), say("values.unknown", key=f"`{key}`"), say("annotations.under_notes")
            )
        )
    draft = is_yes(data.get("draft"))
    misread = list(validator.written_faults(data, entry.wording))
    for place, cause, fix in misread:
        data = _without(data, place)  # or validation would report it again, less clearly
        if not draft:
            problems.add(entry.problem(place, cause, fix))
    data |= {"file": file, "line": entry.line(())}
    case = replace(entry, data=data).validate(Case)
    if misread and not draft:
        return None
    problems.add(*(entry.problem(*fault) for fault in validator.faults(case, entry.wording)))
    for key in ("context", "state"):
        problems.warn_of_decimals(entry, key, data.get(key))
    return case


def _without(data: Json, place: KeyPath) -> Json:
    """A copy, as a YAML alias may share any part with another case."""
    copy = data.copy()
    if place[1:]:
        copy[place[0]] = _without(data[place[0]], place[1:])
    else:
        del copy[place[0]]
    return copy


# The compact French format: `{"id", "entree", "attendu": {"doit_contenir", ...}}`.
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
        cause = say("annotations.two_formats", key=twice)
        raise BadInput(entry.problem((twice,), cause, say("annotations.two_formats_fix")))
    checks = {_CHECKS[key]: value for key, value in data.pop("attendu").items()}
    if not checks and not data.get("draft"):
        fix = say("annotations.compact_fix", keys=", ".join(_CHECKS))
        raise BadInput(
            entry.problem(("attendu",), say("annotations.checks_nothing", name="attendu"), fix)
        )
    case = {"input" if key == "entree" else key: value for key, value in data.items()}

    def line(place: KeyPath) -> int | None:
        return entry.line(("attendu",) if place[:1] == ("expect",) else place)

    expect = {"expect": {"accuracy": checks}} if checks else {}
    return replace(entry, data=case | expect, line=line)


def _filled(data: dict[str, Json], unused: tuple[Json, ...]) -> dict[str, Json]:
    return {_ACCENTED.get(key, key): item for key, item in data.items() if item not in unused}
