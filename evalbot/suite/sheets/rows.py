"""Sheets of cases, one row for each. The rows that are written read back the same."""

import datetime
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import Document, KeyPath
from evalbot.formats.documents.appending import appended
from evalbot.formats.documents.document import described, too_deep
from evalbot.formats.documents.from_yaml import PADDED_DECIMAL
from evalbot.formats.number_formats import Formatted
from evalbot.formats.sheets import (
    Cell,
    RawSheet,
    SheetRow,
    flag,
    fold,
    header_index,
    read_grids,
    with_cell,
)
from evalbot.formats.text import display_path, read_bytes
from evalbot.jsondata import leaves
from evalbot.messages import Language, Translator, say
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.problems import Problems
from evalbot.suite.sheets import cells
from evalbot.suite.sheets.cells import read_date, shows_day_first
from evalbot.suite.sheets.columns import (
    GROUNDED,
    MESSAGE,
    NAMES,
    PLACES,
    RESPONSES,
    VERDICTS,
    Column,
    close_to,
    column,
    columns,
    header_for,
    reader,
)
from evalbot.suite.sheets.wording import RowWording, terms_of
from evalbot.suite.validation import Validator
from evalbot.suite.writing import id_from
from evalbot.values import Json

_DATE: KeyPath = ("reviewed", "date")
_CALLS: KeyPath = ("expect", "action", "calls")
_SAYS_NOTE = re.compile(r"(notes?|comments?|commentaires?|remarques?)(_|$)")

# These are written even when empty, to show what there is to fill in.
_USUAL = ("id", "input", "contains", "not_contains", "sources", "action", "refusal", "escalation")


def read_sheets(
    path: Path, problems: Problems, config: Config | None, validator: Validator | None = None
) -> Iterator[Document]:
    """With no configuration, the sheet is being imported, and may lack checks."""
    file, taken = display_path(path), set[str]()
    encoding = config.encoding if config else None
    grids = [grid for grid in read_grids(path, header_score, encoding) if grid.rows]
    headers = [header_index(grid, header_score) for grid in grids]
    if grids and all(index is None for index in headers):
        problems.add(
            Problem(
                say("sheets.no_input"), say("sheets.no_input_fix"), file, grids[0].rows[0].number
            )
        )
        return
    for grid, index in zip(grids, headers, strict=True):
        if index is None:
            if any(len(_known(row.texts())) > 1 for row in grid.rows[:10]):
                cause = say("sheets.left_out", name=grid.name)
                problems.warn(Problem(cause, say("sheets.no_input_fix"), file), "left_out")
        elif grid.hidden:
            cause = say("sheets.hidden", name=grid.name)
            problems.warn(Problem(cause, file=file), "left_out")
        else:
            yield from _Table(file, grid, index, problems, config, validator).entries(taken)


def with_item(path: Path, config: Config, case: str, place: KeyPath, item: Json) -> bytes:
    """The file with one more item in a list of that case, in a new column if need be."""
    taken = set[str]()
    for grid in read_grids(path, header_score, config.encoding):
        if grid.hidden or (header := header_index(grid, header_score)) is None:
            continue
        table = _Table(display_path(path), grid, header, Problems(), config)
        for entry in table.entries(taken):
            if str(entry.data.get("id")) == case:
                data = read_bytes(path)
                for row, index, text in table.cells_to_add(entry, place, item):
                    data = with_cell(data, grid, row, index, text, config.encoding)
                return data
    raise LookupError(case)


def _known(headers: list[str]) -> set[KeyPath]:
    columns = (column(header) for header in headers if 0 < len(header) < 200)
    return {each.place for each in columns if not each.is_note}


def header_score(headers: list[str]) -> int:
    places = _known(headers)
    return len(places) if any(place[0] == "input" for place in places) else 0


