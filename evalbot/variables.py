"""`${VAR}` and `${VAR:-default}` in the configuration. `$${VAR}` stays as `${VAR}`."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from pydantic import BaseModel

from evalbot.errors import CannotEvaluate
from evalbot.jsondata import map_leaves
from evalbot.messages import say
from evalbot.values import Json

T = TypeVar("T")

VARIABLE = re.compile(r"\$(?P<escaped>\$)?\{(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^}]*))?\}")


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

    expanded = _map_text(value, lambda text: VARIABLE.sub(replacement, text))
    if missing and strict:
        names = ", ".join(f"`{name}`" for name in missing)
        raise CannotEvaluate(say("settings.unset", names=names, n=len(missing)))
    return cast(T, expanded)


def variables_in(value: object, *, required: bool = False) -> set[str]:
    """With `required`, only those that are nowhere given a default."""
    uses: list[re.Match[str]] = []

    def note(text: str) -> str:
        uses.extend(found for found in VARIABLE.finditer(text) if not found["escaped"])
        return text

    _map_text(value, note)
    optional = {use["name"] for use in uses if required and use["default"] is not None}
    return {use["name"] for use in uses} - optional


def _map_text(value: Json, change: Callable[[str], str]) -> Json:
    def changed(leaf: Json) -> Json:
        if isinstance(leaf, BaseModel):
            fields = ((name, old, map_leaves(old, changed)) for name, old in leaf)
            return leaf.model_copy(update={name: new for name, old, new in fields if new != old})
        return change(leaf) if isinstance(leaf, str) else leaf

    return map_leaves(value, changed)
