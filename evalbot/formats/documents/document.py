"""Data read from a file, the line of any part of it, and what is wrong with it in plain words."""

import re
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.messages import say
from evalbot.text import excerpt
from evalbot.values import Json

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

FieldError = tuple[KeyPath, str, str]
"""Where, the cause and the fix."""

# By the first word of pydantic's error type.
_WANTED = {
    "string": "values.must_be_text",
    "int": "values.must_be_whole",
    "bool": "values.must_be_flag",
    **dict.fromkeys(("float", "finite"), "values.must_be_number"),
    **dict.fromkeys(("date", "datetime"), "values.must_be_date"),
    **dict.fromkeys(("dict", "model"), "values.must_be_pairs"),
    **dict.fromkeys(("tuple", "list"), "values.must_be_list"),
}


class Wording:
    """How messages name the parts of a file: by their keys, unless its owner sees none."""

    def say(self, key: str, /, **values: object) -> str:
        return say(key, **values)

    def keys(self, place: KeyPath) -> str:
        return ".".join(step for step in place if isinstance(step, str))

    def criterion(self, name: str) -> str:
        return name

    def subject(self, place: KeyPath) -> str:
        if not (keys := self.keys(place)):
            return self.say("values.this")
        return say("values.item", keys=keys) if isinstance(place[-1], int) else f"`{keys}`"

    def missing(self, place: KeyPath, key: str, *, typed: bool = False) -> tuple[str, str]:
        fix = say("values.add_with_type") if typed else say("values.add")
        if keys := self.keys(place):
            return say("values.missing_in", key=key, keys=keys), fix
        return say("values.missing", key=key), fix


BY_KEYS = Wording()


def explain(
    error: ValidationError, model: type[BaseModel], data: Json, wording: Wording = BY_KEYS
) -> list[FieldError]:
    details = error.errors(include_url=False)
    faults: dict[KeyPath, FieldError] = {}
    for detail in details:
        place = _written(detail["loc"], data)
        if detail["type"] == "missing":
            key = str(detail["loc"][-1])
            if not _misspelt(key, detail["loc"][:-1], details):
                typed = "type" in _fields(_models(_keys(model, detail["loc"]).get(key)))
                faults[*place, key] = (place, *wording.missing(place, key, typed=typed))
        elif detail["type"] == "extra_forbidden":
            faults[place] = (place, *_unknown(place, _keys(model, detail["loc"]), wording))
        elif detail["type"].startswith("union_tag"):
            faults[place] = _wrong_type(detail, place, wording)
        elif detail.get("ctx", {}).get("expected") != "True":
            # That was the `true` of "true or a list": the other branch says more.
            cause, fix = _wrong_value(detail, wording.subject(place))
            if detail["type"] == "model_type" and not fix:
                fix = say("values.its_keys", keys=", ".join(_keys(model, (*detail["loc"], ""))))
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
    return (
        say("common.did_you_mean", name=close)
        if close
        else say("values.choices", choices=", ".join(choices))
    )


def described(value: Json) -> str:
    if isinstance(value, dict):
        return say("values.pairs")
    if isinstance(value, list | tuple):
        return say("values.list")
    return f"`{excerpt(str(value).lower() if isinstance(value, bool) else str(value))}`"


def reworded(message: str, slips: Mapping[str, str]) -> str:
    """A library's message in our own words, if one of these patterns is in it."""
    return next((say(key) for sign, key in slips.items() if re.search(sign, message)), message)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _written(location: KeyPath, data: Json) -> KeyPath:
    """Without the steps that the file lacks: a union's branch, the index of a lone item."""
    place = []
    for step in location:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            place.append(step)
            data = data[step]
    return tuple(place)


def _misspelt(key: str, location: KeyPath, details: list[ErrorDetails]) -> bool:
    """One slip should make one message, and the unknown key's is the more useful."""
    unknown = (each["loc"] for each in details if each["type"] == "extra_forbidden")
    return bool(nearest(key, (str(each[-1]) for each in unknown if each[:-1] == location)))


def _unknown(place: KeyPath, keys: dict[str, object], wording: Wording) -> tuple[str, str]:
    key, within = str(place[-1]), wording.keys(place[:-1])
    cause = say(
        "values.unknown_in" if within else "values.unknown", key=described(key), keys=within
    )
    if not nearest(key, keys):
        for parent, annotation in keys.items():
            if home := _home_of(key, annotation, parent):
                return cause, say("values.belongs_under", home=home)
    return cause, suggestion(key, keys)


def _home_of(key: str, annotation: object, path: str) -> str | None:
    """Where a key that is only badly indented should be."""
    fields = _fields(_models(annotation))
    if key in fields:
        return path
    deeper = () if "." in path else fields.items()
    homes = (_home_of(key, each, f"{path}.{name}") for name, each in deeper)
    return next(filter(None, homes), None)


def _wrong_type(detail: ErrorDetails, place: KeyPath, wording: Wording) -> FieldError:
    context = detail.get("ctx", {})
    key = context["discriminator"].strip("'")
    if context.get("tag", "None") == "None":
        return place, *wording.missing(place, key)
    choices = context["expected_tags"].replace("'", "").split(", ")
    cause = say(
        "values.cannot_be", name=wording.subject((*place, key)), value=described(context["tag"])
    )
    return (*place, key), cause, suggestion(context["tag"], choices)


def _wrong_value(detail: ErrorDetails, name: str) -> tuple[str, str]:
    sort, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    if value is None or (sort in ("string_too_short", "too_short") and not str(value).strip("[] ")):
        return say("values.empty", name=name), say("values.empty_fix")
    if sort == "literal_error":
        choices = context["expected"].replace("'", "").replace(" or ", ", ").split(", ")
        return say("values.cannot_be", name=name, value=described(value)), suggestion(
            str(value), choices
        )
    if sort in ("value_error", "assertion_error"):
        said = str(context["error"]).rstrip(".")
        return say("values.wrong", name=name, why=capitalized(said)), ""
    if sort == "string_pattern_mismatch":  # only a suite's `name` has a pattern
        return say("values.cannot_be", name=name, value=described(value)), say("values.plain_name")
    if bound := next((each for each in ("gt", "ge", "lt", "le") if each in context), None):
        limit = f"{context[bound]:g}"
        return say(f"values.{bound}", name=name, bound=limit, value=described(value)), ""
    if most := context.get("max_length"):
        return say("values.too_long", name=name, most=most), ""
    if sort == "string_type" and isinstance(value, dict):
        return say("values.not_text", name=name), say("values.not_text_fix")
    if wanted := _WANTED.get(sort.split("_")[0]):
        return say(wanted, name=name, value=described(value)), ""
    return say("values.refused", name=name, detail=detail["msg"]), ""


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


def too_deep() -> str:
    return say("syntax.too_deep", most=limits.NESTING)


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
    wording: Wording = BY_KEYS

    def part(self, *place: str | int) -> "Document":
        data = self.data
        for step in place:
            data = data[step]
        return Document(
            data, self.file, lambda rest: self.line((*place, *rest)), decimals=self.decimals
        )

    def problem(self, place: KeyPath, cause: str, fix: str = "") -> Problem:
        if within := self.within(place):
            cause = say("files.at", place=capitalized(within), cause=cause)
        return Problem(cause, fix, self.file, self.line(place))

    def as_list(self) -> "Document":
        """With its data as the only item."""
        return replace(self, data=[self.data], line=lambda place: self.line(place[1:]))

    def validate(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            faults = explain(error, model, self.data, self.wording)
            raise BadInput(*(self.problem(*fault) for fault in faults)) from None
