"""Field types that accept what people naturally write."""

from typing import Annotated, TypeVar

from pydantic import BeforeValidator, StringConstraints

T = TypeVar("T")


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,)


Text = Annotated[str, BeforeValidator(_as_text)]
"""Text, even where it looks like a number."""

Phrase = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(_as_text)
]
"""Text that is not blank."""

Many = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
"""A list, for which one item may stand alone."""

Facts = Many[Many[Phrase]]
"""Every item is required; the alternatives within an item are any-of."""