class _Table:
    def __init__(
        self,
        file: str,
        grid: RawSheet,
        header: int,
        problems: Problems,
        config: Config | None,
        validator: Validator | None = None,
    ) -> None:
        self.validator = validator or Validator(None, None)
        self.unread: dict[str, list[tuple[SheetRow, str]]] = {}
        self.file, self.grid, self.problems, self.config = file, grid, problems, config
        self.header, *below = grid.rows[header:]
        # Joined exports repeat the header.
        self.rows = [row for row in below if row.cells != self.header.cells]
        names = self.header.texts()
        names += [""] * (max((len(row.cells) for row in self.rows), default=0) - len(names))
        names = [name or f"column {n}" for n, name in enumerate(names, 1)]
        self.columns = columns(names, config.criteria if config else ())
        if config is None:
            self._keep_passages_as_notes()
        french = any(each.is_french for each in self.columns)
        self.language: Language = "fr" if french else config.language if config else "en"
        self.terms = terms_of(self.columns, self.language)
        date = partial(read_date, day_first=self._day_first())
        calls = partial(cells.calls, language=self.language)
        own: dict[KeyPath, cells.Reader] = {_DATE: date, _CALLS: calls}
        self.readers = [own.get(each.place) or reader(each.place) for each in self.columns]

    def entries(self, taken: set[str]) -> Iterator[Document]:
        if not self._sound_header():
            return
        self._warn_of_notes()
        self._warn_of_line_breaks()
        has_ids = any(each.place == ("id",) for each in self.columns)
        for row in self.rows:
            if (case := self._case(row)) is not None:
                if not has_ids:
                    case = {"id": id_from(first_message(case), taken)} | case
                    taken.add(case["id"])
                yield self._entry(case, row)
        self._warn_of_unread_cells()

    def cells_to_add(
        self, entry: Document, place: KeyPath, item: Json
    ) -> list[tuple[int, int, str]]:
        """Each with its row and column. The header comes last, as it may move the lines below."""
        places = [each.place for each in self.columns]
        # A cell that stayed a note is not written over.
        notes = entry.data.get("notes") or ()
        free = (n for n, c in enumerate(self.columns) if not (c.lenient and c.header in notes))
        holders = (n for n in free if places[n] == place[: len(places[n])])
        index = next(holders, len(places))
        own, value = [*places, place][index], appended(entry.data, place, item)
        for step in own:
            value = value[step]
        cell = (entry.line(()) or 0, index, _cell(own, value, self.language))
        header = (self.header.number, index, header_for(own, self.language))
        return [cell] if index < len(places) else [cell, header]

    def _entry(self, case: dict[str, Json], row: SheetRow) -> Document:
        decimals = {
            id(text): row.number
            for _, text in leaves([case.get("context"), case.get("state")])
            if isinstance(text, str)
            and PADDED_DECIMAL.fullmatch(text)
            and not re.search(f"[\"']{text}[\"']", " ".join(row.texts()))
        }
        wording = self._wording(row)
        return Document(case, self.file, lambda _: row.number, wording.within, decimals, wording)

    def _keep_passages_as_notes(self) -> None:
        """In a set that is imported, `context` often holds the passages that give the answer."""
        for index, each in enumerate(self.columns):
            if each.place == ("context",):
                texts = (str(cell) for row in self.rows for cell in row.cells[index : index + 1])
                if not all(cells.is_pairs(text) for text in texts if text):
                    self.columns[index] = Column(each.header, ("notes", each.header))

    def _sound_header(self) -> bool:
        first: dict[KeyPath, Column] = {}
        sound = True
        for each in self.columns:
            if (
                not (each.is_note or each.lenient)
                and first.setdefault(each.place, each) is not each
            ):
                cause = say(
                    "sheets.same_columns", first=first[each.place].header, second=each.header
                )
                self.problems.add(
                    self._problem(self.header, (), cause, say("sheets.same_columns_fix"))
                )
                sound = False
        places = (each.place for each in self.columns if not each.is_note)
        may_check = (p == ("input",) or p[0] == "draft" or "expect" in p for p in places)
        if self.config and self.rows and not any(may_check):
            contains, refusal = (
                header_for(PLACES[n], self.language) for n in ("contains", "refusal")
            )
            cause = say("sheets.no_check", contains=contains, refusal=refusal)
            fix = say("sheets.no_check_fix", file=self.file)
            self.problems.add(self._problem(self.header, (), cause, fix))
            return False
        return sound

    def _warn_of_notes(self) -> None:
        """Not of a column that is empty, or whose header says that it is a note."""
        filled = {index for row in self.rows for index, cell in enumerate(row.cells) if cell}
        others = []
        for index, each in enumerate(self.columns):
            if not each.is_note or _SAYS_NOTE.match(fold(each.header)):
                continue
            if self.config is None and fold(each.header) in RESPONSES:
                continue  # the importer knows whether it serves
            if close := close_to(each.header):
                cause = say("sheets.note", header=each.header)
                self.problems.warn(
                    self._problem(self.header, (), cause, say("common.did_you_mean", name=close))
                )
            elif index in filled:
                named = any(self.header.cells[index : index + 1])
                others.append(
                    described(each.header) if named else say("sheets.unnamed", n=index + 1)
                )
        if others:
            names = ", ".join(others)
            cause = say("sheets.notes", names=names)
            fix = say("sheets.notes_fix")
            self.problems.warn(self._problem(self.header, (), cause, fix))

    def _warn_of_unread_cells(self) -> None:
        for header, ((row, why), *later) in self.unread.items():
            key = "sheets.stay_notes" if later else "sheets.stays_note"
            cause = say(key, header=header, n=len(later), why=why)
            self.problems.warn(self._problem(row, (), cause))

    def _warn_of_line_breaks(self) -> None:
        for index, each in enumerate(self.columns):
            if each.place == MESSAGE and "message" not in fold(each.header):
                filled = (row for row in self.rows if index < len(row.cells))
                broken = (row for row in filled if "\n" in str(row.cells[index]))
                if row := next(broken, None):
                    cause = say("sheets.several_lines")
                    fix = say("sheets.several_lines_fix", turns=self.terms["input"])
                    self.problems.warn(self._problem(row, MESSAGE, cause, fix))

    def _case(self, row: SheetRow) -> dict[str, Json] | None:
        if self.grid.separator and any(row.cells[len(self.header.cells) :]):
            cause = say("sheets.extra_cells")
            fix = say("sheets.extra_cells_fix", separator=repr(self.grid.separator))
            self.problems.add(self._problem(row, (), cause, fix))
            return None
        filled = [index for index, cell in enumerate(row.cells) if cell]
        lenient = [index for index in filled if self.columns[index].lenient]
        if len(filled) == 1 and (
            lenient or self.columns[filled[0]].place[0] not in ("input", "expect")
        ):
            cause = say("sheets.lone_cell", value=described(row.texts()[filled[0]]))
            self.problems.warn(self._problem(row, (), cause), "left_out")
            return None
        case: dict[str, Json] = {}
        sound = True
        for index in (index for index in filled if index not in lenient):
            place = self.columns[index].place
            try:
                if (value := self._value(row.cells[index], index)) is not None:
                    put(case, place, value)
            except ValueError as error:
                self.problems.add(self._problem(row, place, str(error)))
                sound = False
        if sound and "input" not in case:
            fix = say("sheets.no_message_fix", empty=self.terms["empty"])
            self.problems.add(self._problem(row, MESSAGE, say("sheets.no_message"), fix))
            return None
        if not sound:
            return None
        unread: list[tuple[Column, str]] = []
        # `critical` comes last, as it names the criteria that the others bring.
        for index in sorted(lenient, key=lambda n: self.columns[n].place == ("critical",)):
            try:
                case = self._with_lenient_cell(case, row, index)
            except ValueError as error:
                case.setdefault("notes", {})[self.columns[index].header] = row.texts()[index]
                unread.append((self.columns[index], str(error)))
        for each, why in unread:
            match each.place, case:
                case ("answers",), {"expect": {"action": {"confirm_first": True}}}:
                    # With no answers, the conversation would stop before the write that it watches.
                    self.problems.add(self._problem(row, each.place, why))
                    return None
            self.unread.setdefault(each.header, []).append((row, why))
        return finished(case)

    def _with_lenient_cell(
        self, case: dict[str, Json], row: SheetRow, index: int
    ) -> dict[str, Json]:
        """Raises `ValueError` if the cell cannot be read, or gives the case a new fault."""
        cell, wording = row.cells[index], self._wording(row)
        place, value = self.columns[index].place, self._value(cell, index)
        if self.readers[index] in (cells.facts, cells.phrases) and str(cell).isalpha():
            if flag(str(cell)):
                raise ValueError(say("sheets.which_words", value=described(str(cell))))
            value = None if flag(str(cell)) is False else value
        if value is None or (value is False and place == GROUNDED):
            return case
        put(fuller := deepcopy(case), place, value, join=True)
        if faults := self._faults(fuller, wording):
            known = self._faults(case, wording)
            if new := [fault for fault in faults if fault not in known]:
                raise ValueError(new[0])
        return fuller

    def _faults(self, tree: dict[str, Json], wording: RowWording) -> list[str]:
        try:
            data = {"id": "?"} | finished(tree)
            faults = [*self.validator.written_faults(data, wording)]
            entry = Document(data, "", wording=wording)
            faults = faults or [*self.validator.faults(entry.validate(Case), wording)]
        except BadInput as error:
            return [f"{each.cause} {each.fix}".strip() for each in error.problems]
        return [f"{cause} {fix}".strip() for _, cause, fix in faults]

    def _value(self, cell: Cell, index: int) -> Json:
        read, each = self.readers[index], self.columns[index]
        if isinstance(cell, Formatted):
            if each.place == _DATE and isinstance(cell.value, datetime.date):
                return cell.value.isoformat()[:10]
            if read in (cells.value, cells.yes_or_no) and cell.code == "General":
                return read(cell.shown("en"))
            cell = cell.shown(self.language)
        return cell if each.is_note else cells.read(read, cell)

    def _day_first(self) -> bool | None:
        """As the column's other dates show; else as French and semicolons imply."""
        indexes = [index for index, each in enumerate(self.columns) if each.place == _DATE]
        dates = (str(row.cells[n]) for n in indexes for row in self.rows if n < len(row.cells))
        if (day_first := shows_day_first(dates)) is not None:
            return day_first
        return True if self.language == "fr" or self.grid.separator == ";" else None

    def _wording(self, row: SheetRow) -> RowWording:
        return RowWording(self.grid.name, row, self.columns, self.language, self.terms)

    def _problem(self, row: SheetRow, place: KeyPath, cause: str, fix: str = "") -> Problem:
        return self._entry({}, row).problem(place, cause, fix)


