"""The `python` target: a function, in as many worker processes as there are trials at once."""

from evalbot.console import tell
from evalbot.suite.target import PythonTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.host import Host
from evalbot.targets.reply import Answer, parse_reply
from evalbot.targets.worker import Worker


class PythonBot(Bot):
    def __init__(self, target: PythonTarget, host: Host, timeout: float) -> None:
        self._target = target
        self._host = host
        self._timeout = timeout
        self._python: str | None = None
        self._idle: list[Worker] = []
        # A conversation stays with one process, whose memory may hold its session.
        self._busy: dict[str, Worker] = {}

    async def open(self) -> None:
        if not self._python:
            worker = self._new_worker()
            await worker.start()
            self._python = worker.python
            self._idle.append(worker)
            if not self._host.checkout.main:
                tell(f"Calling {self._target.call} with {worker.python}.")

    async def reply(self, conversation: Conversation) -> Answer:
        if conversation.session not in self._busy:
            self._busy[conversation.session] = (
                self._idle.pop() if self._idle else self._new_worker()
            )
        worker = self._busy[conversation.session]
        try:
            return parse_reply(await worker.call(conversation.request, timeout=self._timeout))
        finally:
            conversation.log += worker.take_log()

    def forget(self, conversation: Conversation) -> None:
        if worker := self._busy.pop(conversation.session, None):
            self._idle.append(worker)

    def _new_worker(self) -> Worker:
        return Worker(self._host, self._target.call, self._target.start_timeout, self._python)
