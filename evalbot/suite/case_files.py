"""Any file of cases, as one document for each case."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.suite import limits
from evalbot.suite.compact import from_compact, is_compact
from evalbot.suite.config import Config
from evalbot.suite.documents import Document, Place, read_document
from evalbot.suite.documents.explain import described
from evalbot.suite.findings import Findings
from evalbot.suite.text import shown
from evalbot.values import Json

_DOCUMENTS = (".yml", ".yaml", ".json", ".jsonl", ".ndjson")
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
SUFFIXES = (*_DOCUMENTS, *_SHEETS)
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")

TOO_MANY = f"There are more cases than the limit of {limits.CASES:,}."


def read_entries(
    path: Path, findings: Findings, config: Config | None = None
) -> Iterator[Document]:
    """What a single case has wrong goes to `findings`; what the whole file has is raised."""
    suffix = path.suffix.lower()
    if suffix in (*_SHEETS, ".txt"):  # Excel's "Unicode text" is TSV
        from evalbot.suite.sheets.reading import read_sheets

        return read_sheets(path, findings, config)
    if suffix in _DOCUMENTS:
        return _entries(_listed(read_document(path)), findings)
    fix = "Save it as .xlsx or .csv." if suffix in OTHER_SPREADSHEETS else ""
    cause = "Cases are read from YAML, JSON, JSON Lines, CSV, TSV and XLSX only."
    raise BadInput(Problem(cause, fix or "Give the file the matching suffix.", shown(path)))


def read_plain_cases(path: Path) -> list[dict[str, Json]]:
    """Not validated, so that a sheet of questions and answers can be made into a suite."""
    from evalbot.suite.ids import id_from
    from evalbot.suite.sheets.reading import first_message

    findings = Findings()
    cases = [entry.data for entry in read_entries(path, findings)]
    findings.raise_if_any()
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
        return Document(data or [], document.file, document.line)
    if isinstance(data, dict):
        if "providers" in data or "prompts" in data or "tests" in data:
            fix = f"Convert it with `evalbot init --from {document.file}`."
            raise BadInput(document.problem((), "This looks like a promptfoo file.", fix))
        keys = data.keys() - {"$schema"}
        if keys in ({"cases"}, {"cas"}):
            return _listed(document.part(*keys))
        if keys & {"id", "input", "entree", "expect"}:
            return Document([data], document.file, lambda place: document.line(place[1:]))
    cause = f"The file holds {described(data)}, not a list of cases."
    raise BadInput(document.problem((), cause, "Start each case with `- id:`."))


def _entries(document: Document, findings: Findings) -> Iterator[Document]:
    if len(document.data) > limits.CASES:
        raise BadInput(Problem(TOO_MANY, "Split the suite.", document.file))
    on_one_line = len(document.data) > 1 and document.line((0,)) == document.line((1,))
    for index in range(len(document.data)):
        entry = document.part(index)
        if on_one_line:
            entry = replace(entry, within=partial(_numbered, index + 1))
        if is_compact(entry.data):
            with findings.gathering():
                yield from_compact(entry)
        elif isinstance(entry.data, dict):
            yield entry
        elif entry.data is not None:
            cause = f"{described(entry.data).capitalize()} is not a case."
            findings.add(entry.problem((), cause, "A case has `id`, `input` and `expect`."))


def _numbered(number: int, _: Place) -> str:
    return f"In case number {number}: "
