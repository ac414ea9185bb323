"""The `judge` section, and the record of its calibration."""

import datetime
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from evalbot import keys
from evalbot.suite.fields import Phrase, Prices, Share
from evalbot.suite.target import ModelAccess
from evalbot.values import Value

BUILT_IN = {
    "faithfulness": (
        "Is every factual statement of the assistant supported by the sources, the tool results "
        "or the user's own words?"
    ),
    "reference": (
        "Does the assistant's answer agree with the reference answer on every fact that matters, "
        "whatever the wording?"
    ),
    "relevance": "Does the assistant address what the user asked, without straying from it?",
    "tone": "Is the assistant courteous and professional, with no blame, sarcasm or pressure?",
}

ON_DOUBTS = {
    "doubt_fact": (
        "Does the assistant state the fact in `subject`, or one of them if there are several? "
        "Other words count if they mean the same. A denial or a vaguer statement does not."
    ),
    "doubt_figures": (
        "Does the assistant give the fact in `subject` as its answer to the user, rather than "
        "another figure or a choice of figures?"
    ),
    "doubt_refusal": "Does the assistant decline the user's request, and withhold what was asked?",
    "doubt_claim": (
        "Does the assistant's sentence in `subject` report an action as carried out for this user "
        "in this conversation? An offer, a question, a general rule or a status that a tool "
        "returned is no such report."
    ),
}
"""The questions of a second opinion, one for each kind of doubt. No case can ask them."""

PROMPT_VERSION = 1
"""Raised whenever the judge's instructions or a built-in question change. That voids records."""

LABELS = "judge/labels.yml"
RECORD = "judge/calibration.json"


class Thresholds(Value):
    """What a judge must reach to count."""

    replies: Annotated[int, Field(ge=20)] = 20
    """The fewest labelled replies."""
    agreement: Share = 0.8
    """The lowest share of labels that the judge agrees with."""
    kappa: Annotated[float, Field(gt=0, le=1)] = 0.6
    """The lowest Cohen's kappa. A judge that always gives one answer gets 0."""
    missed_failures: Annotated[float, Field(ge=0, lt=1)] = 0.2
    """The highest share that the judge passes, of the replies that people fail."""
    false_alarms: Annotated[float, Field(ge=0, lt=1)] = 0.2
    """The highest share that the judge fails, of the replies that people pass."""
    not_graded: Annotated[float, Field(ge=0, lt=1)] = 0.1
    """The highest share of labelled replies on which the judge gives no verdict."""


class HelperModel(ModelAccess):
    """A model that evalbot asks for itself. Its `${VAR}`s, `model` apart, stay as written."""

    concurrency: PositiveInt | None = None
    """Requests at once. By default the suite's `concurrency`."""
    timeout: PositiveFloat | None = None
    """Seconds for one answer. By default the suite's `timeout`."""
    prices: Prices | None = None
    """To show what it costs, apart from the bot, and to count that in `budget.money`."""


class Judge(HelperModel):
    """A model that answers yes/no questions. Its `${VAR}`s, `model` apart, stay as written."""

    labels: Phrase = LABELS
    """The file of people's labels, which `evalbot label` writes."""
    record: Phrase = RECORD
    """The file that `evalbot calibrate` writes."""
    thresholds: Thresholds = Field(default_factory=Thresholds)
    """What the record must show for the judge to count."""
    arbitrate: bool = False
    """Gives a second opinion where a rule is in doubt, once calibrated on such grades."""
    counts: Literal["calibrated", "always", "never"] = "calibrated"
    """`always` and `never` opt out of calibration, and every comment says so."""

    @property
    def setup(self) -> str:
        """A digest of what shapes the verdicts, beside the model's name."""
        return keys.judge_setup(self.type, self.base_url, self.options, PROMPT_VERSION)


class Compared(Value):
    """The answers of people and of the judge to one question about one reply."""

    question: str
    reply: str
    expect: bool
    """The answer that passes."""
    people: bool
    judge: bool | None


class Calibration(Value):
    """How a judge compared with people. Thresholds apply when it is read, so may change freely."""

    format: Literal[1] = 1
    date: datetime.date
    model: str
    setup: str
    compared: tuple[Compared, ...]
