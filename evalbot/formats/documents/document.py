"""Data read from a file, and the way back from any part of it to its line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents.explain import KeyPath, explain
from evalbot.values import Json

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
