"""A tool of the model targets, declared in YAML."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from evalbot.suite.fields import Phrase, Text
from evalbot.values import Json, Value

PARAMETER = re.compile(r"\{((?:context\.)?\w+)\}")
_TYPES = ("string", "number", "integer", "boolean", "array", "object")


def _check_parameter(kind: str | dict[str, Json]) -> str | dict[str, Json]:
    if isinstance(kind, str) and kind.removesuffix("?") not in _TYPES:
        raise ValueError(f"`{kind}` is no type. Use {', '.join(_TYPES)}, or a JSON Schema.")
    return kind


class SandboxTool(Value):
    """A tool that acts on the case's `state`, and on nothing real."""

    description: Text = ""
    """What the model is told of the tool."""
    parameters: dict[str, Annotated[str | dict[str, Json], AfterValidator(_check_parameter)]] = (
        Field(default_factory=dict)
    )
    """Each with a type (`string?` if optional) or a JSON Schema."""
    get: Phrase | None = None
    """Returns what is at this path, such as `orders.{id}` or `customers.{context.customer}`."""
    update: Phrase | None = None
    """Writes the other arguments into the record at this path."""
    append: Phrase | None = None
    """Adds the other arguments, as a record, to the list at this path."""
    set: dict[str, Json] = Field(default_factory=dict)
    """Fixed fields that `update` or `append` writes too, such as `{status: cancelled}`."""
    returns: Json = None
    """A fixed result."""

    @property
    def place(self) -> str:
        return self.get or self.update or self.append or ""

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        if sum(map(bool, (self.get, self.update, self.append))) > 1:
            raise ValueError("a tool takes only one of `get`, `update` and `append`.")
        if self.set and not (self.update or self.append):
            raise ValueError("`set` needs `update` or `append`, to say where it writes.")
        for name in PARAMETER.findall(self.place):
            if name not in self.parameters and not name.startswith("context."):
                raise ValueError(f"`{self.place}` needs `{name}`. Add it under `parameters`.")
        return self
