"""One case: what the user says, and what must follow."""

import datetime
from functools import cached_property
from typing import Literal

from pydantic import Field, model_validator

from evalbot.suite.expect import Expect
from evalbot.suite.fields import Many, Phrase, Text
from evalbot.values import Json, Value, digest


class Turn(Value):
    user: Text
    expect: Expect | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        return {"user": value} if isinstance(value, str | int | float) else value


class Reviewed(Value):
    date: datetime.date
    by: Many[Phrase] = ()


class Example(Value):
    """A reply whose verdict is known, to test the annotations themselves."""

    reply: Text | dict[str, Json]
    """Plain text, or a reply in the bot's own JSON format."""
    verdict: Literal["good", "bad", "debatable"]
    why: Text = ""


class Case(Value):
    id: Phrase
    title: Text = ""
    tags: Many[Phrase] = ()
    input: Many[Turn]
    context: dict[str, Json] = Field(default_factory=dict)
    state: dict[str, Json] = Field(default_factory=dict)
    expect: Expect = Field(default_factory=Expect)
    critical: Many[Phrase] = ()
    private: Many[Phrase] = ()
    reference: Text = ""
    why: Text = ""
    rule: Text = ""
    reviewed: Reviewed | None = None
    holdout: bool = False
    repeat: bool = True
    """If false, the case runs once on each version and never again."""
    draft: bool = False
    """Waits for a person to annotate it, and counts for nothing until then."""
    examples: Many[Example] = ()
    notes: dict[str, Text] = Field(default_factory=dict)
    """A spreadsheet's other columns."""
    file: str = ""
    """Where the case is written, relative to the configuration. Set by the reader."""
    line: int | None = None

    @property
    def label(self) -> str:
        return self.title or self.id

    @cached_property
    def request(self) -> str:
        """The key of this case's traces. It changes with anything that the bot would see."""
        return f"{self.id}@{digest([turn.user for turn in self.input], self.context, self.state)}"

    @property
    def expectations(self) -> list[Expect]:
        """The whole conversation's annotations, then those of single turns."""
        return [self.expect, *(turn.expect for turn in self.input if turn.expect)]

    @property
    def criteria(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.expectations for name in each.checks))