def first_message(case: dict[str, Json]) -> str:
    turn = case["input"][0] if isinstance(case["input"], list) and case["input"] else case["input"]
    return str(turn.get("user", "") if isinstance(turn, dict) else turn)


def put(tree: Json, place: KeyPath, value: Json, *, join: bool = False) -> None:
    """With `join`, a list adds to the one that is there."""
    if len(place) > limits.NESTING:
        raise ValueError(too_deep())
    for step in place[:-1]:
        if tree.get(step) is True:  # a criterion that says yes, and has more checks
            tree[step] = {}
        if not isinstance(tree := tree.setdefault(step, {}), dict):
            raise ValueError(say("sheets.said_twice"))
    there = tree.setdefault(place[-1], value)
    if there is value or (value is True and isinstance(there, dict)):
        return
    if join and isinstance(there, list) and isinstance(value, list):
        there += [item for item in value if item not in there]
        return
    if not isinstance(value, dict) or not isinstance(there, dict):
        raise ValueError(say("sheets.said_twice"))
    for key, item in value.items():
        put(there, (key,), item)


def finished(tree: dict[str, Json]) -> dict[str, Json]:
    case: dict[str, Json] = _with_lists(tree)
    turns = [t["user"] if isinstance(t, dict) and [*t] == ["user"] else t for t in case["input"]]
    case["input"] = turns[0] if len(turns) == 1 else turns
    for key, verdict in VERDICTS.items():
        if key in case:
            there = case.get("examples", [])
            example = {"reply": case.pop(key), "verdict": verdict}
            case["examples"] = [*(there if isinstance(there, list) else [there]), example]
    if case.get("critical") is True:
        expects = [each.get("expect") for each in (case, *turns) if isinstance(each, dict)]
        case["critical"] = [*{name: None for e in expects if isinstance(e, dict) for name in e}]
    return case


