"""`${VAR}` and `${VAR:-default}` in the configuration. `$${VAR}` stays as `${VAR}`."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from pydantic import BaseModel

from evalbot.errors import CannotEvaluate
from evalbot.values import Json

T = TypeVar("T")

_VARIABLE = re.compile(r"\$(?P<escaped>\$)?\{(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^}]*))?\}")


def expand(value: T, environ: Mapping[str, str], *, strict: bool = True) -> T:
    """Empty counts as unset, as that is how a workflow hands over a secret that it lacks."""
    missing: dict[str, None] = {}

    def replacement(found: re.Match[str]) -> str:
        if found["escaped"]:
            return found[0][1:]
        text = environ.get(found["name"]) or found["default"]
        if text is None:
            missing[found["name"]] = None
        return text or ""

    expanded = _map_text(value, lambda text: _VARIABLE.sub(replacement, text))
    if missing and strict:
        names = ", ".join(f"`{name}`" for name in missing)
        subject = f"variables {names} are" if len(missing) > 1 else f"variable {names} is"
        raise CannotEvaluate(f"The environment {subject} not set.")
    return cast(T, expanded)


def variables_in(value: object) -> set[str]:
    names: set[str] = set()

    def note(text: str) -> str:
        names.update(found["name"] for found in _VARIABLE.finditer(text) if not found["escaped"])
        return text

    _map_text(value, note)
    return names


def _map_text(value: Json, change: Callable[[str], str]) -> Json:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {key: _map_text(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_map_text(item, change) for item in value)
    if isinstance(value, BaseModel):
        fields = {name: _map_text(old, change) for name, old in value}
        changed = {name: new for name, new in fields.items() if new != getattr(value, name)}
        return value.model_copy(update=changed)
    return value
