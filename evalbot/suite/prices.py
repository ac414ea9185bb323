"""What a model costs."""

from pydantic import NonNegativeFloat

from evalbot.suite.fields import Phrase
from evalbot.values import Value


class Prices(Value):
    """For a million tokens."""

    input: NonNegativeFloat
    """The price of a million input tokens."""
    output: NonNegativeFloat
    """The price of a million output tokens."""
    currency: Phrase = "USD"
    """As reports show it."""

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1_000_000