def _with_lists(tree: Json) -> Json:
    """Numbered columns make a list, whether they count from 0 or from 1."""
    if not isinstance(tree, dict):
        return tree
    if tree and all(isinstance(key, int) for key in tree):
        return [_with_lists(tree[key]) for key in sorted(tree)]
    return {str(key): _with_lists(item) for key, item in tree.items()}


def case_rows(cases: Sequence[dict[str, Json]], language: Language) -> list[list[str]]:
    """From cases in their `plain` form."""
    records = [
        {place: _cell(place, value, language) for place, value in _leaves(case)} for case in cases
    ]
    used = dict.fromkeys(column(name).place for name in (*_USUAL, "critical", "why"))
    used |= {place: None for record in records for place in record}
    order = {place: index for index, place in enumerate(NAMES)}
    places = sorted(used, key=lambda place: _rank(place, order))
    header = [header_for(place, language) for place in places]
    if any("\n" in record.get(MESSAGE, "") for record in records):
        header[places.index(MESSAGE)] = "message"
    return [header, *([record.get(place, "") for place in places] for record in records)]


def _rank(place: KeyPath, order: dict[KeyPath, int]) -> float:
    """A dotted column comes after the named ones of its criterion."""
    kin = [index for other, index in order.items() if other[:2] == place[:2]]
    return order.get(place, max(kin, default=len(order)) + 0.5)


