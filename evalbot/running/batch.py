"""Many trials at once, until they are done or the bot proves to be down.

Failures in a row prove nothing: neighbours in a suite fail together, and failures come back
faster than answers. So they only pause the queue. Trials in flight end, a few from all over
the rest are tried, and the run stops only if not one of those is answered.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from evalbot.clients.errors import BotError, Unavailable
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate, EvalbotError
from evalbot.messages import say
from evalbot.suite.case import Case

_STREAK = 5
_PROBES = 6
_WORTH_FINISHING = 20  # a suite may well end on its hardest cases

RunTrial = Callable[[Case], Awaitable[BotError | None]]


class Dispatcher:
    def __init__(self, concurrency: int, limiter: RateLimiter) -> None:
        self._concurrency = concurrency
        self._limiter = limiter
        self._answers = 0
        self._failed: dict[str, BotError] = {}
        """By case, since the last answer."""
        self._paused = False

    async def run(self, cases: Iterable[Case], trial: RunTrial) -> None:
        """Raises `CannotEvaluate` to give up, once the trials in flight have ended."""
        queue = deque(cases)
        while queue:
            await self._drain(queue, trial, pausing=True)
            if self._in_doubt():
                before = self._answers
                await self._drain(_take_spread(queue, _PROBES), trial, pausing=False)
                if self._answers == before:
                    self._give_up_if_down(left=len(queue))

    async def _drain(self, queue: deque[Case], trial: RunTrial, pausing: bool) -> None:
        reasons: list[Exception] = []

        async def work() -> None:
            while queue and not reasons and not (pausing and self._paused):
                case = queue.popleft()
                try:
                    self._note(case, await trial(case))
                except (EvalbotError, OSError) as reason:
                    reasons.append(reason)

        self._paused = False
        async with asyncio.TaskGroup() as workers:
            for _ in range(min(self._concurrency, len(queue))):
                workers.create_task(work())
        if reasons:
            raise reasons[0]

    def _note(self, case: Case, fault: BotError | None) -> None:
        if fault:
            self._failed[case.id] = fault
        else:
            self._answers += 1
            self._failed.clear()
        self._limiter.patient = not self._in_doubt()
        self._paused |= self._in_doubt()

    def _in_doubt(self) -> bool:
        faults = self._failed.values()
        return len(faults) >= _STREAK or any(isinstance(fault, Unavailable) for fault in faults)

    def _give_up_if_down(self, left: int) -> None:
        faults = list(self._failed.values())
        outage = bool(faults) and all(isinstance(fault, Unavailable) for fault in faults)
        if outage and not self._answers:
            raise CannotEvaluate(str(faults[-1]))
        if len(faults) >= _STREAK and left > (_WORTH_FINISHING if self._answers else 0):
            raise CannotEvaluate(say("running.down", n=len(faults), why=faults[-1]))


def _take_spread(queue: deque[Case], count: int) -> deque[Case]:
    last = len(queue) - 1
    places = {round(last * step / (count - 1)) for step in range(count)} if queue else set()
    taken: deque[Case] = deque()
    for place in sorted(places, reverse=True):
        taken.appendleft(queue[place])
        del queue[place]
    return taken
