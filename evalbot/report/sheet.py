"""Cases by criteria, as CSV."""

from collections.abc import Callable

from evalbot.formats.sheets import delimited_bytes
from evalbot.report.rows import Grid, Row, reasons, standing
from evalbot.report.view import criterion_name
from evalbot.text import cut
from evalbot.verdict.cases import CaseResult

_LONGEST_CELL = 30_000
"""Excel spills a cell of more than 32,767 characters into the next row."""
_MARKS = {True: "passed", False: "failed", None: "not_graded"}


def sheet(grid: Grid) -> bytes:
    word = grid.words()
    judged = [word("result"), *(criterion_name(grid.view.say, name) for name in grid.criteria)]
    header = ["id", word("title"), word("tags"), word("critical_errors"), *judged]
    header += [word("reasons"), word("question"), word("reply")]
    if grid.compared:
        header += [word("change"), *(f"{name} (main)" for name in (*judged, word("reply")))]
    rows = [header, *(_cells(row, grid.criteria, word) for row in grid.rows)]
    return delimited_bytes(rows, ";" if grid.view.say.language == "fr" else ",")


def _cells(row: Row, criteria: list[str], word: Callable[[str], str]) -> list[str]:
    def marks(result: CaseResult) -> list[str]:
        grades = result.grades
        return [word(_MARKS[grades[name].passed]) if name in grades else "" for name in criteria]

    def reply(result: CaseResult) -> str:
        trial = row.shown(result)
        return row.hide(trial.trace.text) if trial else ""

    case = row.case
    errors = (
        each.name if each.status == "seen" else f"{each.name} ({word(each.status)})"
        for each in row.errors
    )
    cells = [case.id, case.title and case.label, ", ".join(case.tags), "\n".join(errors)]
    cells += [word(row.standing), *marks(row.head), "\n".join(reasons(row))]
    cells += [row.hide("\n".join(turn.user for turn in case.input)), reply(row.head)]
    if row.base:
        cells += [word(row.move) if row.move else "", word(standing(row.base))]
        cells += [*marks(row.base), reply(row.base)]
    return [cut(cell, _LONGEST_CELL) for cell in cells]
