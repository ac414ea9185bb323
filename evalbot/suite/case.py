"""One case: what the user says, and what must follow."""

import datetime
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Literal, Self

from pydantic import Field, PositiveInt, model_validator
from pydantic.json_schema import SkipJsonSchema

from evalbot import keys
from evalbot.formats.sheets import fold
from evalbot.language.masking import mask
from evalbot.messages import say
from evalbot.suite.expect import Action, Expect
from evalbot.suite.fields import Alternatives, Many, Phrase, Text, lone_value_is
from evalbot.values import Json, Value

_CONDITIONS = {"if", "when", "unless", "condition", "si", "quand", "lorsque"}


class Turn(Value):
    user: Text
    """What the user says."""
    expect: Expect | None = None
    """Checks on the reply to this turn alone."""

    short_form: ClassVar[Json] = {"type": ["string", "number"]}
    _from_text = lone_value_is("user", str | int | float)

    @model_validator(mode="before")
    @classmethod
    def _always_said(cls, value: object) -> object:
        for key in value if isinstance(value, dict) else ():
            if key not in cls.model_fields and _CONDITIONS & {*fold(str(key)).split("_")}:
                raise ValueError(say("annotations.conditional_turn", key=key))
        return value


class Answer(Value):
    """What the customer says if the bot asks for it, and at most once."""

    when: Alternatives
    """Words of the bot's question or request. A list gives alternatives."""
    say: Phrase
    """What the customer answers."""
    confirms: bool = False
    """The answer is the go-ahead that `confirm_first` waits for."""


class Customer(Value):
    """The brief of a customer that a model plays."""

    goal: Phrase
    """What the customer wants."""
    knows: dict[str, Json] = Field(default_factory=dict)
    """What the customer can tell the bot, such as an order number."""
    manner: Text = ""
    """How the customer talks."""
    max_turns: PositiveInt = 8
    """The most messages that the customer sends, those of `input` included."""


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
    answers: Many[Answer] = ()
    """What the user says after `input`, each only when the bot asks for it."""
    customer: Customer | None = None
    """A customer for the simulator to play, once `input` is said and no answer fits."""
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
    def actions(self) -> list[Action]:
        """What the whole conversation and each turn expect of the bot's calls."""
        return [each.action for each in self.expectations if each.action]

    @property
    def label(self) -> str:
        """For a report, so without its private values."""
        return mask(self.title or self.id, self.private)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    @cached_property
    def request(self) -> str:
        """The key of this case's traces. It changes with anything that the bot would see."""
        messages = [turn.user for turn in self.input]
        answers = [(answer.when, answer.say) for answer in self.answers]
        customer = self.customer and keys.stable_dump(self.customer, mode="json")
        return keys.request(self.id, messages, self.context, self.state, answers, customer)

    @property
    def user_words(self) -> list[str]:
        """All that the case has the user say, if the bot asks for every answer."""
        return [*(turn.user for turn in self.input), *(answer.say for answer in self.answers)]

    @property
    def most_turns(self) -> int:
        """How many calls to the bot one trial can take."""
        simulated = self.customer.max_turns if self.customer else 0
        return max(len(self.input) + len(self.answers), simulated)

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
