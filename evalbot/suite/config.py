"""evalbot.yml."""

from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from evalbot.messages import Language
from evalbot.suite.expect import TextChecks
from evalbot.suite.fields import Many, Phrase, Text
from evalbot.suite.judge import Judge
from evalbot.suite.prices import Prices
from evalbot.suite.target import Target
from evalbot.values import Value

Share = Annotated[float, Field(ge=0, le=1)]


class Tools(Value):
    read: Many[Phrase] = ()
    escalate: Many[Phrase] = ()
    write: Many[Phrase] = ()
    """Any other tool is a write too. Naming it here says that this is meant."""

    def role(self, tool: str) -> Literal["read", "escalate", "write"]:
        if any(fnmatchcase(tool, pattern) for pattern in self.write):
            return "write"
        if any(fnmatchcase(tool, pattern) for pattern in self.escalate):
            return "escalate"
        return "read" if any(fnmatchcase(tool, pattern) for pattern in self.read) else "write"


class Gate(Value):
    mode: Literal["block", "report"] = "block"
    unconfirmed: Literal["block", "warn"] = "block"
    critical: Literal["new", "any"] = "new"
    max_trials: PositiveInt = 20
    """For one case, on each side."""
    max_calls: NonNegativeInt = 1000
    """For all the confirmations of one run."""
    floors: dict[str, Share] = Field(default_factory=dict)
    """The lowest acceptable pass rate of a criterion, or of `resolution`."""
    max_lost: NonNegativeInt | None = None
    max_cost_growth: NonNegativeFloat | None = None
    """0.2 allows 20% more money, or tokens where there are no prices."""


class OwnCriterion(TextChecks):
    description: Text = ""
    call: Phrase | None = None
    """`module:function`, from a case and a trace to a verdict."""


class Budget(Value):
    calls: PositiveInt | None = None
    tokens: PositiveInt | None = None
    money: PositiveFloat | None = None
    minutes: PositiveFloat | None = None


class Lint(Value):
    max_age_days: PositiveInt = 365
    critical_reviewers: NonNegativeInt = 0
    """How many people must have reviewed a case that lists critical criteria."""


class Archive(Value):
    branch: Phrase | None = None
    """Main's results are also committed there, and outlive GitHub's artifacts."""
    traces: bool = True
    """If false, the branch gets grades and figures but no conversation."""


class Config(Value):
    name: Annotated[Text, Field(pattern=r"^\w[\w .-]{0,59}$")] | None = None
    language: Language = "en"
    cases: Many[Phrase] = ("cases/",)
    watch: Many[Phrase] | None = None
    """`None` watches everything."""
    knowledge: Many[Phrase] = ()
    source_urls: dict[str, Phrase] = Field(default_factory=dict)
    """A public URL, or the start of several, and the knowledge file or folder behind it."""
    trials: PositiveInt = 1
    concurrency: PositiveInt = 8
    timeout: PositiveFloat = 60
    target: Target
    tools: Tools = Field(default_factory=Tools)
    public: Many[Phrase] = ()
    may_change: Many[Phrase] = ()
    claims: dict[str, Many[Phrase]] = Field(default_factory=dict)
    """A tool, and the team's phrases that announce it."""
    refusals: Many[Phrase] = ()
    """The team's own ways of saying no."""
    criteria: dict[str, OwnCriterion] = Field(default_factory=dict)
    judge: Judge | None = None
    gate: Gate = Field(default_factory=Gate)
    prices: Prices | None = None
    budget: Budget = Field(default_factory=Budget)
    rules: dict[str, Phrase] = Field(default_factory=dict)
    """The current version of each business rule."""
    lint: Lint = Field(default_factory=Lint)
    archive: Archive = Field(default_factory=Archive)
