"""From evalbot.yml to a `Suite`, or to every problem at once."""

import os
from pathlib import Path

from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.documents import Document, read_document
from evalbot.suite.globs import find_files
from evalbot.suite.suite import Suite
from evalbot.suite.text import read_text
from evalbot.suite.variables import expand


def load_config(config: Path) -> Config:
    document = read_document(config)
    data = {
        key: value if key in ("target", "judge") else expand(value, os.environ)
        for key, value in (document.data or {}).items()
    }
    return Document(data, document.file, document.line).validate(Config)


def load_suite(config: Path, *, cases_required: bool = True, check_sources: bool = True) -> Suite:
    settings, folder = load_config(config), config.parent
    files, cases = find_files(folder, settings.cases), []
    for name in files:
        document = read_document(folder / name)
        for index in range(len(document.data)):
            document.data[index] |= {"file": name, "line": document.line((index,))}
            cases.append(document.part(index).validate(Case))
    knowledge = {name: read_text(folder / name) for name in find_files(folder, settings.knowledge)}
    return Suite(
        config=settings,
        cases=tuple(case for case in cases if not case.draft),
        drafts=tuple(case for case in cases if case.draft),
        knowledge=knowledge,
        files=(config.name, *files),
    )