def _leaves(case: dict[str, Json]) -> Iterator[tuple[KeyPath, Json]]:
    for key, value in case.items():
        if key == "input":
            yield _input(value)
        elif key in ("reviewed", "notes"):
            yield from (((key, name), item) for name, item in value.items())
        elif key == "expect":
            for name, checks in value.items():
                yield from _criterion(name, checks)
        else:
            yield (key,), value


def _input(value: Json) -> tuple[KeyPath, Json]:
    with suppress(ValueError):
        if isinstance(value, str) and cells.read(cells.message, text := value.strip()) == text:
            return MESSAGE, text
    return ("input",), value if isinstance(value, list) else [value]


def _criterion(name: str, checks: Json) -> Iterator[tuple[KeyPath, Json]]:
    if name in ("refusal", "escalation"):
        checks = {"expected": True} | (checks if isinstance(checks, dict) else {"expected": checks})
    if isinstance(checks, dict):
        yield from ((("expect", name, key), value) for key, value in checks.items())
    else:
        yield ("expect", name), checks


def _cell(place: KeyPath, value: Json, language: Language) -> str:
    """The readable form where it reads back the same, else JSON."""
    words = cells.WORDS[language]
    if isinstance(value, bool):
        return words["yes" if value else "no"]
    if value == [] or (place == MESSAGE and not value):
        return words["empty" if place == MESSAGE else "none"]
    if not isinstance(value, list):
        return _json(value) if isinstance(value, dict) else str(value)
    read = reader(place)
    if read is cells.answers:
        readable = "\n".join(cells.answer_line(item, language == "fr") for item in value)
    elif read is cells.critical:
        readable = "\n".join(Translator(language).name("criterion", item) for item in value)
    else:
        readable = "\n".join(_item(item, read) for item in value)
    with suppress(ValueError):
        is_yes_or_no = readable.isalpha() and flag(readable) is not None
        if not is_yes_or_no and cells.read(read, readable) == value:
            return readable
    return _json(value)


def _item(item: Json, read: cells.Reader) -> str:
    if isinstance(item, dict):
        is_call = read is cells.calls and item.keys() == {"tool", "args"}
        return f"{_item(item['tool'], read)} {_json(item['args'])}" if is_call else _json(item)
    if isinstance(item, list):
        return " | ".join(_item(each, read) for each in item)
    return str(item if read in (cells.lines, cells.items) else item.replace("|", "\\|"))


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
