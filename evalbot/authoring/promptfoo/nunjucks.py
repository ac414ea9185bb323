"""Nunjucks, read as its parent Jinja in a sandbox. What the two might read apart is refused."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn

from jinja2 import StrictUndefined, Template, Undefined
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment

from evalbot.authoring.promptfoo.source import Unconvertible
from evalbot.messages import say
from evalbot.text import excerpt
from evalbot.values import Json

SLOT = re.compile(r"\{\{-?\s*([A-Za-z_][\w.]*)(?:\s*\|\s*(?:dump|safe|trim|lower|upper))*\s*-?\}\}")
_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


def names_in(value: Json) -> set[str]:
    """Every word within a tag, so at least every variable that is used."""
    tags = _TAG.findall(json.dumps(value, ensure_ascii=False))
    return {name for tag in tags for name in re.findall(r"(?<![\w.])[A-Za-z_]\w*", tag)}


def render(template: Json, variables: dict[str, Json]) -> Json:
    if isinstance(template, list):
        return [render(item, variables) for item in template]
    if not isinstance(template, str) or not (tag := _TAG.search(template)):
        return template
    try:
        return _compiled(template).render(variables)
    except _NoValue as error:
        paths = (path for path in SLOT.findall(template) if str(error) in path.split("."))
        raise Unconvertible(say("promptfoo.empty_slot", name=next(paths, error))) from None
    except Exception:  # an expression can raise anything
        code = _TAG.search(SLOT.sub("", template)) or tag
        raise Unconvertible(say("promptfoo.template", code=excerpt(code[0]))) from None


def only_slots(template: str, is_set: Callable[[str], bool]) -> str:
    """With conditions decided, and each variable left as a plain `{{name}}`."""
    return str(render(template, {name: _Slot(name, is_set(name)) for name in names_in(template)}))


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else "" if value is None else _dump(value)


class _NoValue(Exception):
    pass


class _Slot(StrictUndefined):
    """A variable whose value comes later. It can be written or tested, and nothing else."""

    def __init__(self, name: str, is_set: bool) -> None:
        super().__init__(name=name)
        self.path, self.is_set = name, is_set

    def __bool__(self) -> bool:  # type: ignore[override]
        return self.is_set


def _dump(value: Json) -> str:
    if isinstance(value, _Slot):
        return f"{{{{{value.path}}}}}"
    if isinstance(value, Undefined):
        raise _NoValue(value._undefined_name)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _changing(change: Callable[[str], str]) -> Callable[[Json], str]:
    return lambda value: change(str(value) if isinstance(value, _Slot) else as_text(value))


class _Sandbox(SandboxedEnvironment):
    """Data only: no attribute of Python's, no call and no arithmetic."""

    intercepted_binops = frozenset(SandboxedEnvironment.default_binop_table)

    def getitem(self, obj: Json, argument: Json) -> Json:
        if isinstance(obj, _Slot) and str(argument).isidentifier():
            return _Slot(f"{obj.path}.{argument}", obj.is_set)
        if not isinstance(obj, dict):
            return obj if type(obj) is Undefined else obj[argument]
        return obj.get(argument, Undefined(name=argument))

    def call(self, *_: Json, **__: Json) -> NoReturn:
        raise SecurityError

    getattr, call_binop = getitem, call  # type: ignore[assignment]


@lru_cache(maxsize=256)
def _compiled(template: str) -> Template:
    # No comments: `{#` is ordinary text in a message.
    jinja = _Sandbox(finalize=as_text, keep_trailing_newline=True, comment_start_string="\0")
    jinja.globals = {}
    jinja.filters = {
        "dump": _dump,
        "safe": lambda value: value,
        "trim": lambda value: as_text(value).strip(),
        "lower": _changing(str.lower),
        "upper": _changing(str.upper),
    }
    return jinja.from_string(template)
