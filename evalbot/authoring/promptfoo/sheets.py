"""Tests kept in a sheet: ordinary columns are variables, and `__expected` ones are assertions."""

import re
from pathlib import Path

from evalbot.authoring.promptfoo.losses import Losses, Unconvertible
from evalbot.suite.sheets.rows import read_grids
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


def sheet_tests(path: Path, sheet: str, losses: Losses) -> list[dict[str, Json]]:
    grids = read_grids(path, _score)
    named = [grid for n, grid in enumerate(grids, 1) if sheet in ("", grid.name, str(n))]
    if not named or not named[0].rows:
        raise Unconvertible(f"`{path.name}` has no sheet `{sheet}`, or it is empty.")
    header, *rows = (row.texts() for row in named[0].rows)
    return [_test(list(zip(header, row, strict=False)), losses) for row in rows]


def _score(cells: list[str]) -> int:
    return len(cells) if all(re.fullmatch(r"[\w:\[\]]*", cell) for cell in cells) else 0


def _test(cells: list[tuple[str, str]], losses: Losses) -> dict[str, Json]:
    test: dict[str, Json] = {"vars": {}, "assert": [], "metadata": {}, "options": {}}
    for column, cell in cells:
        if not column.startswith("__"):
            test["vars"][column] = cell
        elif not cell or column == "__metric":
            continue
        elif column.startswith("__expected"):
            test["assert"].append(_assertion(cell))
        elif column in ("__description", "__threshold", "__providerOutput"):
            test[column[2:]] = cell
        elif column in ("__prefix", "__suffix"):
            test["options"][column[2:]] = cell
        elif column.startswith("__metadata:"):
            test["metadata"][column.removeprefix("__metadata:").removesuffix("[]")] = cell
        else:
            losses.add(f"The column `{column}` is not converted.")
    return test


def _assertion(cell: str) -> dict[str, Json]:
    if cell.startswith("file://") and re.search(r"\.(py|js)\b", cell):
        return {"type": "python" if ".py" in cell else "javascript"}
    if not (found := _ASSERTION.fullmatch(cell)):
        return {"type": "equals", "value": cell}
    negation, name, threshold, value = found.groups()
    assertion = {"type": (negation or "") + _SHORT_NAMES.get(name, name), "threshold": threshold}
    return assertion | {"value": value and value.strip()}
