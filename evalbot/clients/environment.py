"""Where one version's programs run: its folder, its environment and its interpreter."""

import asyncio
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import dump
from evalbot.clients.errors import BotCrashed, BotError, Unavailable
from evalbot.clients.process import Process, last_words
from evalbot.errors import CannotEvaluate
from evalbot.secrets import bot_environment
from evalbot.targets.bot import Conversation

INSIDE = Path(__file__).with_name("inside")
_SETUP_SECONDS = 1800
_NOT_FOUND = 127


class BotEnvironment:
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
            return list(dict.fromkeys((_default_python(), sys.executable)))
        if found := self._find_named():
            return [found]
        raise CannotEvaluate(f"There is no interpreter `{self._named}`. Check `target.python`.")

    async def set_up(self, commands: Sequence[str]) -> None:
        """Python packages go to a layer of this version's own, over those already installed."""
        named = self._find_named()
        layer = self._folder("packages")
        python = shlex.quote(named or _default_python())
        script = shlex.quote(str(INSIDE / "evalbot_layer.py"))
        try:
            await self.run(f"{python} {script} {shlex.quote(str(layer))}", "`setup`", 120)
            self._use(layer)
            for command in commands:
                await self.run(command, "`setup`", _SETUP_SECONDS, keep_output=False)
        except BotError as fault:
            raise CannotEvaluate(str(fault)) from None
        except TimeoutError:
            raise CannotEvaluate(f"`setup` took over {_SETUP_SECONDS // 60} minutes.") from None
        if self._find_named() != named:  # `setup` made the very interpreter that was named
            self._use(None)

    async def start(
        self,
        command: str | Sequence[str],
        keep_output: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> Process:
        arguments = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        self._environ = self._environ or self._environment()
        environ = {**self._environ, **(variables or {})}
        try:
            process = await Process.start(arguments, self.checkout.folder, environ, keep_output)
        except (OSError, ValueError) as error:
            raise Unavailable(f"`{arguments[0]}` could not be started: {error}.") from None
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
        conversation: Conversation | None = None,
        keep_output: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> bytes:
        """The stdout of a command that succeeds. Raises `TimeoutError` or a `BotError`."""
        process = await self.start(command, keep_output, variables)
        try:
            process.send(dump(conversation.request) + b"\n" if conversation else b"", last=True)
            async with asyncio.timeout(seconds):
                await process.wait()
        finally:
            await self.stop(process)
            log = process.take_log()
            if conversation:
                conversation.log += log
        if process.status:
            printed = log or process.output[-16_000:].decode(errors="replace")
            kind = Unavailable if process.status == _NOT_FOUND else BotCrashed
            raise kind(f"{name} {process.ending}. {last_words(printed)}")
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
        elif not shutil.which("python"):
            programs.append(self._alias(_default_python()))
        if self.checkout.main:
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
        return shutil.which(str(self.checkout.locate(self._named)) if is_path else self._named)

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


def _default_python() -> str:
    return shutil.which("python") or shutil.which("python3") or sys.executable
