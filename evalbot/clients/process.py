"""A version's child processes, which cannot flood us, write to our log or outlive us."""

import asyncio
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import MAX_BYTES, too_long
from evalbot.clients.errors import BotCrashed, BotError, TimedOut, Unavailable
from evalbot.errors import CannotEvaluate
from evalbot.messages import os_reason, say
from evalbot.secrets import bot_environment

INSIDE = Path(__file__).with_name("inside")
_SETUP_SECONDS = 1800
_NOT_FOUND = 127
_LOG_BYTES = 16_000
_CAUSE = re.compile(r"[\w.$]*(Error|Exception)( \[\w+\])?: |Exception in thread |panic: ")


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

    def ending(self, who: str) -> str:
        if self.status is not None and self.status < 0:
            return say("bot.killed", who=who, signal=-self.status)
        return say("bot.exited", who=who, status=self.status)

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
        return say("bot.printed_nothing")
    # Python ends on the cause. Node and Java put a stack after it.
    lines = [line for line in lines if not line.startswith(("at ", "Node.js v"))] or lines
    if any(line.startswith("Traceback (most recent") for line in lines):
        return say("bot.printed", text=lines[-1])
    causes = [line for line in lines[:-4] if _CAUSE.match(line)]
    hidden = [] if any(map(_CAUSE.match, lines[-4:])) else causes[-1:]
    return say("bot.printed", text=" ".join(hidden or lines[-4:]))


class BotEnvironment:
    """Where one version's programs run: its folder, its environment and its interpreter."""

    def __init__(self, checkout: Checkout, python: str | None = None) -> None:
        self.checkout = checkout
        self._named = python
        self._layer: Path | None = None
        self._environ: dict[str, str] | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._processes: set[Process] = set()

    @property
    def interpreters(self) -> list[str]:
        """Those that may have the bot's packages, the likeliest first."""
        if self._layer:
            return [str(self._layer / "bin" / "python")]
        if not self._named:
            return list(dict.fromkeys((self._default_python(), sys.executable)))
        if found := self._find_named():
            return [found]
        raise CannotEvaluate(say("bot.no_interpreter", name=self._named))

    async def set_up(self, commands: Sequence[str]) -> None:
        """Python packages go to a layer of this version's own, over those already installed."""
        named = self._find_named()
        layer = self._folder("packages")
        python = shlex.quote(named or self._default_python())
        script = shlex.quote(str(INSIDE / "evalbot_layer.py"))
        try:
            await self.run(f"{python} {script} {shlex.quote(str(layer))}", "`setup`", 120)
            self._use(layer)
            for command in commands:
                await self.run(command, "`setup`", _SETUP_SECONDS, keep_output=False)
        except TimedOut:
            raise CannotEvaluate(say("bot.slow_setup", minutes=_SETUP_SECONDS // 60)) from None
        except BotError as error:
            raise CannotEvaluate(str(error)) from None
        if self._find_named() != named:  # `setup` made the very interpreter that was named
            self._use(None)

    async def start(
        self,
        command: str | Sequence[str],
        keep_output: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> Process:
        arguments = command
        if isinstance(command, str):
            arguments = ["/bin/sh", "-c", self.checkout.own_paths(command)]
        self._environ = self._environ or self._environment()
        environ = {**self._environ, **(variables or {})}
        try:
            process = await Process.start(arguments, self.checkout.folder, environ, keep_output)
        except (OSError, ValueError) as error:
            why = os_reason(error) if isinstance(error, OSError) else error
            raise Unavailable(say("bot.not_started", program=arguments[0], why=why)) from None
        self._processes.add(process)
        return process

    async def stop(self, process: Process, grace: float = 0) -> None:
        await process.stop(grace)
        self._processes.discard(process)

    async def run(
        self,
        command: str,
        name: str,
        seconds: float,
        stdin: bytes = b"",
        on_log: Callable[[str], None] = lambda _: None,
        keep_output: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> bytes:
        """The stdout of a command that succeeds. Raises a `BotError` otherwise."""
        process = await self.start(command, keep_output, variables)
        try:
            process.send(stdin, last=True)
            async with asyncio.timeout(seconds):
                await process.wait()
        except TimeoutError:
            raise TimedOut(seconds).after(process.output) from None
        finally:
            await self.stop(process)
            on_log(log := process.take_log())
        if process.status:
            printed = log or process.output[-_LOG_BYTES:].decode(errors="replace")
            kind = Unavailable if process.status == _NOT_FOUND else BotCrashed
            raise kind(f"{process.ending(name)} {last_words(printed)}").after(process.output)
        return bytes(process.output)

    async def close(self) -> None:
        await asyncio.gather(*(self.stop(process, grace=2) for process in list(self._processes)))
        if self._scratch:
            self._scratch.cleanup()

    def _use(self, layer: Path | None) -> None:
        self._layer = layer
        self._environ = None

    def _environment(self) -> dict[str, str]:
        environ = bot_environment(self.checkout.environ) | {
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",
        }
        environ.setdefault("PYTHONUTF8", "1")
        programs, modules = list[Path](), list[Path]()
        if self._layer:
            environ["VIRTUAL_ENV"] = str(self._layer)
            programs.append(self._layer / "bin")
            # A script that was installed earlier, such as uvicorn, runs on the interpreter below.
            modules += self._layer.glob("lib/*/site-packages")
        if named := self._find_named():
            programs += [self._alias(named), Path(named).parent]
        elif not self._which("python"):
            programs.append(self._alias(self._default_python()))
        if self.checkout.working_folder:
            environ["EVALBOT_WORKING_FOLDER"] = str(self.checkout.working_folder)
            environ["EVALBOT_FOLDER"] = str(self.checkout.folder)
            modules.insert(0, INSIDE)
        for name, first in (("PATH", programs), ("PYTHONPATH", modules)):
            if first:
                rest = environ.get(name, os.defpath if name == "PATH" else "")
                environ[name] = os.pathsep.join(filter(None, (*map(str, first), rest)))
        return environ

    def _find_named(self) -> str | None:
        if not self._named:
            return None
        is_path = "/" in self._named
        return self._which(str(self.checkout.locate(self._named)) if is_path else self._named)

    def _alias(self, python: str) -> Path:
        """A folder where `python` is that interpreter. A link would lose its virtualenv."""
        folder = self._folder("bin")
        for name in ("python", "python3"):
            (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(python)} "$@"\n')
            (folder / name).chmod(0o755)
        return folder

    def _folder(self, name: str) -> Path:
        self._scratch = self._scratch or tempfile.TemporaryDirectory(
            prefix="evalbot-", ignore_cleanup_errors=True
        )
        folder = Path(self._scratch.name, name)
        folder.mkdir(exist_ok=True)
        return folder

    def _default_python(self) -> str:
        return self._which("python") or self._which("python3") or sys.executable

    def _which(self, program: str) -> str | None:
        return shutil.which(program, path=self.checkout.environ.get("PATH", os.defpath))
