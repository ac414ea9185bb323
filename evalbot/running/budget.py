"""What a run has spent, on both of its sides, against the team's budget."""

import logging
import time

from evalbot.errors import CannotEvaluate
from evalbot.messages import say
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
        self._warned: set[str] = set()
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
        self.check_cost()
        if (self.seconds_left or 0) < 0:
            raise self.spent("minutes")
        self.calls += calls

    def check_cost(self) -> None:
        """Before anything that takes tokens: the bot's, the judge's or the simulator's."""
        if self._budget.tokens and self.tokens >= self._budget.tokens:
            raise self.spent("tokens")
        if self._budget.money and self.money >= self._budget.money:
            raise self.spent("money")

    def release(self, calls: int) -> None:
        """After a conversation that was shorter than it could have been."""
        self.calls -= calls

    def add(self, usage: Usage | None) -> None:
        self._count(usage, self.prices, "bot")

    def add_helper(self, section: str, usage: Usage | None, prices: Prices | None) -> None:
        """What the `judge` or the `simulator` took, at its own prices."""
        if self.prices and not (prices and prices.currency == self.prices.currency):
            prices = None
            if self._budget.money:
                self._warn(say("running.no_prices", section=section, currency=self.prices.currency))
        self._count(usage, prices, section)

    def _count(self, usage: Usage | None, prices: Prices | None, who: str) -> None:
        if usage:
            self.tokens += usage.input_tokens + usage.output_tokens
            if prices:
                self.money += prices.of(usage.input_tokens, usage.output_tokens)
        elif self._budget.tokens or self._budget.money:
            self._warn(say(f"running.no_usage_{who}"))

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            logging.getLogger(__name__).warning(message)

    def spent(self, key: str) -> CannotEvaluate:
        currency = self.prices.currency if self.prices else ""
        limit = getattr(self._budget, key)
        self.exhausted = say(f"running.spent_{key}", limit=limit, currency=currency)
        return CannotEvaluate(self.exhausted)
