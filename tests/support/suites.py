"""Suites written to a temporary folder and loaded in this process."""

import io

import pytest

from evalbot.errors import BadInput
from evalbot.suite.load import load_suite
from evalbot.suite.writing import plain
from tests.support.project import Project

CONFIG = "target: {type: recorded, path: replies.jsonl}\n"
CASE = "- {id: a, input: Hello, expect: {refusal: false}}\n"


def load(files, config="", **options):
    """In the current folder. `config` is added to a minimal configuration."""
    project = Project(".", {"evalbot.yml": CONFIG + config, **files})
    return load_suite(project.folder / "evalbot.yml", **options)


def problems(files, config="", **options):
    with pytest.raises(BadInput) as caught:
        load(files, config, **options)
    return [str(problem) for problem in caught.value.problems]


def cases(name, content, config=""):
    return [plain(case) for case in load({f"cases/{name}": content}, config).cases]


def workbook(*sheets, change=None):
    """Each sheet is a list of rows. A cell is a value, or a value and its number format."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells, 1):
                value, code = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(row, column, value)
                written.number_format = code or written.number_format
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
