"""The checked-out bot's own server, launched by `start`."""

import asyncio
import socket
from contextlib import suppress
from urllib.parse import urljoin

from evalbot.errors import CannotEvaluate
from evalbot.suite.target import HttpTarget
from evalbot.targets.faults import Fault, Mishap, TimedOut
from evalbot.targets.host import Host
from evalbot.targets.process import Process, last_words
from evalbot.targets.web import Web, parse_url

_DYING_SECONDS = 0.5
_STAY_AND_LISTEN = "It must stay in the foreground and listen on `$PORT`."


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(self, target: HttpTarget, host: Host, web: Web, own_port: bool) -> None:
        self.own_port = own_port
        """If false, the other version's server will need this port."""
        self._target = target
        self._host = host
        self._web = web
        self._address, self._origin = parse_url(target.url)
        self._port = self._address.port or (443 if self._address.scheme == "https" else 80)
        self._process: Process | None = None
        self._hung = False
        self._starting = asyncio.Lock()

    async def ensure_up(self, unused: bool = False) -> None:
        """Starts it, or starts it again: a crash must cost only the trials that it cut short.

        After a time-out it may be stuck, or act during a later trial. So it is replaced, but only
        when `unused`: its memory may hold other conversations.
        """
        async with self._starting:
            if not self._process or self._process.status is not None or (unused and self._hung):
                self._hung = False
                await self.stop()
                await self._start()

    async def log_after(self, fault: Fault) -> str:
        """A dying server still takes connections for an instant, and would cost another trial."""
        self._hung |= isinstance(fault, TimedOut)
        if self._process and isinstance(fault, Mishap):
            with suppress(TimeoutError):
                async with asyncio.timeout(_DYING_SECONDS):
                    await self._process.wait()
        return self._process.take_log() if self._process else ""

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            await self._host.stop(process, grace=2)

    async def _start(self) -> None:
        if await self._listens():
            raise CannotEvaluate(
                f"Another program already listens at {self._origin}, and would be tested in place "
                "of the bot. Write `${PORT}` in `url` and `start` to get a free port."
            )
        self._process = process = await self._host.start(
            self._target.start or "", keep_output=False, variables={"PORT": str(self._port)}
        )
        process.send(b"", last=True)
        seconds = self._target.start_timeout
        hint: str | None = _STAY_AND_LISTEN
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while process.status is None:
                    if not (hint := await self._unready()):
                        return
                    await asyncio.sleep(0.03)
                await process.wait()
        if process.status is None:
            why = f"was not ready at {self._origin} within {seconds:g} s (`start_timeout`)"
        else:
            why = f"{process.ending} before it was ready"
        hint = "" if process.status else f" {hint}"
        raise CannotEvaluate(f"`start` {why}.{hint} {last_words(process.take_log())}")

    async def _unready(self) -> str | None:
        """What is amiss, if it is not ready."""
        if not self._target.ready:
            return None if await self._listens() else _STAY_AND_LISTEN
        url = urljoin(self._target.url, self._target.ready)
        headers = {name: text for name, text in self._target.headers.items() if "{{" not in text}
        try:
            status = (await self._web.send("GET", url, headers, None, timeout=5)).status
        except Fault:
            return _STAY_AND_LISTEN
        return None if 200 <= status < 300 else f"The path in `ready` answered {status}."

    async def _listens(self) -> bool:
        try:
            _, writer = await asyncio.open_connection(self._address.host, self._port)
        except OSError:
            return False
        writer.close()
        return True
