"""YAML and JSON files, as plain data that remembers its lines.

record = read_document(path).validate(Calibration)  # or BadInput, with every problem
"""

from pathlib import Path

from evalbot.suite.documents.document import Document, Place
from evalbot.suite.documents.from_json import parse_json, parse_json_lines
from evalbot.suite.documents.from_yaml import parse_yaml
from evalbot.suite.text import read_text, shown

__all__ = ["Document", "Place", "parse_json", "parse_json_lines", "parse_yaml", "read_document"]

_PARSERS = {".json": parse_json, ".jsonl": parse_json_lines, ".ndjson": parse_json_lines}


def read_document(path: Path) -> Document:
    """JSON or JSON Lines if the file's name says so, else YAML."""
    return _PARSERS.get(path.suffix.lower(), parse_yaml)(read_text(path), shown(path))
