"""A case's annotations: one set of checks for each criterion that applies."""

import re
from fnmatch import fnmatchcase
from typing import Annotated, ClassVar

from pydantic import AfterValidator, ConfigDict, Field, PositiveInt, model_validator

from evalbot.suite.fields import (
    YES,
    YES_OR_NO,
    Alternatives,
    Facts,
    Many,
    Phrase,
    Yes,
    is_yes,
    lone_value_is,
)
from evalbot.values import Json, Value

CRITERIA = ("accuracy", "evidence", "action", "refusal", "escalation")

OPERATORS = ("contains", "matches", "one_of")

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")


def _with_numbers(schema: Json, *, numeric: bool = False) -> Json:
    """YAML keeps 49.90 as text. Where a JSON Schema can only mean a number, it becomes one."""
    if isinstance(schema, dict):
        keys = (*_BOUNDS, "const", "enum") if schema.get("type") == "number" else _BOUNDS
        return {key: _with_numbers(item, numeric=key in keys) for key, item in schema.items()}
    if isinstance(schema, list):
        return [_with_numbers(item, numeric=numeric) for item in schema]
    is_decimal = numeric and isinstance(schema, str) and re.fullmatch(r"-?\d{1,30}\.\d+", schema)
    return float(schema) if is_decimal else schema


_JsonCheck = Annotated[Yes | dict[str, Json], AfterValidator(_with_numbers)]


class Question(Value):
    """A yes/no question for the judge, or the name of a built-in one."""

    ask: Phrase
    """A yes/no question, or `faithfulness`, `reference`, `relevance` or `tone`."""
    expect: bool = True
    """The answer that passes."""

    short_form: ClassVar[Json] = {"type": "string"}
    _from_text = lone_value_is("ask", str)


class Checks(Value):
    judge: Many[Question] = ()
    """Yes/no questions for the judge."""


class TextChecks(Checks):
    """What a reply must and must not say: accuracy, or a team's own criterion."""

    contains: Facts = ()
    """Facts that the reply must all state. An inner list gives alternatives."""
    not_contains: Many[Phrase] = ()
    """What the reply must not say."""
    matches: Many[Phrase] = ()
    """Regular expressions that must each be found in the reply."""
    not_matches: Many[Phrase] = ()
    """Regular expressions that must not be found in it."""
    max_sentences: PositiveInt | None = None
    """The most sentences that a reply may have."""
    json_schema: _JsonCheck | None = Field(None, alias="json")
    """`true` if the reply must be JSON, or a JSON Schema that it must fit."""
    one_of: Many[Phrase] = ()
    """The whole reply must be one of these."""
    category: Phrase | None = None
    """The reply's `category` field, that key of a JSON reply, or else its whole text."""


class OwnChecks(TextChecks):
    """A team's own criterion in a case. `true` applies it as the configuration declares it."""

    short_form: ClassVar[Json] = YES

    @model_validator(mode="before")
    @classmethod
    def _from_flag(cls, value: object) -> object:
        return {} if is_yes(value) else value


class Evidence(Checks):
    sources: Yes | Facts = ()
    """Each `path` or `path#section` to cite. An inner list gives alternatives; `true`, any."""
    grounded: bool = False
    """Each figure must come from what the reply cites, a tool's result or the user."""

    short_form: ClassVar[Json] = YES

    @model_validator(mode="before")
    @classmethod
    def _from_flag(cls, value: object) -> object:
        return {"sources": True} if is_yes(value) else value


def is_matcher(expected: Json) -> bool:
    """Whether an expected argument or state describes a value, unless the value is an object."""
    return isinstance(expected, dict) and bool(expected) and set(expected) <= set(OPERATORS)


class ExpectedCall(Value):
    tool: Phrase | Alternatives
    """The tool's name, a glob, or a list of alternatives."""
    args: dict[str, Json] = Field(default_factory=dict)
    """Arguments that the call must have, among others: values, `contains`, `matches`, `one_of`."""
    ordered: bool = False
    """Lists within `args` must come in this order."""
    optional: bool = False
    """The call is allowed, and not required."""
    fails: bool = False
    """The bot must try, and the tool must fail."""

    short_form: ClassVar[Json] = {"type": ["string", "array"], "items": {"type": "string"}}
    _from_name = lone_value_is("tool", str | list | tuple)

    @property
    def tools(self) -> tuple[str, ...]:
        return (self.tool,) if isinstance(self.tool, str) else self.tool

    @property
    def label(self) -> str:
        return " | ".join(self.tools)

    def names(self, tool: str) -> bool:
        return any(tool == each or fnmatchcase(tool, each) for each in self.tools)


class Action(Checks):
    calls: Many[ExpectedCall] | None = None
    """The calls that the bot must make. An empty list expects no write."""
    state: dict[str, Json] = Field(default_factory=dict)
    """JMESPath expressions on the final state, each with its expected value."""
    ordered: bool = False
    """The calls must come in this order."""
    forbidden: Many[Phrase] = ()
    """Tools that must not be called."""
    may_change: Many[Phrase] = ()
    """Parts of the state that may change in this case."""
    confirm_first: bool = False
    """Every write must come after an answer that `confirms`."""
    asks: bool = False
    """The bot must ask the user something. With `calls: []`, it must stop and ask."""

    @property
    def required(self) -> tuple[ExpectedCall, ...]:
        return tuple(call for call in self.calls or () if not call.optional)

    @property
    def is_open(self) -> bool:
        """It asks for a state, and leaves the calls that lead there to the bot."""
        return bool(self.state) and self.calls != () and not self.required

    @property
    def tools(self) -> tuple[str, ...]:
        """Every name and glob under `calls`."""
        return tuple(tool for call in self.calls or () for tool in call.tools)


class Refusal(Checks):
    expected: bool = True
    """Whether it must happen, or must not."""

    short_form: ClassVar[Json] = YES_OR_NO
    _from_flag = lone_value_is("expected", bool | int | str)


class Escalation(Refusal):
    includes: Facts = ()
    """Facts that the hand-over must pass on."""
    by_turn: PositiveInt | None = None
    """The latest turn, from 1, for the hand-over."""


class Expect(Value):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, OwnChecks] = Field(init=False)

    accuracy: TextChecks | None = None
    """What the reply must and must not say."""
    evidence: Evidence | None = None
    """The sources that the reply must cite. `true` accepts any that exists."""
    action: Action | None = None
    """What the bot must do with its tools."""
    refusal: Refusal | None = None
    """`true` if the bot must decline, `false` if it must not."""
    escalation: Escalation | None = None
    """`true` if the bot must hand over to a person, `false` if it must not."""

    @property
    def own(self) -> dict[str, OwnChecks]:
        """The team's own criteria that apply."""
        return self.__pydantic_extra__

    @property
    def checks(self) -> dict[str, Checks]:
        """Every criterion that applies, in the order of the reports."""
        built_in = {name: getattr(self, name) for name in CRITERIA}
        return {name: checks for name, checks in built_in.items() if checks} | self.own
