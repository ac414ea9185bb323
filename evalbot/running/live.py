"""Traces from a live bot. Its event loop turns only while trials are wanted."""

import asyncio
from contextlib import AsyncExitStack, suppress

from evalbot.clients.checkout import Checkout
from evalbot.clients.errors import BotError
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.running.batch import Dispatcher
from evalbot.running.budget import Spending
from evalbot.running.progress import progress
from evalbot.running.source import Keep, Source, Wanted
from evalbot.running.trial import run_trial
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.targets.connect import BotConnection, connect


class Live(Source):
    def __init__(self, config: Config, checkout: Checkout, spending: Spending) -> None:
        self._config = config
        self._checkout = checkout
        self._spending = spending
        self._pace = RateLimiter()
        at_once = 1 if config.target.shares_environment else config.concurrency
        self._dispatcher = Dispatcher(at_once, self._pace)
        _allow_open_files(at_once * 8 + 64)
        # With a factory, the loop is ours alone: the other version has one too.
        self._loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._stack = AsyncExitStack()
        self._line: BotConnection | None = None
        self._interrupted = False
        self._task: asyncio.Task[None] | None = None

    def produce(self, wanted: Wanted, keep: Keep) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run(self._within_budget(wanted, keep))

    def interrupt(self) -> None:
        self._interrupted = True
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)

    def close(self) -> None:
        with self._loop:
            self._loop.run(self._stack.aclose())

    async def _within_budget(self, wanted: Wanted, keep: Keep) -> None:
        self._task = asyncio.current_task()
        if self._interrupted:  # before there was a task to cancel
            return
        try:
            async with asyncio.timeout(self._spending.seconds_left):
                await self._produce(wanted, keep)
        except TimeoutError:
            raise self._spending.spent("minutes") from None
        except BotError as fault:  # before any trial
            raise CannotEvaluate(str(fault)) from None

    async def _produce(self, wanted: Wanted, keep: Keep) -> None:
        line = self._line = self._line or await self._stack.enter_async_context(
            connect(self._config, self._checkout, self._pace)
        )
        # Every case has its first trial before any has its second, in case the run is cut short.
        rounds = range(max(count for _, count in wanted))
        cases = [case for done in rounds for case, count in wanted if count > done]
        with progress("main" if self._checkout.main else "Running", len(cases)) as advance:

            async def trial(case: Case) -> BotError | None:
                outcome = await run_trial(case, line, self._spending, self._pace)
                keep(case, outcome.trace)
                advance(outcome.fault is not None)
                return outcome.fault

            try:
                await line.bot.open()
                await self._dispatcher.run(cases, trial)
            finally:
                await line.bot.rest()


def _allow_open_files(count: int) -> None:
    """macOS starts at 256, and each trial in flight holds a socket or three pipes."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
