"""The `python` target: a function, in as many worker processes as there are trials at once."""

import asyncio
from contextlib import suppress

from evalbot.clients.environment import BotEnvironment
from evalbot.clients.retry import held_back
from evalbot.clients.worker import Worker
from evalbot.console import log
from evalbot.errors import CannotEvaluate
from evalbot.suite.target import PythonTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.reply import Answer, parse_reply

# A quick bot frees a process sooner than another could import it.
_WAIT_FOR_A_WORKER = 0.1


class PythonBot(Bot):
    def __init__(self, target: PythonTarget, host: BotEnvironment, timeout: float) -> None:
        self._target = target
        self._host = host
        self._timeout = timeout
        self._python: str | None = None
        self._idle: list[Worker] = []
        self._free = asyncio.Semaphore(0)
        # A conversation stays with one process, whose memory may hold its session.
        self._busy: dict[str, Worker] = {}

    async def open(self) -> None:
        if not self._python:
            worker = self._new_worker()
            await worker.start()
            self._python = worker.python
            self._release(worker)
            if not self._host.checkout.main:
                log(f"Calling {self._target.call} with {worker.python}.")

    async def reply(self, conversation: Conversation) -> Answer:
        if conversation.session not in self._busy:
            with held_back():
                self._busy[conversation.session] = await self._take()
        worker = self._busy[conversation.session]
        try:
            return parse_reply(await worker.call(conversation.request, timeout=self._timeout))
        finally:
            conversation.log += worker.take_log()

    def forget(self, conversation: Conversation) -> None:
        if worker := self._busy.pop(conversation.session, None):
            self._release(worker)

    async def _take(self) -> Worker:
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_FOR_A_WORKER):
                await self._free.acquire()
                return self._idle.pop()
        worker = self._new_worker()
        try:
            await worker.start()
        except CannotEvaluate as error:
            fix = "If the bot can run in one process only, set `concurrency: 1`."
            raise CannotEvaluate(f"{error}. {fix}") from None
        return worker

    def _release(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._free.release()

    def _new_worker(self) -> Worker:
        return Worker(self._host, self._target.call, self._target.start_timeout, self._python)
