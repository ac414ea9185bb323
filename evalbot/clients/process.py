"""A child process that cannot flood us, write to our log or outlive us."""

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

from evalbot.clients.data import MAX_BYTES, too_long

_LOG_BYTES = 16_000


class Process(asyncio.SubprocessProtocol):
    """Unlike `asyncio`'s own, it has ended when it exits, even if a child still holds its pipes."""

    def __init__(self, keep_output: bool) -> None:
        self.output = bytearray()
        self.status: int | None = None
        self._keep_output = keep_output
        self._log = b""
        self._news = asyncio.Event()
        self._drained = asyncio.Event()

    @classmethod
    async def start(
        cls, command: Sequence[str], folder: Path, environ: Mapping[str, str], keep_output: bool
    ) -> Self:
        """Without `keep_output`, stdout goes to the log like stderr."""
        _, process = await asyncio.get_running_loop().subprocess_exec(
            lambda: cls(keep_output), *command, cwd=folder, env=environ, start_new_session=True
        )
        return process

    def send(self, data: bytes, last: bool = False) -> None:
        stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))
        if not stdin.is_closing():
            stdin.write(data)
            if last:
                stdin.close()

    async def line(self) -> bytes | None:
        """The next line of stdout, or `None` if there will be none."""
        while (end := self.output.find(b"\n")) < 0:
            if self.status is not None:
                await self._drain()
                return None
            await self._wait_for_news()
        line = bytes(self.output[:end])
        del self.output[: end + 1]
        return line

    async def wait(self) -> None:
        while self.status is None:
            await self._wait_for_news()
        await self._drain()
        if len(self.output) > MAX_BYTES:
            raise too_long()

    async def stop(self, grace: float = 0) -> None:
        """Ends the process and all that it started."""
        try:
            if grace and self.status is None:
                self._signal(signal.SIGTERM)
                await self._drain(grace)
        finally:
            if not self._transport.is_closing():
                self._signal(signal.SIGKILL)
                await self._drain()
                self._transport.close()

    def take_log(self) -> str:
        """The end of what was printed since the last time."""
        log, self._log = self._log, b""
        return log.decode(errors="replace")

    @property
    def ending(self) -> str:
        if self.status is not None and self.status < 0:
            return f"was killed by signal {-self.status}"
        return f"exited with status {self.status}"

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2 or not self._keep_output:
            self._log = (self._log + data)[-_LOG_BYTES:]
        elif len(self.output) <= MAX_BYTES:
            self.output += data
            self._news.set()

    def process_exited(self) -> None:
        self.status = self._transport.get_returncode()
        self._news.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._drained.set()

    async def _wait_for_news(self) -> None:
        if len(self.output) > MAX_BYTES:
            raise too_long()
        self._news.clear()
        await self._news.wait()

    async def _drain(self, seconds: float = 0.5) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._drained.wait()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._transport.get_pid(), number)


def last_words(log: str) -> str:
    """The end of a log, to follow a sentence about a failure."""
    lines = [line.strip() for line in log.splitlines() if line.strip(" ^~\t")]
    if not lines:
        return "It printed nothing."
    # Python ends on the cause. Node and Java put a stack after it.
    lines = [line for line in lines if not line.startswith(("at ", "Node.js v"))] or lines
    is_traceback = any(line.startswith("Traceback (most recent") for line in lines)
    return f"It printed: {' '.join(lines[-1:] if is_traceback else lines[-4:])}"
