"""Sends again what a server did not take, and slows everybody down when it says 429."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from evalbot.errors import CannotEvaluate
from evalbot.targets.faults import Throttled, Unserved

T = TypeVar("T")

FIRST_WAIT = 0.5
MAX_WAIT = 120
_MAX_BACKOFF = 8
_RETRIES = 3
_THROTTLED_RETRIES = 7
_MAX_RETRIES = 30

waited: ContextVar[float] = ContextVar("waited", default=0)
"""The seconds that this task has spent held back, which are not the bot's."""


def backoff(retries: int) -> float:
    return float(min(FIRST_WAIT * 2**retries, _MAX_BACKOFF) * random.uniform(0.75, 1))


class Pace:
    """One for each server, shared by all who call it."""

    def __init__(self) -> None:
        self.patient = True
        """If false, the server seems to be down, and gets only one more try."""
        self._served = 0
        self._active = 0
        self._limit = float("inf")
        self._resume_at = 0.0
        self._room = asyncio.Event()

    async def send(self, attempt: Callable[[], Awaitable[T]]) -> T:
        retries, in_vain, since, served = 0, 0, time.monotonic(), self._served
        while True:
            try:
                return await self._try(attempt)
            except Unserved as fault:
                if (fault.wait or 0) > MAX_WAIT:
                    raise CannotEvaluate(
                        f"{fault} It asks to wait {fault.wait:.0f} s, and evalbot waits at most "
                        f"{MAX_WAIT} s. Run again later."
                    ) from None
                throttled = isinstance(fault, Throttled)
                if throttled and served != self._served:  # others get through: our turn will come
                    in_vain, since, served = 0, time.monotonic(), self._served
                allowed = (_THROTTLED_RETRIES if throttled else _RETRIES) if self.patient else 1
                too_long = time.monotonic() - since > MAX_WAIT
                if in_vain >= allowed or retries >= _MAX_RETRIES or too_long:
                    raise
                wait = backoff(in_vain) if fault.wait is None else max(fault.wait, backoff(0) / 5)
                if throttled:
                    self._slow_down(wait if fault.wait else backoff(0))
            retries, in_vain = retries + 1, in_vain + 1
            await self._sleep(wait)

    async def _try(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while (pause := self._resume_at - time.monotonic()) > 0 or self._active + 1 > self._limit:
            await (self._sleep(pause) if pause > 0 else self._wait_for_room())
        self._active += 1
        try:
            answer = await attempt()
        finally:
            self._active -= 1
            self._room.set()
        self._served += 1
        self._limit += 1 / self._limit  # one more at a time after each round of answers
        return answer

    def _slow_down(self, seconds: float) -> None:
        now = time.monotonic()
        if now >= self._resume_at:  # a burst of refusals is one signal
            self._limit = max(1, min(self._limit, self._active + 1) / 2)
        self._resume_at = max(self._resume_at, now + seconds)

    async def _wait_for_room(self) -> None:
        start = time.monotonic()
        self._room.clear()
        await self._room.wait()
        waited.set(waited.get() + time.monotonic() - start)

    async def _sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        waited.set(waited.get() + seconds)
