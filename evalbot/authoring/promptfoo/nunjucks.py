"""The part of Nunjucks that is plain substitution. The rest is code, and is not run."""

import json
import re
from collections.abc import Callable

from evalbot.authoring.promptfoo.losses import Unconvertible
from evalbot.values import Json

SLOT = re.compile(
    r"\{\{-?\s*([A-Za-z_][\w.]*)((?:\s*\|\s*(?:dump|safe|trim|lower|upper))*)\s*-?\}\}"
)
_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_PLAIN = r"((?:(?!\{%).)*)"
_CONDITION = re.compile(
    rf"\{{%-?\s*if\s+(\w+)\s*-?%\}}{_PLAIN}(?:\{{%-?\s*else\s*-?%\}}{_PLAIN})?\{{%-?\s*endif\s*-?%\}}",
    re.DOTALL,
)
_FILTERS: dict[str, Callable[[Json], Json]] = {
    "dump": lambda value: json.dumps(value, ensure_ascii=False, separators=(",", ":")),
    "safe": lambda value: value,
    "trim": lambda value: as_text(value).strip(),
    "lower": lambda value: as_text(value).lower(),
    "upper": lambda value: as_text(value).upper(),
}


def names_in(value: Json) -> set[str]:
    """Every word within a tag, so at least every variable that is used."""
    tags = _TAG.findall(json.dumps(value, ensure_ascii=False))
    return {name for tag in tags for name in re.findall(r"(?<![\w.])[A-Za-z_]\w*", tag)}


def render(template: Json, variables: dict[str, Json]) -> Json:
    if isinstance(template, list):
        return [render(item, variables) for item in template]
    if not isinstance(template, str):
        return template

    def filled(slot: re.Match[str]) -> str:
        value: Json = variables
        for step in slot[1].split("."):
            if not isinstance(value, dict) or step not in value:
                raise Unconvertible(f"`{{{{{slot[1]}}}}}` has no value.")
            value = value[step]
        for name in re.findall(r"\w+", slot[2]):
            value = _FILTERS[name](value)
        return as_text(value)

    return SLOT.sub(filled, only_slots(template, lambda name: bool(variables.get(name))))


def only_slots(template: str, is_set: Callable[[str], bool]) -> str:
    """With `{% if name %}` decided. Anything else but a slot is refused."""
    text = _CONDITION.sub(lambda found: found[2 if is_set(found[1]) else 3] or "", template)
    if code := _TAG.search(SLOT.sub("", text)):
        raise Unconvertible(f"The template `{' '.join(code[0].split())[:60]}` is code.")
    return text


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else "" if value is None else _FILTERS["dump"](value)
