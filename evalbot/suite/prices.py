"""What a model costs."""

from pydantic import NonNegativeFloat

from evalbot.suite.fields import Phrase
from evalbot.values import Value


class Prices(Value):
    """For a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    currency: Phrase = "USD"

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1_000_000
