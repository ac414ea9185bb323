"""The `python` target: a function, in as many worker processes as are worth starting."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from time import monotonic

from evalbot.clients.process import BotEnvironment
from evalbot.clients.retry import held_back
from evalbot.clients.worker import Worker
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.suite.target import PythonTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.reply import Answer, parse_reply

_SLOW_REPLY_SECONDS = 0.2
_WORK_PER_START = 2
_RECONSIDER_SECONDS = 0.05


class PythonBot(Bot):
    def __init__(self, target: PythonTarget, environment: BotEnvironment, timeout: float) -> None:
        self._target = target
        self._environment = environment
        self._timeout = timeout
        self._python: str | None = None
        self._idle: list[Worker] = []
        self._free = asyncio.Semaphore(0)
        # A conversation stays with one process, whose memory may hold its session.
        self._busy: dict[str, Worker] = {}
        self._workers = 0
        self._waiting = 0
        self._start_seconds = 0.0
        self._reply_seconds = 0.0
        self._last_replies = deque([0.0, 0.0], maxlen=2)
        self._replying_since: dict[str, float] = {}

    async def open(self) -> None:
        if not self._python:
            start = monotonic()
            worker = await self._start()
            self._start_seconds = monotonic() - start
            self._python = worker.python
            self._release(worker)
            if not (self._environment.checkout.main or self._environment.checkout.working_folder):
                logging.getLogger(__name__).info(
                    say("bot.calling", function=self._target.call, python=worker.python)
                )

    async def reply(self, conversation: Conversation) -> Answer:
        if conversation.session not in self._busy:
            with held_back():
                self._busy[conversation.session] = await self._take()
        worker = self._busy[conversation.session]
        self._replying_since[conversation.session] = monotonic()
        try:
            value = await worker.call(conversation.request, timeout=self._timeout)
            return parse_reply(value, conversation.messages[-1]["content"])
        finally:
            self._last_replies.append(monotonic() - self._replying_since.pop(conversation.session))
            self._reply_seconds += self._last_replies[-1]
            conversation.log += worker.take_log()

    def forget(self, conversation: Conversation) -> None:
        if worker := self._busy.pop(conversation.session, None):
            self._release(worker)

    async def _take(self) -> Worker:
        self._waiting += 1
        try:
            while not self._another_pays():
                with suppress(TimeoutError):
                    async with asyncio.timeout(_RECONSIDER_SECONDS):
                        await self._free.acquire()
                        return self._idle.pop()
            return await self._start()
        except CannotEvaluate as error:
            raise CannotEvaluate(say("bot.one_process", why=error)) from None
        finally:
            self._waiting -= 1

    def _another_pays(self) -> bool:
        """A quick bot frees a worker sooner than another could import it.

        So one is added if replies are slow (twice, as a first one may load something), or once
        they have taken much longer than all the imports.
        """
        if self._workers >= len(self._busy) + self._waiting:
            return False
        now = monotonic()
        worked = self._reply_seconds + sum(now - since for since in self._replying_since.values())
        return (
            min(self._last_replies) >= _SLOW_REPLY_SECONDS
            or worked > _WORK_PER_START * self._start_seconds * self._workers
        )

    def _release(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._free.release()

    async def _start(self) -> Worker:
        self._workers += 1
        worker = Worker(
            self._environment, self._target.call, self._target.start_timeout, self._python
        )
        await worker.start()
        return worker
