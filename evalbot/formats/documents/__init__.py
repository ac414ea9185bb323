"""YAML and JSON files, as plain data that remembers its lines.

record = read_document(path).validate(Calibration)  # or BadInput, with every problem
"""

from pathlib import Path

from evalbot.formats.documents.document import Document, KeyPath
from evalbot.formats.documents.from_json import parse_json, parse_json_lines
from evalbot.formats.documents.from_yaml import parse_yaml
from evalbot.formats.text import display_path, read_text

__all__ = ["Document", "KeyPath", "parse_json", "parse_json_lines", "parse_yaml", "read_document"]

_PARSERS = {".json": parse_json, ".jsonl": parse_json_lines, ".ndjson": parse_json_lines}


def read_document(path: Path, encoding: str | None = None) -> Document:
    """JSON or JSON Lines if the file's name says so, else YAML."""
    parse = _PARSERS.get(path.suffix.lower(), parse_yaml)
    return parse(read_text(path, encoding), display_path(path))
