"""The `http` target: any JSON in, any JSON or stream out."""

import asyncio
import re
import socket
from contextlib import suppress
from urllib.parse import urljoin

from evalbot.clients.data import as_text, load_or_keep, reading, search
from evalbot.clients.errors import BotCrashed, BotError, TimedOut
from evalbot.clients.http import HttpClient, Response, parse_url
from evalbot.clients.process import BotEnvironment, Process, last_words
from evalbot.clients.retry import RateLimiter
from evalbot.conversations.streams import events_in, from_events
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.suite.target import HttpTarget
from evalbot.targets.bot import Bot, Conversation, fill_body, fill_headers, fill_url
from evalbot.targets.reply import Answer, is_reply, note_calls, parse_reply
from evalbot.values import Json

_DYING_SECONDS = 0.5
_USUAL_NAMES = ("answer", "response", "reply", "output", "message", "content", "result", "data")
# These need no path. `state` does: in a bot's own format it means something else.
_KEPT = {
    "sources": list,
    "calls": list,
    "usage": dict,
    "refused": bool,
    "escalated": bool,
    "error": object,
}
_WEB_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)


class HttpBot(Bot):
    def __init__(
        self,
        target: HttpTarget,
        client: HttpClient,
        limiter: RateLimiter,
        timeout: float,
        server: "Server | None",
    ) -> None:
        self._target = target
        self._client = client
        self._limiter = limiter
        self._timeout = timeout
        self._server = server
        self._sessions: set[str] = set()
        self._paths = target.reply.model_dump(exclude_none=True) if target.reply else {}

    async def open(self) -> None:
        if self._server:
            await self._server.ensure_up()

    async def begin(self, conversation: Conversation) -> None:
        if self._server:
            alone = not self._sessions
            self._sessions.add(conversation.session)
            await self._server.ensure_up(unused=alone)

    async def reply(self, conversation: Conversation) -> Answer:
        try:
            response = await self._limiter.send(lambda: self._send(conversation))
        except BotError as error:
            conversation.log += await self._server.log_after(error) if self._server else ""
            note_calls(error, lambda sent: self._answer(Response("", 200, {}, sent), conversation))
            raise
        conversation.headers = response.headers
        return self._answer(response, conversation)

    def _answer(self, response: Response, conversation: Conversation) -> Answer:
        return parse_reply(self._read(response, conversation), conversation.messages[-1]["content"])

    def forget(self, conversation: Conversation) -> None:
        self._sessions.discard(conversation.session)

    async def rest(self) -> None:
        if self._server and not self._server.own_port:
            await self._client.close()
            await self._server.stop()

    async def _send(self, conversation: Conversation) -> Response:
        await self.open()
        target = self._target
        url = fill_url(target.url, conversation)
        headers = fill_headers(target.headers, conversation)
        bare = target.method == "GET" and target.body is None
        body = None if bare else fill_body(target.body, headers, conversation)
        sent = self._client.send(target.method, url, headers, body, self._timeout, conversation)
        return (await sent).checked()

    @reading()
    def _read(self, response: Response, conversation: Conversation) -> Json:
        text = response.text
        if (
            events := events_in(text, response.media_type or "text/plain", self._paths)
        ) is not None:
            told = {key: it for event in events for key, it in event.items() if it is not None}
            _remember(conversation, told)
            return from_events(events, self._paths)
        if _WEB_PAGE.match(text):
            raise BotError(say("server.web_page", server=response.origin))
        is_json = self._paths or response.media_type.endswith("json")
        data = response.json() if is_json else load_or_keep(text)
        _remember(conversation, data)
        if self._paths:
            return self._pick(data)
        if isinstance(data, dict) and not is_reply(data):
            _check_not_wrapped(data)
            return text
        return data if is_json else text

    def _pick(self, data: Json) -> Json:
        found = {name: search(path, data) for name, path in self._paths.items()}
        if found.get("error"):
            raise BotCrashed(say("bot.reported", error=as_text(found["error"])))
        main = "messages" if "messages" in found else "text"
        if main in found and found[main] is None and not found.get("calls"):
            path = self._paths[main]
            raise BotError(say("reply.path_finds_nothing", key=main, path=path, text=as_text(data)))
        usual = data if isinstance(data, dict) else {}
        if main in found:
            usual = {name: it for name, it in usual.items() if isinstance(it, _KEPT.get(name, ()))}
        return {"text": None} | usual | found


def _remember(conversation: Conversation, data: Json) -> None:
    """A server may give its conversation's id only once."""
    both = isinstance(conversation.previous, dict) and isinstance(data, dict)
    conversation.previous = conversation.previous | data if both else data


def _check_not_wrapped(data: dict[str, Json]) -> None:
    for name in _USUAL_NAMES:
        if name in data:
            raise BotError(say("reply.wrapped", name=name))


class Server:
    def __init__(
        self, target: HttpTarget, environment: BotEnvironment, client: HttpClient, own_port: bool
    ) -> None:
        self.own_port = own_port
        """If false, the other version's server will need this port."""
        self._target = target
        self._environment = environment
        self._client = client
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

    async def log_after(self, error: BotError) -> str:
        """A dying server still takes connections for an instant, and would cost another trial."""
        self._hung |= isinstance(error, TimedOut)
        if self._process and isinstance(error, BotCrashed):
            with suppress(TimeoutError):
                async with asyncio.timeout(_DYING_SECONDS):
                    await self._process.wait()
        return self._process.take_log() if self._process else ""

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            await self._environment.stop(process, grace=2)

    async def _start(self) -> None:
        if await self._listens():
            raise CannotEvaluate(say("server.port_taken", server=self._origin))
        self._process = process = await self._environment.start(
            self._target.start or "", keep_output=False, variables={"PORT": str(self._port)}
        )
        process.send(b"", last=True)
        seconds = self._target.start_timeout
        hint: str | None = say("server.stay_and_listen")
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while process.status is None:
                    if not (hint := await self._unready()):
                        return
                    await asyncio.sleep(0.03)
                await process.wait()
        if process.status is None:
            why = say("server.not_ready", server=self._origin, seconds=seconds)
        else:
            why = say("server.ended_early", ending=process.ending("`start`"))
        hint = "" if process.status else f" {hint}"
        raise CannotEvaluate(f"{why}{hint} {last_words(process.take_log())}")

    async def _unready(self) -> str | None:
        """What is amiss, if it is not ready."""
        if not self._target.ready:
            return None if await self._listens() else say("server.stay_and_listen")
        url = urljoin(self._target.url, self._target.ready)
        headers = {name: text for name, text in self._target.headers.items() if "{{" not in text}
        try:
            status = (await self._client.send("GET", url, headers, None, timeout=5)).status
        except BotError:
            return say("server.stay_and_listen")
        return None if 200 <= status < 300 else say("server.ready_answered", status=status)

    async def _listens(self) -> bool:
        try:
            _, writer = await asyncio.open_connection(self._address.host, self._port)
        except OSError:
            return False
        writer.close()
        return True


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
