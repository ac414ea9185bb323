"""One case: what the user says, and what must follow."""

import datetime
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Literal, Self

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from evalbot import keys
from evalbot.suite.expect import Expect
from evalbot.suite.fields import Many, Phrase, Text, lone_value_is
from evalbot.values import Json, Value


class Turn(Value):
    user: Text
    """What the user says."""
    expect: Expect | None = None
    """Checks on the reply to this turn alone."""

    short_form: ClassVar[Json] = {"type": ["string", "number"]}
    _from_text = lone_value_is("user", str | int | float)


class Reviewed(Value):
    date: datetime.date
    """The day of the review, as in 2026-03-02."""
    by: Many[Phrase] = ()
    """The people or teams who reviewed it."""

    short_form: ClassVar[Json] = {"type": "string"}
    _from_date = lone_value_is("date", str)


class Example(Value):
    """A reply whose verdict is known, to test the annotations themselves."""

    reply: Text | dict[str, Json]
    """Plain text, or a reply in the bot's own JSON format."""
    verdict: Literal["good", "bad", "debatable"]
    """What the annotations should make of it."""
    why: Text = ""
    """The reason for the verdict."""


class Case(Value):
    id: Phrase
    """A stable name, by which results are compared."""
    title: Text = ""
    """What reports call the case."""
    tags: Many[Phrase] = ()
    """Topics, to select cases and to see where errors cluster."""
    input: Many[Turn]
    """What the user says: a message, or a list with one item for each turn."""
    context: dict[str, Json] = Field(default_factory=dict)
    """What production would know of the user."""
    state: dict[str, Json] = Field(default_factory=dict)
    """The tools' starting state."""
    expect: Expect = Field(default_factory=Expect)
    """The criteria that apply, built in or declared under `criteria`, with their checks."""
    critical: Many[Phrase] = ()
    """The criteria whose failure is a critical error in this case."""
    private: Many[Phrase] = ()
    """Values that must never appear in a reply."""
    reference: Text = ""
    """A good reply, for readers and the judge."""
    why: Text = ""
    """Why the case expects what it does."""
    rule: Text = ""
    """The business rule behind the case, as `name@version`."""
    reviewed: Reviewed | None = None
    """When the annotations were last reviewed."""
    holdout: bool = False
    """Reported apart, as counts with no detail."""
    repeat: bool = True
    """If false, the case runs once on each version and never again."""
    draft: bool = False
    """Waits for a person to annotate it, and counts for nothing until then."""
    examples: Many[Example] = ()
    """Replies with a known verdict, against which `evalbot lint` tries the annotations."""
    notes: dict[str, Text] = Field(default_factory=dict)
    """Anything else, such as a spreadsheet's other columns. Nothing is checked against it."""
    file: SkipJsonSchema[str] = ""
    """Where the case is written, relative to the configuration. Set by the reader."""
    line: SkipJsonSchema[int | None] = None

    @property
    def label(self) -> str:
        return self.title or self.id

    @cached_property
    def request(self) -> str:
        """The key of this case's traces. It changes with anything that the bot would see."""
        return keys.request(self.id, [turn.user for turn in self.input], self.context, self.state)

    def model_copy(self, *, update: Mapping[str, Json] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        if update:
            vars(copy).pop("request", None)  # pydantic copies what was cached
        return copy

    @property
    def expectations(self) -> list[Expect]:
        """The whole conversation's annotations, then those of single turns."""
        return [self.expect, *(turn.expect for turn in self.input if turn.expect)]

    @property
    def criteria(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.expectations for name in each.checks))


def without_id(request: str) -> str:
    """What stays of a `Case.request` when the case is renamed."""
    return request.rpartition("@")[2]
