"""Field types that several sections share. They accept what people naturally write."""

from types import UnionType
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)

from evalbot.messages import say
from evalbot.values import Value

T = TypeVar("T")


def is_yes(value: object) -> bool:
    """In YAML, `yes` stays text until a key calls for true or false."""
    return value is True or (isinstance(value, str) and value.lower() == "yes")


def lone_value_is(key: str, sorts: type | UnionType) -> Any:
    """A model's validator, by which a value of those sorts stands for `{key: value}`."""
    return model_validator(mode="before")(
        lambda value: {key: value} if isinstance(value, sorts) else value
    )


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def as_list(value: object) -> object:
    return value if isinstance(value, (list, tuple)) else (value,)


def _not_empty(items: tuple[str, ...]) -> tuple[str, ...]:
    if not items:
        raise ValueError(say("annotations.no_alternative"))
    return items


_SCALAR = {"type": ["string", "number", "boolean"]}

Text = Annotated[str, BeforeValidator(_as_text), WithJsonSchema(_SCALAR)]
"""Text, even where it looks like a number."""

Phrase = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    BeforeValidator(_as_text),
    WithJsonSchema(_SCALAR | {"minLength": 1}),
]
"""Text that is not blank."""

Many = Annotated[tuple[T, ...], BeforeValidator(as_list)]
"""A list, for which one item may stand alone."""

Alternatives = Annotated[tuple[Phrase, ...], AfterValidator(_not_empty), BeforeValidator(as_list)]

Facts = Many[Alternatives]
"""Every item is required; the alternatives within an item are any-of."""

YES = {"enum": [True, "yes"]}
YES_OR_NO = {"enum": [True, False, "yes", "no"]}

Yes = Annotated[
    Literal[True], BeforeValidator(lambda value: is_yes(value) or value), WithJsonSchema(YES)
]

Share = Annotated[float, Field(ge=0, le=1)]


class Prices(Value):
    """For a million tokens."""

    input: NonNegativeFloat
    """The price of a million input tokens."""
    output: NonNegativeFloat
    """The price of a million output tokens."""
    currency: Phrase = "USD"
    """As reports show it."""

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1_000_000
