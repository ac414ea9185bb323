"""What a run has spent, on both of its sides, against the team's budget."""

import logging
import time

from evalbot.errors import CannotEvaluate
from evalbot.suite.config import Budget
from evalbot.suite.fields import Prices
from evalbot.trace import Usage


class Spending:
    def __init__(self, budget: Budget, prices: Prices | None = None) -> None:
        self.calls = 0
        self.tokens = 0
        self.money = 0.0
        self.exhausted: str | None = None
        """Which limit was reached, if any."""
        self._budget = budget
        self.prices = prices
        self._warned = False
        self._start = time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        minutes = self._budget.minutes
        return minutes * 60 - (time.monotonic() - self._start) if minutes else None

    def reserve(self, calls: int) -> None:
        """Before a trial. Tokens are known only afterwards, so trials in flight may overshoot."""
        budget = self._budget
        if budget.calls and self.calls + calls > budget.calls:
            raise self.spent("calls")
        if budget.tokens and self.tokens >= budget.tokens:
            raise self.spent("tokens")
        if budget.money and self.money >= budget.money:
            raise self.spent("money")
        if (self.seconds_left or 0) < 0:
            raise self.spent("minutes")
        self.calls += calls

    def release(self, calls: int) -> None:
        """After a conversation that was shorter than it could have been."""
        self.calls -= calls

    def add(self, usage: Usage | None) -> None:
        if usage:
            self.tokens += usage.input_tokens + usage.output_tokens
            if self.prices:
                self.money += self.prices.of(usage.input_tokens, usage.output_tokens)
        elif (self._budget.tokens or self._budget.money) and not self._warned:
            self._warned = True
            logging.getLogger(__name__).warning(
                "A reply has no `usage`, so `budget` cannot count its tokens or their price."
            )

    def spent(self, key: str) -> CannotEvaluate:
        unit = self.prices.currency if key == "money" and self.prices else key
        limit = f"{getattr(self._budget, key):.12g} {unit}"
        self.exhausted = f"The budget of {limit} is spent. Raise `budget.{key}` to go on."
        return CannotEvaluate(self.exhausted)
