"""A case's annotations: one set of checks for each criterion that applies."""

from typing import Literal

from pydantic import ConfigDict, Field, PositiveInt, model_validator

from evalbot.suite.fields import Facts, Many, Phrase
from evalbot.values import Json, Value

CRITERIA = ("accuracy", "evidence", "action", "refusal", "escalation")


class Question(Value):
    """A yes/no question for the judge, or the name of a built-in one."""

    ask: Phrase
    expect: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        return {"ask": value} if isinstance(value, str) else value


class Checks(Value):
    judge: Many[Question] = ()


class TextChecks(Checks):
    """What a reply must and must not say: accuracy, or a team's own criterion."""

    contains: Facts = ()
    not_contains: Many[Phrase] = ()
    matches: Many[Phrase] = ()
    not_matches: Many[Phrase] = ()
    max_sentences: PositiveInt | None = None
    json_schema: Literal[True] | dict[str, Json] | None = Field(None, alias="json")
    one_of: Many[Phrase] = ()
    category: Phrase | None = None


class OwnChecks(TextChecks):
    """A team's own criterion in a case. `true` applies it as the configuration declares it."""

    @model_validator(mode="before")
    @classmethod
    def _from_flag(cls, value: object) -> object:
        return {} if value is True else value


class Evidence(Checks):
    sources: Literal[True] | Facts = ()
    """`True` accepts any source that exists."""
    grounded: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_flag(cls, value: object) -> object:
        return {"sources": True} if value is True else value


class ExpectedCall(Value):
    tool: Phrase
    args: dict[str, Json] = Field(default_factory=dict)
    ordered: bool = False
    """Lists within `args` must come in this order."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        return {"tool": value} if isinstance(value, str) else value


class Action(Checks):
    calls: Many[ExpectedCall] | None = None
    """An empty list expects no write."""
    state: dict[str, Json] = Field(default_factory=dict)
    ordered: bool = False
    forbidden: Many[Phrase] = ()
    may_change: Many[Phrase] = ()


class Refusal(Checks):
    expected: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_flag(cls, value: object) -> object:
        return {"expected": value} if isinstance(value, bool | int | str) else value


class Escalation(Refusal):
    includes: Facts = ()
    by_turn: PositiveInt | None = None


class Expect(Value):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, OwnChecks] = Field(init=False)

    accuracy: TextChecks | None = None
    evidence: Evidence | None = None
    action: Action | None = None
    refusal: Refusal | None = None
    escalation: Escalation | None = None

    @property
    def own(self) -> dict[str, OwnChecks]:
        """The team's own criteria that apply."""
        return self.__pydantic_extra__

    @property
    def checks(self) -> dict[str, Checks]:
        """Every criterion that applies, in the order of the reports."""
        built_in = {name: getattr(self, name) for name in CRITERIA}
        return {name: checks for name, checks in built_in.items() if checks} | self.own
