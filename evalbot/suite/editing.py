"""Adding to a team's own files. A file changes only if it reads back as it was, plus the item."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml

from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import KeyPath, read_document
from evalbot.formats.documents.appending import append, appended, mappings
from evalbot.formats.text import display_path, encoding_of, read_bytes
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.suite.case_files import SHEETS, is_compact, sound_entries
from evalbot.suite.config import Config
from evalbot.suite.suite import Suite
from evalbot.suite.writing import to_yaml
from evalbot.values import Json


@dataclass(frozen=True)
class Addition:
    """One more item in a list."""

    case: str | None
    """`None` is the configuration."""
    place: KeyPath
    item: Json


def with_addition(suite: Suite, addition: Addition) -> Suite:
    if addition.case is None:
        key = str(addition.place[0])
        value = appended(getattr(suite.config, key), addition.place[1:], addition.item)
        checked = Config.model_validate({"target": suite.config.target, key: value})
        config = suite.config.model_copy(update={key: getattr(checked, key)})
        return suite.model_copy(update={"config": config})
    cases = (_added(case, addition) if case.id == addition.case else case for case in suite.cases)
    return suite.model_copy(update={"cases": tuple(cases)})


def _added(case: Case, addition: Addition) -> Case:
    data = case.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return Case.model_validate(appended(data, addition.place, addition.item))


def edited(path: Path, addition: Addition, config: Config) -> bytes:
    """The new content of the file that holds the case, or of the configuration."""
    try:
        data = _edited(path, addition, config)
        with tempfile.TemporaryDirectory(prefix="evalbot-") as scratch:
            (copy := Path(scratch, path.name)).write_bytes(data)
            after = _content(copy, addition, config)
        wanted = _content(path, addition, config)
        if addition.case is None:
            wanted = appended(wanted, addition.place, addition.item)
        else:
            wanted = [_added(e, addition) if isinstance(e, Case) else e for e in wanted]
        if after == wanted:
            return data
    except (BadInput, LookupError, ValueError, yaml.YAMLError):
        pass
    cause = say("files.cannot_add")
    where = ".".join(
        map(str, filter(lambda step: step is not None, (addition.case, *addition.place)))
    )
    raise BadInput(Problem(cause, say("files.cannot_add_fix", place=where), display_path(path)))


def _content(path: Path, addition: Addition, config: Config) -> Json:
    if addition.case is None:
        return read_document(path).data
    entries = [entry.data for entry in sound_entries(path, config)]
    return [
        Case.model_validate({key: value for key, value in each.items() if value is not None})
        if str(each.get("id")).strip() == addition.case
        else each
        for each in entries
    ]


def _edited(path: Path, addition: Addition, config: Config) -> bytes:
    suffix = path.suffix.lower()
    if addition.case is not None and suffix in (*SHEETS, ".txt"):
        from evalbot.suite.sheets.rows import with_item

        return with_item(path, config, addition.case, addition.place, addition.item)
    data = read_bytes(path)
    encoding = encoding_of(data, display_path(path), config.encoding)
    text = data.decode(encoding)
    parts = text.split("\n") if suffix in (".jsonl", ".ndjson") else [text]
    for index, part in enumerate(parts):
        for span in mappings(part):
            name = span.keys["id"].text if "id" in span.keys else None
            if addition.case in (None, name and name.strip()):
                place = addition.place
                if is_compact(span.keys) and place[0] == "expect":
                    place = ("attendu", "doit_contenir", *place[3:])
                parts[index] = append(part, span, place, addition.item, to_yaml)
                return "\n".join(parts).encode(encoding)
    raise LookupError(addition.case)
