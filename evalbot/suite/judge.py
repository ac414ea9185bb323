"""The `judge` section, and the record of its calibration."""

from typing import Literal

from evalbot.suite.fields import Phrase
from evalbot.values import Value


class Judge(Value):
    type: Literal["openai", "anthropic"]
    model: Phrase
    base_url: Phrase | None = None


class Calibration(Value):
    """How a judge compared with people."""
