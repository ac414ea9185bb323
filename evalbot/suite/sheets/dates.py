"""The date of a review, as a spreadsheet rewrites it when it saves a CSV."""

import datetime
import re
from collections.abc import Iterable

from evalbot.suite.sheets.formats import EPOCH, MONTHS
from evalbot.suite.sheets.rows import fold

_NUMERIC = re.compile(r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ T].*)?")


def shows_day_first(cells: Iterable[str]) -> bool | None:
    """What a column's dates tell of their own order, if anything."""
    for found in filter(None, map(_NUMERIC.fullmatch, cells)):
        if len(found[1]) < 4 and max(int(found[1]), int(found[2])) > 12:
            return int(found[1]) > 12
    return None


def read_date(cell: str, day_first: bool | None) -> str:
    """In ISO form. What is no date stays as it is, for validation to refuse."""
    if re.fullmatch(r"[3-6]\d{4}", cell):  # the count of days that a spreadsheet stores
        return (EPOCH + datetime.timedelta(int(cell))).date().isoformat()
    parts = _in_figures(cell, day_first) or _with_a_name(cell)
    try:
        return datetime.date(*parts).isoformat() if parts else cell
    except ValueError:
        return cell


def _in_figures(cell: str, day_first: bool | None) -> tuple[int, int, int] | None:
    if not (found := _NUMERIC.fullmatch(cell)):
        return None
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return first, second, third
    if (shown := shows_day_first([cell])) is not None:
        day_first = shown
    if day_first is None and first != second:
        raise ValueError(f"`{cell}` may start with the day or with the month. Write YYYY-MM-DD.")
    return (_year(third), second, first) if day_first else (_year(third), first, second)


def _with_a_name(cell: str) -> tuple[int, int, int] | None:
    name, numbers = re.search(r"[a-z]{3,}", fold(cell)), re.findall(r"\d{1,4}", cell)
    if not name or len(numbers) != 2:
        return None
    names = (enumerate(fold(each).split("_"), 1) for each in MONTHS.values())
    months = {number for each in names for number, month in each if month.startswith(name[0])}
    return (_year(int(numbers[1])), months.pop(), int(numbers[0])) if len(months) == 1 else None


def _year(number: int) -> int:
    return number + 2000 if number < 100 else number
