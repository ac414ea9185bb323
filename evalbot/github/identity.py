"""Which suite a job is about, and in which language it speaks, even if its file is broken."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from evalbot.errors import EvalbotError
from evalbot.messages import Language
from evalbot.suite.load import load_config
from evalbot.suite.text import read_text
from evalbot.suite.variables import expand


@dataclass(frozen=True)
class Identity:
    suite: str | None
    """Keeps its comment and its artifacts apart from those of the repository's other suites."""
    language: Language


def identify(config: Path, path_in_repository: str) -> Identity:
    name: str | None
    try:
        settings = load_config(config)
        name, language = settings.name, str(settings.language)
    except (EvalbotError, OSError):
        name, language = _peek(config, "name"), _peek(config, "language")
    if not name and path_in_repository != "evalbot.yml":
        name = path_in_repository.rpartition(".")[0]
    suite = re.sub(r"[^\w .-]", ".", name)[-60:] if name else None
    return Identity(suite, "fr" if language == "fr" else "en")


def _peek(config: Path, key: str) -> str:
    try:
        found = re.search(rf"(?m)^{key}: *([^#\r\n]*)", read_text(config))
        return expand(found[1].strip(" \t'\""), os.environ) if found else ""
    except (EvalbotError, OSError):
        return ""
