"""Every test that promptfoo would run, with defaults, scenarios and lists worked out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

from evalbot.authoring.promptfoo.nunjucks import render
from evalbot.authoring.promptfoo.source import (
    DATA,
    FileReader,
    Losses,
    Unconvertible,
    is_file,
    mapping,
)
from evalbot.conversations.steps import listed
from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import read_document
from evalbot.formats.sheets import TOP, SheetRow, read_grids
from evalbot.messages import say
from evalbot.suite.case_files import too_many_cases
from evalbot.values import Json

SHEETS = (".csv", ".tsv", ".xlsx")

_TYPES = (
    r"i?contains(?:-\w+)?|equals|regex|starts-with|is-[\w-]+|llm-rubric|grade|fn|eval|javascript"
    r"|python|ruby|similar(?::(?:cosine|dot|euclidean))?|cost|latency|levenshtein|factuality"
    r"|model-graded-[\w-]+|answer-relevance|context-\w+|g-eval|rouge-n|bleu|gleu|meteor|classifier"
    r"|moderation|perplexity[\w-]*|webhook|select-best|word-count|tool-call-f1|finish-reason"
    r"|trajectory:[\w-]+"
)
_ASSERTION = re.compile(rf"(not-)?({_TYPES})(?:\(([\d.]+)\))?(?::(.*))?", re.DOTALL)
_SHORT_NAMES = {"grade": "llm-rubric", "fn": "javascript", "eval": "javascript"}

_MERGED = ("vars", "options", "metadata")


def has_assertions(path: Path) -> bool:
    rows = (row for grid in read_grids(path, _score) for row in grid.rows[:TOP])
    return any(map(_is_header, rows))


def _is_header(row: SheetRow) -> bool:
    return any(cell.lower().startswith("__expected") for cell in row.texts())


def sheet_tests(path: Path, sheet: str, losses: Losses) -> list[dict[str, Json]]:
    grids = read_grids(path, _score)
    named = [grid for n, grid in enumerate(grids, 1) if sheet in ("", grid.name, str(n))]
    if not named or not named[0].rows:
        raise Unconvertible(say("promptfoo.no_sheet", file=path.name, sheet=sheet))
    grid = named[0] if sheet else next((g for g in named if any(map(_is_header, g.rows))), named[0])
    start = next((n for n, row in enumerate(grid.rows[:TOP]) if _is_header(row)), 0)
    header, *rows = (row.texts() for row in grid.rows[start:])
    rows = [row for row in rows if row != header]
    return [_test(list(zip(header, row, strict=False)), losses) for row in rows]


def _score(cells: list[str]) -> int:
    if any(cell.lower().startswith("__expected") for cell in cells):
        return 2 * len(cells)
    return len(cells) if all(re.fullmatch(r"[\w:\[\]]*", cell) for cell in cells) else 0


def _test(cells: list[tuple[str, str]], losses: Losses) -> dict[str, Json]:
    test: dict[str, Json] = {"vars": {}, "assert": [], "metadata": {}, "options": {}}
    for column, cell in cells:
        if not column.startswith("__"):
            test["vars"] |= {column: cell} if column or cell else {}
        elif not cell or column == "__metric":
            continue
        elif column.lower().startswith("__expected"):
            test["assert"].append(_assertion(cell))
        elif column in ("__description", "__threshold", "__providerOutput"):
            test[column[2:]] = cell
        elif column in ("__prefix", "__suffix"):
            test["options"][column[2:]] = cell
        elif column.startswith("__metadata:"):
            test["metadata"][column.removeprefix("__metadata:").removesuffix("[]")] = cell
        else:
            losses.add(say("promptfoo.column", name=column))
    return test


def _assertion(cell: str) -> dict[str, Json]:
    if cell.startswith("file://") and re.search(r"\.(py|js)\b", cell):
        return {"type": "python" if ".py" in cell else "javascript"}
    if not (found := _ASSERTION.fullmatch(cell)):
        return {"type": "equals", "value": cell}
    negation, name, threshold, value = found.groups()
    assertion = {"type": (negation or "") + _SHORT_NAMES.get(name, name), "threshold": threshold}
    return assertion | {"value": value and value.strip()}


@dataclass(frozen=True)
class Test:
    variables: dict[str, Json]
    assertions: list[Json]
    options: dict[str, Json]
    metadata: dict[str, Json]
    others: dict[str, Json]
    unread: dict[str, str]
    """The variables that have no value, and why."""


def default_test(source: dict[str, Json], files: FileReader, losses: Losses) -> dict[str, Json]:
    with losses.noting():
        return _with_variables(mapping(files.loaded(source.get("defaultTest"))), files)
    return {}


def all_tests(
    source: dict[str, Json], defaults: dict[str, Json], files: FileReader, losses: Losses
) -> list[Test]:
    def written() -> Iterator[dict[str, Json]]:
        yield from _read(source.get("tests"), files, losses)
        for scenario in _read(source.get("scenarios"), files, losses):
            settings = list(_read(scenario.get("config"), files, losses)) or [{}]
            tests = list(_read(scenario.get("tests"), files, losses)) or [{}]
            yield from (_merged(*pair) for pair in product(settings, tests))

    expanded = (each for test in written() for each in _expanded(_merged(defaults, test), files))
    tests = list(islice(expanded, limits.CASES + 1))
    if len(tests) > limits.CASES:
        raise BadInput(Problem(too_many_cases(), say("promptfoo.too_many_fix")))
    return tests


def _read(entries: Json, files: FileReader, losses: Losses) -> Iterator[dict[str, Json]]:
    for entry in listed(entries):
        with losses.noting():
            if isinstance(entry, dict) and "path" not in entry:
                yield _with_variables(entry, files)
            else:
                yield from _from_files(str(mapping(entry).get("path", entry)), files, losses)


def _from_files(reference: str, files: FileReader, losses: Losses) -> Iterator[dict[str, Json]]:
    name, _, sheet = reference.partition("#")
    for path in files.paths(name):
        if path.suffix.lower() not in (*SHEETS, *DATA):
            raise Unconvertible(say("promptfoo.format", file=path.name))
        if path.suffix.lower() in SHEETS:
            yield from sheet_tests(path, sheet, losses)
            continue
        for entry in listed(read_document(path).data):
            with losses.noting():
                if not isinstance(entry, dict):
                    raise Unconvertible(say("promptfoo.not_a_test", file=path.name))
                bare = entry.keys().isdisjoint(("vars", "assert", "description", "config", "tests"))
                yield {"vars": entry} if bare else _with_variables(entry, FileReader(path.parent))


def _with_variables(test: dict[str, Json], files: FileReader) -> dict[str, Json]:
    """`vars` may be the name of a file, or of several."""
    if isinstance(test.get("vars"), dict | None):
        return test
    parts = (part for name in listed(test["vars"]) for part in files.contents(str(name)))
    return test | {"vars": {key: value for part in parts for key, value in mapping(part).items()}}


def _merged(under: dict[str, Json], over: dict[str, Json]) -> dict[str, Json]:
    alone = mapping(over.get("options")).get("disableDefaultAsserts")
    assertions = [*listed(None if alone else under.get("assert")), *listed(over.get("assert"))]
    shared = {key: mapping(under.get(key)) | mapping(over.get(key)) for key in _MERGED}
    return under | over | shared | {"assert": assertions}


def _expanded(test: dict[str, Json], files: FileReader) -> Iterator[Test]:
    choices, unread = {}, {}
    for name, value in test["vars"].items():
        many = isinstance(value, list) and value and isinstance(value[0], str)
        values = value if many and not test["options"].get("disableVarExpansion") else [value]
        try:
            choices[name] = [x for v in values for x in (files.values(v) if is_file(v) else [v])]
        except (Unconvertible, BadInput) as error:
            unread[name] = say("promptfoo.empty_variable", name=name, why=error)
    others = {key: value for key, value in test.items() if key not in (*_MERGED, "assert")}
    for values in product(*choices.values()):
        variables = _cited(dict(zip(choices, values, strict=True)))
        yield Test(variables, test["assert"], test["options"], test["metadata"], others, unread)


def _cited(variables: dict[str, Json]) -> dict[str, Json]:
    """A variable may cite another. Braces that cite none are part of its text."""
    filled = dict(variables)
    for name, value in variables.items():
        with suppress(Unconvertible):
            filled[name] = render(value, variables)
    return filled
