"""The `http` target: any JSON in, any JSON or stream out."""

import re

from evalbot.suite.target import HttpTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.data import as_text, load_or_keep
from evalbot.targets.faults import Fault, Mishap
from evalbot.targets.pace import Pace
from evalbot.targets.reply import Answer, is_reply, parse_reply
from evalbot.targets.response import Response
from evalbot.targets.server import Server
from evalbot.targets.stream import assemble, read_events
from evalbot.targets.template import fill_body, fill_headers, fill_url, search
from evalbot.targets.web import Web
from evalbot.values import Json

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
        self, target: HttpTarget, web: Web, pace: Pace, timeout: float, server: Server | None
    ) -> None:
        self._target = target
        self._web = web
        self._pace = pace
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
            response = await self._pace.send(lambda: self._send(conversation))
        except Fault as fault:
            conversation.log += await self._server.log_after(fault) if self._server else ""
            raise
        conversation.headers = response.headers
        return parse_reply(self._read(response, conversation))

    def forget(self, conversation: Conversation) -> None:
        self._sessions.discard(conversation.session)

    async def rest(self) -> None:
        if self._server and not self._server.own_port:
            await self._web.close()
            await self._server.stop()

    async def _send(self, conversation: Conversation) -> Response:
        await self.open()
        target = self._target
        url, headers = (
            fill_url(target.url, conversation),
            fill_headers(target.headers, conversation),
        )
        bare = target.method == "GET" and target.body is None
        body = None if bare else fill_body(target.body, headers, conversation)
        sent = self._web.send(target.method, url, headers, body, self._timeout, conversation)
        return (await sent).checked()

    def _read(self, response: Response, conversation: Conversation) -> Json:
        text = response.text
        if (events := read_events(text, response.media_type)) is not None:
            told = {key: it for event in events for key, it in event.items() if it is not None}
            _remember(conversation, told)
            return assemble(events, self._paths)
        if _WEB_PAGE.match(text):
            raise Fault(f"{response.origin} answered with a web page. Check the URL and the login.")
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
            raise Mishap(f"The bot reported an error: {as_text(found['error'])}")
        main = "messages" if "messages" in found else "text"
        if main in found and found[main] is None and not found.get("calls"):
            path = self._paths[main]
            raise Fault(f"`reply.{main}` (`{path}`) finds nothing in the reply: {as_text(data)}")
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
            raise Fault(
                f"The reply has no `text`, but it has `{name}`. Write `reply: {{text: {name}}}` "
                'under `target`, or `reply: "@"` if the whole JSON is the answer.'
            )
