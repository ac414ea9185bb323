"""What a conversion leaves out or changes, so that nothing goes in silence."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from evalbot.errors import BadInput
from evalbot.values import Json

_NAMED = 3


class Unconvertible(Exception):
    """Its text is a sentence for the person who converts."""


@dataclass
class Losses:
    cases: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each sentence, the ids of the cases that it is about."""

    def add(self, sentence: str, case: str | None = None) -> None:
        self.cases.setdefault(sentence, {}).update({case: None} if case else {})

    @contextmanager
    def noting(self, case: str | None = None) -> Iterator[None]:
        try:
            yield
        except Unconvertible as error:
            self.add(str(error), case)
        except BadInput as error:
            self.add(f"A file is left out. {error.problems[0]}", case)

    def sentences(self) -> list[str]:
        """Those about particular cases come last."""
        ordered = sorted(self.cases.items(), key=lambda item: bool(item[1]))
        return [f"{sentence}{_which(list(ids))}" for sentence, ids in ordered]


def _which(ids: list[str]) -> str:
    more = f" and {len(ids) - _NAMED} more" if ids[_NAMED:] else ""
    return f" In: {', '.join(ids[:_NAMED])}{more}." if ids else ""


def listed(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [] if value is None else [value]


def mapping(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}
