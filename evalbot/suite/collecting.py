"""Finding the files of cases, and making cases of what they hold."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from evalbot.errors import Problem
from evalbot.suite import limits
from evalbot.suite.case import Case
from evalbot.suite.case_files import OTHER_SPREADSHEETS, SUFFIXES, TOO_MANY, read_entries
from evalbot.suite.config import Config
from evalbot.suite.config_file import ConfigFile
from evalbot.suite.documents import Document, Place
from evalbot.suite.fields import is_yes
from evalbot.suite.findings import Findings
from evalbot.suite.globs import find_files, is_leftover
from evalbot.suite.text import shown
from evalbot.suite.validation import Validator
from evalbot.values import Json


def find_case_files(
    source: ConfigFile, folder: Path, others: Collection[str], required: bool, findings: Findings
) -> list[str]:
    if "cases" in source.broken:
        return []
    patterns = source.config.cases
    exclusions = [pattern for pattern in patterns if pattern.startswith("!")]
    files: list[str] = []
    for index, pattern in enumerate(patterns):
        found = find_files(folder, [pattern, *exclusions])
        if not (folder / pattern).is_file():
            found = [name for name in found if _may_hold_cases(name) and name not in others]
        files += found
        if required and not found and pattern not in exclusions:
            cause = f"No file of cases matches `{pattern}`."
            fix = "Set `cases` to a path from this file: YAML, JSON, CSV, TSV or XLSX."
            findings.add(source.document.problem(("cases", index), cause, fix))
    return list(dict.fromkeys(files))


def _may_hold_cases(name: str) -> bool:
    """A spreadsheet that cannot be read counts, so that it is refused and not passed over."""
    readable = name.lower().endswith((*SUFFIXES, *OTHER_SPREADSHEETS))
    return readable and not name.endswith(".schema.json") and not is_leftover(name)


def read_cases(
    files: list[str], folder: Path, config: Config, validator: Validator, findings: Findings
) -> list[Case]:
    with _no_garbage_collection():
        return list(_cases(_entries(files, folder, config, findings), validator, findings))


def _entries(
    files: list[str], folder: Path, config: Config, findings: Findings
) -> Iterator[tuple[str, Document]]:
    for name in files:
        problems, empty = len(findings.problems), True
        with findings.gathering():
            for entry in read_entries(folder / name, findings, config):
                empty = False
                yield name, entry
        if empty and len(findings.problems) == problems:
            findings.warn(Problem("This file holds no case.", file=shown(folder / name)))


def _cases(
    entries: Iterator[tuple[str, Document]], validator: Validator, findings: Findings
) -> Iterator[Case]:
    places: dict[str, tuple[str, int | None]] = {}
    for count, (name, entry) in enumerate(entries, 1):
        if count > limits.CASES:
            findings.add(entry.problem((), TOO_MANY, "Split the suite."))
            return
        place = (entry.file, entry.line(()))
        written = entry.data.get("id")
        key = str(written).lower() if isinstance(written, bool) else str(written).strip()
        if written is not None and (first := places.setdefault(key, place)) is not place:
            cause = f"The id `{key}` is already used at {first[0]}:{first[1]}."
            findings.add(entry.problem(("id",), cause, "Give each case its own."))
        with findings.gathering():
            if case := _case(entry, name, validator, findings):
                yield case


def _case(entry: Document, file: str, validator: Validator, findings: Findings) -> Case | None:
    data = {key: value for key, value in entry.data.items() if value is not None}
    for key in data.keys() & {"file", "line"}:
        findings.add(entry.problem((key,), f"Unknown key `{key}`.", "Put it under `notes`."))
    draft = is_yes(data.get("draft"))
    misread = list(validator.written_faults(data))
    for place, cause, fix in misread:
        data = _without(data, place)  # or validation would report it again, less clearly
        if not draft:
            findings.add(entry.problem(place, cause, fix))
    data |= {"file": file, "line": entry.line(())}
    case = replace(entry, data=data).validate(Case)
    if misread and not draft:
        return None
    findings.add(*(entry.problem(*fault) for fault in validator.faults(case)))
    return case


def _without(data: Json, place: Place) -> Json:
    """A copy, as a YAML alias may share any part with another case."""
    copy = data.copy()
    if place[1:]:
        copy[place[0]] = _without(data[place[0]], place[1:])
    else:
        del copy[place[0]]
    return copy


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Reading only allocates, and collections would more than double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
