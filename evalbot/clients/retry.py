"""Sends again what a server did not take, and slows everybody down when it says 429."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from evalbot.clients.errors import Retryable, Throttled
from evalbot.errors import CannotEvaluate
from evalbot.messages import say

T = TypeVar("T")

FIRST_WAIT = 0.5
_MAX_WAIT = 120
_MAX_DOUBLINGS = 4
_RETRIES = 3
_THROTTLED_RETRIES = 30
_PAUSES = 11  # they outlast a limit by the minute
_PAUSES_IF_NEVER_SERVED = 5

_held: ContextVar[float] = ContextVar("held", default=0)


def own_time() -> float:
    """A clock that stands still while this task is held back: that time is not the bot's."""
    return time.monotonic() - _held.get()


@contextmanager
def held_back() -> Iterator[None]:
    start = time.monotonic()
    try:
        yield
    finally:
        _held.set(_held.get() + time.monotonic() - start)


def backoff(retries: int) -> float:
    return FIRST_WAIT * (1 << min(retries, _MAX_DOUBLINGS)) * random.uniform(0.75, 1)


class RateLimiter:
    """One for each server, shared by all who call it."""

    def __init__(self) -> None:
        self.patient = True
        """If false, the server seems to be down, and gets only one more try."""
        self._served = False
        self._active = 0
        self._limit = float("inf")
        self._room = asyncio.Event()
        self._resume_at = 0.0
        self._pauses: list[float] = []
        """Since the last answer."""

    async def send(self, attempt: Callable[[], Awaitable[T]]) -> T:
        throttled = unserved = 0
        while True:
            try:
                return await self._try(attempt)
            except Throttled as error:
                throttled += 1
                if throttled > _THROTTLED_RETRIES or not self._pause(error):
                    raise
            except Retryable as error:
                unserved += 1
                _check_wait(error, (error.wait or 0) * unserved)
                if unserved > (_RETRIES if self.patient else 1):
                    raise
                with held_back():
                    await asyncio.sleep(error.wait or backoff(unserved - 1))

    async def _try(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while (pause := self._resume_at - time.monotonic()) > 0 or self._active + 1 > self._limit:
            self._room.clear()
            with held_back():
                await (asyncio.sleep(pause) if pause > 0 else self._room.wait())
        self._active += 1
        try:
            answer = await attempt()
        finally:
            self._active -= 1
            self._room.set()
        self._served = True
        self._pauses.clear()
        self._limit += 1 / self._limit  # one more at a time after each round of answers
        return answer

    def _pause(self, error: Throttled) -> bool:
        """Holds every request back, then lets half as many through. False if that is in vain."""
        now = time.monotonic()
        seconds = error.wait or 0
        if now >= self._resume_at:  # a burst of refusals is one signal
            if len(self._pauses) >= (_PAUSES if self._served else _PAUSES_IF_NEVER_SERVED):
                return False
            seconds = seconds or backoff(len(self._pauses))
            self._pauses.append(seconds)
            self._limit = max(1, min(self._limit, self._active + 1) / 2)
        _check_wait(error, max(seconds, sum(self._pauses)))
        self._resume_at = max(self._resume_at, now + seconds)
        return True


def _check_wait(error: Retryable, seconds: float) -> None:
    if seconds > _MAX_WAIT:
        raise CannotEvaluate(
            say("server.long_wait", seconds=seconds, most=_MAX_WAIT, why=error)
        ) from None
