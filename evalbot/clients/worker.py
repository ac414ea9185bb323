"""A team's Python function, called in a process of its own."""

import asyncio

from evalbot.clients.data import dump, load, reading, too_long
from evalbot.clients.errors import BotCrashed, BotError, TimedOut
from evalbot.clients.inside.evalbot_worker import MARK
from evalbot.clients.process import INSIDE, BotEnvironment, Process, last_words
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.values import Json


class Worker:
    """Takes one call at a time. After a crash or a time-out, the next call gets a new process.

    Closing the environment ends it.
    """

    def __init__(
        self,
        environment: BotEnvironment,
        function: str,
        start_timeout: float = 120,
        python: str | None = None,
    ) -> None:
        self.python = python
        """The interpreter that could import the function."""
        self._environment = environment
        self._function = function
        self._start_timeout = start_timeout
        self._process: Process | None = None
        self._log = ""

    async def start(self) -> Process:
        """Raises `CannotEvaluate` if the function cannot be imported."""
        if self._process and self._process.status is None:
            return self._process
        await self._stop()
        reasons = []
        for python in [self.python] if self.python else self._environment.interpreters:
            try:
                script = str(INSIDE / "evalbot_worker.py")
                self._process = await self._environment.start([python, script, self._function])
                answer = await self._listen(self._process, self._start_timeout)
            except TimeoutError:
                answer = {"error": say("bot.slow_load", seconds=self._start_timeout)}
            except BotError as error:
                answer = {"error": str(error)}
            if self._process and not answer:
                self.python = python
                return self._process
            await self._stop()
            why = answer.get("error") or say("bot.no_function", name=answer.get("no_function"))
            reasons.append(say("bot.not_loaded", function=self._function, python=python, why=why))
            if not answer.get("missing"):
                raise CannotEvaluate(reasons[-1])
        raise CannotEvaluate(say("bot.missing_package", why=reasons[0]))

    async def call(self, *arguments: Json, timeout: float) -> Json:
        """The function's result. Raises a `BotError` if it raises, crashes or hangs."""
        process = await self.start()
        process.send(dump(arguments) + b"\n")
        try:
            answer = await self._listen(process, timeout)
        except TimeoutError:
            raise TimedOut(timeout) from None
        if "too_long" in answer:
            raise too_long()
        if "error" in answer:
            raise BotCrashed(say("bot.raised", function=self._function, error=answer["error"]))
        return answer["value"]

    def take_log(self) -> str:
        log, self._log = self._log, ""
        return log

    async def _listen(self, process: Process, seconds: float) -> Json:
        try:
            async with asyncio.timeout(seconds):
                while (line := await process.line()) is not None:
                    if line.startswith(MARK.encode()):
                        with reading():
                            return load(line[len(MARK) :].decode())
        except BaseException:
            await self._stop()
            raise
        finally:
            self._log = process.take_log()
        await self._stop()
        who = say("bot.process_of", function=self._function)
        raise BotCrashed(f"{process.ending(who)} {last_words(self._log)}")

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            await self._environment.stop(process)
