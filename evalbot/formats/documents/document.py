"""Data read from a file, the line of any part of it, and what is wrong with it in plain words."""

import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.text import excerpt
from evalbot.values import Json

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

FieldError = tuple[KeyPath, str, str]
"""Where, the cause and the fix."""

# By the first word of pydantic's error type.
_WANTED = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "date": "a date such as 2026-03-02",
    "datetime": "a date such as 2026-03-02",
    "dict": "a set of `key: value` pairs",
    "model": "a set of `key: value` pairs",
    "tuple": "a list",
    "list": "a list",
}
_BOUNDS = {"gt": "more than", "ge": "at least", "lt": "less than", "le": "at most"}


def explain(error: ValidationError, model: type[BaseModel], data: Json) -> list[FieldError]:
    details = error.errors(include_url=False)
    faults: dict[KeyPath, FieldError] = {}
    for detail in details:
        place = _written(detail["loc"], data)
        if detail["type"] == "missing":
            key = str(detail["loc"][-1])
            if not _misspelt(key, detail["loc"][:-1], details):
                faults[*place, key] = (place, *_missing(key, place, _keys(model, detail["loc"])))
        elif detail["type"] == "extra_forbidden":
            faults[place] = (place, *_unknown(place, _keys(model, detail["loc"])))
        elif detail["type"].startswith("union_tag"):
            faults[place] = _wrong_type(detail, place)
        elif detail.get("ctx", {}).get("expected") != "True":
            # That was the `true` of "true or a list": the other branch says more.
            cause, fix = _wrong_value(detail, _name(place))
            if detail["type"] == "model_type" and not fix:
                fix = f"Its keys are: {', '.join(_keys(model, (*detail['loc'], '')))}."
            faults.setdefault(place, (place, cause, fix))
    return list(faults.values())


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.65) -> str | None:
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:200].casefold(), folded, 1, cutoff)
    return folded[close[0]] if close else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice, or else all of them."""
    choices = list(choices)
    close = nearest(word, choices)
    return f"Did you mean `{close}`?" if close else f"Use one of: {', '.join(choices)}."


def described(value: Json) -> str:
    if isinstance(value, dict):
        return "`key: value` pairs"
    if isinstance(value, list | tuple):
        return "a list"
    return f"`{excerpt(str(value).lower() if isinstance(value, bool) else str(value))}`"


def _written(location: KeyPath, data: Json) -> KeyPath:
    """Without the steps that the file lacks: a union's branch, the index of a lone item."""
    place = []
    for step in location:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            place.append(step)
            data = data[step]
    return tuple(place)


def _name(place: KeyPath) -> str:
    keys = ".".join(step for step in place if isinstance(step, str))
    if not keys:
        return "This"
    return f"An item of `{keys}`" if isinstance(place[-1], int) else f"`{keys}`"


def _within(place: KeyPath) -> str:
    keys = ".".join(step for step in place if isinstance(step, str))
    return f" in `{keys}`" if keys else ""


def _misspelt(key: str, location: KeyPath, details: list[ErrorDetails]) -> bool:
    """One slip should make one message, and the unknown key's is the more useful."""
    unknown = (each["loc"] for each in details if each["type"] == "extra_forbidden")
    return bool(nearest(key, (str(each[-1]) for each in unknown if each[:-1] == location)))


def _missing(key: str, place: KeyPath, keys: dict[str, object]) -> tuple[str, str]:
    inner = [name for model in _models(keys.get(key)) for name in model.model_fields]
    fix = "Add it, with its `type`." if "type" in inner else "Add it."
    return f"The key `{key}` is missing{_within(place)}.", fix


def _unknown(place: KeyPath, keys: dict[str, object]) -> tuple[str, str]:
    key = str(place[-1])
    cause = f"Unknown key {described(key)}{_within(place[:-1])}."
    if not nearest(key, keys):
        for parent, annotation in keys.items():
            if home := _home_of(key, annotation, parent):
                return cause, f"It belongs under `{home}`."
    return cause, suggestion(key, keys)


