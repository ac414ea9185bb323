"""evalbot.yml."""

from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)

from evalbot.formats.text import known_encoding
from evalbot.messages import Language, Translator
from evalbot.suite.expect import TextChecks
from evalbot.suite.fields import Many, Phrase, Prices, Share, Text, is_yes
from evalbot.suite.judge import HelperModel, Judge
from evalbot.suite.target import ModelTarget, Target
from evalbot.values import Json, Value


class Tools(Value):
    read: Many[Phrase] = ()
    """Harmless tools, by name or pattern such as `get_*`."""
    escalate: Many[Phrase] = ()
    """Tools that hand over to a person."""
    write: Many[Phrase] = ()
    """Any other tool is a write too. Naming it here says that this is meant."""
    failed: Many[Phrase | dict[str, Json]] = ()
    """Your own signs of a failed tool: a phrase, a JMESPath, or keys with their values."""

    def role(self, tool: str) -> Literal["read", "escalate", "write"]:
        if any(fnmatchcase(tool, pattern) for pattern in self.write):
            return "write"
        if any(fnmatchcase(tool, pattern) for pattern in self.escalate):
            return "escalate"
        return "read" if any(fnmatchcase(tool, pattern) for pattern in self.read) else "write"


class Guards(Value):
    amounts: bool = False
    """In any case, an amount of money that comes from nowhere is a critical error."""


class Gate(Value):
    mode: Literal["block", "report"] = "block"
    """`report` writes the same comment, with a check that is never red."""
    unconfirmed: Literal["block", "warn"] = "block"
    """What to do with a new critical error that further trials could not settle."""
    broad: Literal["block", "warn"] = "block"
    """What to do with a clear rise in critical errors that is spread over many cases."""
    critical: Literal["new", "any"] = "new"
    """`any` also blocks on the critical errors that main already has."""
    max_trials: PositiveInt = 20
    """The most trials of one case on each side, when confirming."""
    max_calls: NonNegativeInt = 1000
    """The most calls for all the confirmations of one run."""
    floors: dict[str, Share] = Field(default_factory=dict)
    """The lowest acceptable pass rate, from 0 to 1, of a criterion or of `resolution`."""
    max_lost: NonNegativeInt | None = None
    """The most cases that a change may lose."""
    max_cost_growth: NonNegativeFloat | None = None
    """0.2 allows 20% more money, or tokens where there are no prices."""
    max_latency_growth: NonNegativeFloat | None = None
    """0.2 allows the median reply to take 20% longer."""


class OwnCriterion(TextChecks):
    description: Text = ""
    """What the criterion is about."""
    call: Phrase | None = None
    """`module:function`, from a case and a trace to a verdict."""


class Simulator(HelperModel):
    """A model that plays the customer. Its `${VAR}`s, `model` apart, stay as written."""


class Budget(Value):
    calls: PositiveInt | None = None
    """The most calls to the bot."""
    tokens: PositiveInt | None = None
    """The most tokens, in and out."""
    money: PositiveFloat | None = None
    """The most money, at `prices`."""
    minutes: PositiveFloat | None = None
    """The longest run."""


class Lint(Value):
    max_age_days: PositiveInt = 365
    """After how long a case should be reviewed again."""
    critical_reviewers: NonNegativeInt = 0
    """How many people must have reviewed a case that lists critical criteria."""


class Archive(Value):
    branch: Phrase | None = None
    """Main's results are also committed there, and outlive GitHub's artifacts."""
    traces: bool = True
    """If false, the branch gets grades and figures but no conversation."""


class BlameSettings(Value):
    max_calls: NonNegativeInt = 100
    """The most calls for all the searches of one run."""


def _on_or_off(value: object) -> object:
    return (
        {}
        if is_yes(value)
        else False
        if str(value).lower() in ("false", "no", "off", "non")
        else value
    )


class Report(Value):
    template: Phrase | None = None
    """A Jinja template that arranges the comment's sections. Main's is the one that counts."""


class Config(Value):
    name: Annotated[Text, Field(pattern=r"^\w[\w .-]{0,59}$")] | None = None
    """Keeps several suites of one repository apart."""
    language: Language = "en"
    """The language of the reports and of every message."""
    names: dict[str, Annotated[Phrase, Field(max_length=80)]] = Field(default_factory=dict)
    """What reports call a tool or a criterion, as in `cancel_contract: Cancel a contract`."""
    cases: Many[Phrase] = ("cases/",)
    """Files, folders or globs of cases."""
    encoding: Annotated[Phrase, AfterValidator(known_encoding)] | None = None
    """Of the suite's files that are not Unicode, such as `windows-1250`. By default, detected."""
    watch: Many[Phrase] | None = None
    """What the bot is made of. With no such key, everything is watched."""
    knowledge: Many[Phrase] = ()
    """The files that a reply may cite."""
    source_urls: dict[str, Phrase] = Field(default_factory=dict)
    """A public URL, or the start of several, and the knowledge file or folder behind it."""
    trials: PositiveInt = 1
    """How many times each case runs."""
    concurrency: PositiveInt = 8
    """How many trials run at once."""
    timeout: PositiveFloat = 60
    """Seconds for one reply."""
    target: Target
    """How the bot is reached."""
    # Never stored: it may hold secrets, and says nothing of the version that ran.
    variants: dict[Phrase, dict[str, Json]] = Field(default_factory=dict, exclude=True)
    """For `evalbot variants`: by name, keys that override those of `target`, and `prices`."""
    tools: Tools = Field(default_factory=Tools)
    """What each of the bot's tools does."""
    public: Many[Phrase] = ()
    """Contact details that anyone may be told."""
    may_change: Many[Phrase] = ()
    """Parts of the state that move by themselves."""
    claims: dict[str, Many[Phrase]] = Field(default_factory=dict)
    """A tool, and the team's phrases that announce it."""
    not_claims: Many[Phrase] = ()
    """The team's phrases that look like the announcement of an action, and are none."""
    guards: Guards = Field(default_factory=Guards)
    """Guards that are off unless asked for."""
    refusals: Many[Phrase] = ()
    """The team's own ways of saying no."""
    criteria: dict[str, OwnCriterion] = Field(default_factory=dict)
    """The team's own criteria, by name."""
    judge: Judge | None = None
    """A model that answers yes/no questions."""
    simulator: Simulator | None = None
    """A model that plays the customer, in the cases that have a `customer`."""
    gate: Gate = Field(default_factory=Gate)
    """What blocks a pull request."""
    blame: Annotated[
        BlameSettings | Literal[False],
        BeforeValidator(_on_or_off, json_schema_input_type=BlameSettings | bool),
    ] = BlameSettings()
    """The search for the part of an edit that brings a new critical error. `false` turns it off."""
    prices: Prices | None = None
    """What the bot's model costs."""
    budget: Budget = Field(default_factory=Budget)
    """Where a run stops."""
    rules: dict[str, Phrase] = Field(default_factory=dict)
    """The current version of each business rule."""
    lint: Lint = Field(default_factory=Lint)
    """Settings of `evalbot lint`."""
    archive: Archive = Field(default_factory=Archive)
    """Where results are kept for longer."""
    report: Report = Field(default_factory=Report)
    """How the comment is laid out."""

    @property
    def translator(self) -> Translator:
        return Translator(self.language, self.names)

    @property
    def knowledge_is_outside(self) -> bool:
        """Whether the bot alone knows its sources. A bare model has only those it is given."""
        return not self.knowledge and not isinstance(self.target, ModelTarget)
