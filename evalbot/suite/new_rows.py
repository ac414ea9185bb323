"""Adding cases to a team's sheet. It changes only if it reads back as it was, plus the cases."""

import csv
import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import Document
from evalbot.formats.sheets import RawSheet, delimited_bytes, header_index, read_grids, with_cell
from evalbot.formats.text import display_path, encoding_of, read_bytes, tidy
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.case_files import sound_entries
from evalbot.suite.config import Config
from evalbot.suite.sheets.columns import column, columns
from evalbot.suite.sheets.rows import case_rows, header_score
from evalbot.suite.writing import plain
from evalbot.values import Json


def with_rows(path: Path, cases: Sequence[dict[str, Json]], config: Config) -> bytes:
    """The new content of the file: a row for each case, and the columns that they need."""
    wanted = [plain(Case.model_validate(case)) for case in cases]
    try:
        before = sound_entries(path, config)
        data = _with_rows(path, wanted, before, config)
        with tempfile.TemporaryDirectory(prefix="evalbot-") as scratch:
            (copy := Path(scratch, path.name)).write_bytes(data)
            after = [entry.data for entry in sound_entries(copy, config)]
        added = [plain(Case.model_validate(case)) for case in after[len(before) :]]
        if after[: len(before)] == [e.data for e in before] and _text(added) == _text(wanted):
            return data
    except UnicodeEncodeError:
        cause = say("sheets.narrow_encoding")
        raise BadInput(Problem(cause, say("files.save_as_utf8"), display_path(path))) from None
    except (BadInput, LookupError, ValueError, csv.Error):
        pass
    cause = say("sheets.cannot_add")
    raise BadInput(Problem(cause, file=display_path(path)))


def _text(cases: list[dict[str, Json]]) -> str:
    return tidy(json.dumps(cases, ensure_ascii=False, sort_keys=True))


def _with_rows(
    path: Path, cases: list[dict[str, Json]], before: list[Document], config: Config
) -> bytes:
    grids = (grid for grid in read_grids(path, header_score, config.encoding) if not grid.hidden)
    grid, at = [(g, at) for g in grids if (at := header_index(g, header_score)) is not None][-1]
    header, *below = grid.rows[at:]
    own = columns([name or "?" for name in header.texts()], config.criteria)
    places = [each.place for each in own]
    places += [()] * (max(len(row.cells) for row in grid.rows[at:]) - len(places))
    language = "fr" if any(each.is_french for each in own) else config.language
    names, *rows = case_rows(cases, language)
    cells: list[tuple[int, int, str]] = []
    records: list[dict[int, str]] = [{} for _ in rows]
    for name, texts in zip(names, zip(*rows, strict=True), strict=True):
        if not any(texts):
            continue
        if (place := column(name, config.criteria).place) not in places:
            if place == ("id",):  # or the draft's would be made of its question, names and all
                ids = {entry.line(()): entry.data["id"] for entry in before}
                cells += [(r.number, len(places), ids[r.number]) for r in below if r.number in ids]
            headers = (row for row in grid.rows[at:] if row.cells == header.cells)
            cells += [(row.number, len(places), name) for row in headers]
            places.append(place)
        for record, text in zip(records, texts, strict=True):
            record[places.index(place)] = text
    data = read_bytes(path)
    for number, index, text in sorted(cells, key=lambda cell: -cell[0]):
        data = with_cell(data, grid, number, index, text, config.encoding)
    table = [[record.get(index, "") for index in range(len(places))] for record in records]
    if grid.separator:
        return _delimited(data, grid, table, config)
    from evalbot.formats.workbook import workbook_with_rows

    return workbook_with_rows(data, grid.name, table)


def _delimited(data: bytes, grid: RawSheet, rows: list[list[str]], config: Config) -> bytes:
    encoding = encoding_of(data, "", config.encoding)
    text = data.decode(encoding)
    ending = next(iter(re.findall("\r\n|\n|\r", text)), "\n")
    lines = (delimited_bytes([row], grid.separator).decode("utf-8-sig")[:-2] for row in rows)
    text += "" if text.endswith(("\n", "\r")) else ending
    return (text + "".join(line + ending for line in lines)).encode(encoding)