def _home_of(key: str, annotation: object, path: str) -> str | None:
    """Where a key that is only badly indented should be."""
    fields = _fields(_models(annotation))
    if key in fields:
        return path
    deeper = () if "." in path else fields.items()
    homes = (_home_of(key, each, f"{path}.{name}") for name, each in deeper)
    return next(filter(None, homes), None)


def _wrong_type(detail: ErrorDetails, place: KeyPath) -> FieldError:
    context = detail.get("ctx", {})
    key = context["discriminator"].strip("'")
    if context.get("tag", "None") == "None":
        return place, f"The key `{key}` is missing{_within(place)}.", "Add it."
    choices = context["expected_tags"].replace("'", "").split(", ")
    cause = f"{_name((*place, key))} cannot be {described(context['tag'])}."
    return (*place, key), cause, suggestion(context["tag"], choices)


def _wrong_value(detail: ErrorDetails, name: str) -> tuple[str, str]:
    sort, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    if value is None or (sort in ("string_too_short", "too_short") and not str(value).strip("[] ")):
        return f"{name} is empty.", "Give it a value, or remove it."
    if sort == "literal_error":
        choices = context["expected"].replace("'", "").replace(" or ", ", ").split(", ")
        return f"{name} cannot be {described(value)}.", suggestion(str(value), choices)
    if sort in ("value_error", "assertion_error"):
        said = str(context["error"]).rstrip(".")
        return f"{name} is wrong. {said[:1].upper()}{said[1:]}.", ""
    if sort == "string_pattern_mismatch":
        return f"{name} cannot be {described(value)}.", f"It must match `{context['pattern']}`."
    for bound, words in _BOUNDS.items():
        if bound in context:
            return f"{name} must be {words} {context[bound]:g}, not {described(value)}.", ""
    if sort == "string_type" and isinstance(value, dict):
        return f"{name} must be text.", "If it holds a colon or braces, put it in quotes."
    if wanted := _WANTED.get(sort.split("_")[0]):
        return f"{name} must be {wanted}, not {described(value)}.", ""
    return f"{name}: {detail['msg']}.", ""


def _keys(model: type[BaseModel], location: KeyPath) -> dict[str, object]:
    """The keys, with their types, that are valid beside the last step of `location`."""
    models = [model]
    for step in location[:-1]:
        fields = _fields(models)
        tagged = [each for each in models if step in typing.get_args(_fields([each]).get("type"))]
        if tagged:
            models = tagged
        elif step in fields:
            models = list(_models(fields[str(step)]))
        elif isinstance(step, str):
            extras = (each.__annotations__.get("__pydantic_extra__") for each in models)
            models = [found for extra in extras for found in _models(extra)] or models
    return _fields(models)


def _fields(models: Iterable[type[BaseModel]]) -> dict[str, object]:
    return {
        field.alias or name: field.annotation
        for model in models
        for name, field in model.model_fields.items()
        if not any(isinstance(each, SkipJsonSchema) for each in field.metadata)  # type: ignore[misc]
    }


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    if arguments := typing.get_args(annotation):
        for argument in arguments:
            yield from _models(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation


TOO_DEEP = f"This is nested deeper than the limit of {limits.NESTING} levels."

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Document:
    data: Json
    file: str
    """As a person would type it."""
    line: Callable[[KeyPath], int | None] = lambda _: None
    """Of a place, or of the nearest thing around it that the file has."""
    within: Callable[[KeyPath], str] = lambda _: ""
    """What a line does not tell, such as a sheet and a column."""
    decimals: Mapping[int, int] = field(default_factory=dict)
    """By `id`, the line of each text that was typed as a number, such as 49.90."""

    def part(self, *place: str | int) -> "Document":
        data = self.data
        for step in place:
            data = data[step]
        return Document(
            data, self.file, lambda rest: self.line((*place, *rest)), decimals=self.decimals
        )

    def problem(self, place: KeyPath, cause: str, fix: str = "") -> Problem:
        return Problem(self.within(place) + cause, fix, self.file, self.line(place))

    def as_list(self) -> "Document":
        """With its data as the only item."""
        return replace(self, data=[self.data], line=lambda place: self.line(place[1:]))

    def validate(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            faults = explain(error, model, self.data)
            raise BadInput(*(self.problem(*fault) for fault in faults)) from None
