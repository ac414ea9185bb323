"""Reading evalbot.yml."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.documents import Document, read_document
from evalbot.formats.documents.explain import described, explain, nearest
from evalbot.formats.text import display_path
from evalbot.suite.config import Config
from evalbot.suite.problems import Problems
from evalbot.suite.validation import config_faults
from evalbot.values import Json
from evalbot.variables import expand

# These sections hold secrets, so they are expanded only when called, and never stored that way.
_EXPANDED_EARLY = {"target": ("type",), "judge": ("type", "model")}
_STAND_IN = {"target": {"type": "command", "run": "true"}}


@dataclass(frozen=True)
class ConfigFile:
    config: Config
    document: Document
    broken: frozenset[str]
    """Keys with a problem. `config` has stand-ins for them, so that the cases can still be read."""


def read_config(path: Path, findings: Problems) -> ConfigFile:
    document = _document(path)
    data, unset = {}, set()
    for key, value in document.data.items():
        try:
            if value is not None and key != "$schema":
                data[key] = _expanded(key, value)
        except CannotEvaluate as error:
            fix = "Set it, or give a default as in `${NAME:-value}`."
            findings.add(document.problem((key,), str(error), fix))
            unset.add(key)
    broken = set(unset)
    try:
        config = Config.model_validate(data)
    except ValidationError as error:
        findings.add(*(document.problem(*fault) for fault in explain(error, Config, data)))
        keys = {str(each["loc"][0]) for each in error.errors() if each["loc"]}
        broken |= keys | {nearest(key, Config.model_fields) or key for key in keys}
        config = Config.model_validate(_STAND_IN | {k: data[k] for k in data if k not in broken})
    if broken.isdisjoint(("criteria", "prices")):
        findings.add(*(document.problem(*fault) for fault in config_faults(config)))
    return ConfigFile(config, document, frozenset(broken))


def _document(path: Path) -> Document:
    if not path.exists():
        other = path.with_suffix({".yml": ".yaml"}.get(path.suffix, ".yml"))
        usual = "Run `evalbot init` to write one, or name yours with `--config`."
        fix = f"Did you mean `--config {display_path(other)}`?" if other.is_file() else usual
        raise BadInput(Problem("There is no such configuration file.", fix, display_path(path)))
    document = read_document(path)
    if not isinstance(document.data, dict):
        held = "nothing" if document.data is None else described(document.data)
        cause = f"The configuration holds {held}."
        raise BadInput(document.problem((), cause, "It needs keys such as `cases` and `target`."))
    return document


def _expanded(key: str, value: Json) -> Json:
    if key not in _EXPANDED_EARLY:
        return expand(value, os.environ)
    if isinstance(value, dict):
        for name in value.keys() & _EXPANDED_EARLY[key]:
            with suppress(CannotEvaluate):
                value = value | {name: expand(value[name], os.environ)}
    return value
