"""XLSX. Imported only when there is one, as openpyxl is slow to load."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.number_formats import Formatted
from evalbot.formats.sheets import UNCOMPUTED, Cell, RawSheet, SheetRow, add_row
from evalbot.formats.text import tidy
from evalbot.messages import say

# openpyxl's copy of Excel's accounting format lacks the semicolons between its sections.
_MENDED = {BUILTIN_FORMATS[44]: '"$"#,##0.00;("$"#,##0.00)'}
_LONGEST_CELL = 32_767
_ROW = re.compile(r'(?s)<row\b[^>]*?\br="(\d+)"[^>]*?(?:/>|>.*?</row>)')
# openpyxl's streaming reader, the only one whose memory is bounded, tells neither of these.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_NO_RESULT = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>|</c>)'
)


def read_workbook(data: bytes, file: str) -> list[RawSheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unzipped = sum(member.file_size for member in archive.infolist())
        if unzipped > limits.UNZIPPED_MB * 2**20:
            cause = say("files.too_large_unzipped", most=limits.UNZIPPED_MB)
            raise BadInput(Problem(cause, say("files.split"), file))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions it lacks
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return list(_grids(book.worksheets, file))
    except BadInput:
        raise
    except Exception:  # a damaged workbook can raise nearly anything from within openpyxl
        cause = say("sheets.damaged")
        raise BadInput(Problem(cause, say("sheets.save_as"), file)) from None


def workbook_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            _put(cell, value)
            cell.alignment = wrapped
            widest = max(map(len, str(value or "").split("\n")))
            widths[column] = max(widths.get(column, 10), min(widest, 50))
    for column, width in widths.items():
        sheet.cell(1, column).font = Font(bold=True)
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width = width + 2
        dimension.number_format = "@"  # what people type below stays text too
    sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def workbook_with(data: bytes, name: str, row: int, column: int, text: str) -> bytes:
    return _rewritten(data, name, lambda xml: _sheet_with(xml, row, column, text))


def workbook_with_rows(data: bytes, name: str, rows: list[list[str]]) -> bytes:
    return _rewritten(data, name, lambda xml: _sheet_with_rows(xml, rows))


def _rewritten(data: bytes, name: str, change: Callable[[str], str]) -> bytes:
    """A sheet is changed in its XML: saving through openpyxl drops charts and cached results."""
    with warnings.catch_warnings(action="ignore"):
        sheet: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)[name]
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            if member.filename == sheet._worksheet_path:
                # The dimension is optional, and new cells would outgrow it.
                content = change(re.sub("<dimension [^>]*/>", "", content.decode())).encode()
            new.writestr(member, content)
    return out.getvalue()


def _sheet_with(xml: str, row: int, column: int, text: str) -> str:
    found = re.search(rf'(?s)(<row\b[^>]*\br="{row}"[^>]*>)(.*?)</row>', xml)
    if not found:
        raise ValueError("no such row")
    written = list(re.finditer(r'(?s)<c\b[^>]*?\br="(\w+)"[^>]*?(?:/>|>.*?</c>)', found[2]))
    cells = {coordinate_to_tuple(each[1])[1]: each[0] for each in written}
    if "<f" in cells.get(column, ""):
        raise ValueError("a formula")
    style = "".join(re.findall(r' s="\d+"', cells.get(column, "").partition(">")[0]))
    cells[column] = _text_cell(row, column, text, style)
    start = re.sub(' spans="[^"]*"', "", found[1]) + "".join(cells[n] for n in sorted(cells))
    return xml[: found.start()] + start + xml[found.start(2) + written[-1].end() :]


def _sheet_with_rows(xml: str, rows: list[list[str]]) -> str:
    """After the last value or formula, in the place of rows that are only formatted."""
    found = list(_ROW.finditer(xml))
    last = [row for row in found if re.search("<(v|f|is)[ >]", row[0])][-1]
    end = [row for row in found if int(row[1]) <= int(last[1]) + len(rows)][-1].end()
    written = ""
    for number, row in enumerate(rows, int(last[1]) + 1):
        cells = "".join(
            _text_cell(number, index, text) for index, text in enumerate(row, 1) if text
        )
        written += f'<row r="{number}">{cells}</row>'
    return xml[: last.end()] + written + xml[end:]


def _text_cell(row: int, column: int, text: str, style: str = "") -> str:
    if len(text) > _LONGEST_CELL:
        raise ValueError("too long a text")
    return (
        f'<c r="{get_column_letter(column)}{row}"{style} t="inlineStr">'
        f'<is><t xml:space="preserve">{escape(text)}</t></is></c>'
    )


def _put(cell: Any, value: object) -> None:
    if isinstance(value, int | float):
        cell.value = value
        return
    cell.number_format = "@"
    if value:
        if len(text := str(value)) > _LONGEST_CELL:
            cause = say("sheets.too_long_for_excel", cell=cell.coordinate, most=_LONGEST_CELL)
            raise BadInput(Problem(cause, say("sheets.too_long_for_excel_fix")))
        text = re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
        cell.value = ILLEGAL_CHARACTERS_RE.sub("\ufffd", text)
        cell.data_type = "s"  # or openpyxl would make a formula of `=…`


def _grids(sheets: Iterable[Any], file: str) -> Iterator[RawSheet]:
    seen = 0

    def count(cells: int) -> None:
        nonlocal seen
        seen += cells
        if seen > limits.CELLS:
            cause = say("sheets.too_many_cells", most=limits.CELLS)
            raise BadInput(Problem(cause, say("sheets.delete_unused"), file))

    for sheet in sheets:
        sheet.reset_dimensions()  # some programs declare them wrong
        rows: list[SheetRow] = []
        for number, stored in enumerate(sheet.iter_rows(), 1):
            count(len(stored) or 1)
            add_row(rows, SheetRow(number, [_cell(each) for each in stored], number), file)
        with sheet._get_source() as source:
            xml = source.read()
        for row, column, cell in _unstored(rows, xml):
            count(missing := max(column - len(row.cells), 1))
            row.cells.extend([""] * missing)
            row.cells[column - 1] = cell
        yield RawSheet(rows, sheet.title, hidden=sheet.sheet_state != "visible")


def _cell(stored: Any) -> Cell:
    value = stored.value
    if value is None:
        return ""
    if isinstance(value, str):
        return tidy(value.replace("_x000D_", "\r")).strip()
    if isinstance(value, bool):
        return str(value).lower()
    code = stored.number_format or "General"
    return Formatted(value, _MENDED.get(code, code))


def _unstored(rows: list[SheetRow], xml: bytes) -> Iterator[tuple[SheetRow, int, Cell]]:
    """A cell merged over several rows belongs to each; a formula with no result is not blank."""
    numbers = [row.number for row in rows]

    def between(top: int, bottom: int) -> list[SheetRow]:
        return rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]

    for start, end in _MERGED.findall(xml):
        top, column = coordinate_to_tuple(start.decode())
        for first in between(top, top):
            for row in between(top + 1, coordinate_to_tuple(end.decode())[0]):
                yield row, column, first.cells[column - 1] if column <= len(first.cells) else ""
    for reference in _NO_RESULT.findall(xml):
        number, column = coordinate_to_tuple(reference.decode())
        yield from ((row, column, UNCOMPUTED) for row in between(number, number))
