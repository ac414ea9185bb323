"""What evalbot asks beside the conversation: `reset`, `state` and `version`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from evalbot.clients.data import as_text, decode, load
from evalbot.clients.environment import BotEnvironment
from evalbot.clients.errors import BotError, Unavailable
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.suite.target import Hook, HttpTarget, OwnBot
from evalbot.targets.bot import Conversation
from evalbot.targets.template import fill_body, fill_headers, fill_url, search
from evalbot.values import Json

if TYPE_CHECKING:
    from evalbot.clients.http import HttpClient


@dataclass(frozen=True)
class Hooks:
    target: OwnBot
    host: BotEnvironment
    web: Callable[[], "HttpClient"]
    pace: RateLimiter
    timeout: float
    variables: Mapping[str, str]
    """For commands, beside the bot's environment."""

    async def reset(self, conversation: Conversation) -> None:
        if self.target.reset:
            await self._ask("reset", self.target.reset, conversation)

    async def state(self, conversation: Conversation) -> Json:
        """What the real tools hold, or `None` if there is no way to look."""
        if not (hook := self.target.state):
            return None
        state = _picked("state", hook, await self._ask("state", hook, conversation))
        if state is None:
            raise Unavailable("`state` found nothing. It must give the tools' state as JSON.")
        return state

    async def check_version(self) -> None:
        if not (hook := self.target.version):
            return
        checkout = self.host.checkout
        expected = checkout.commit if checkout.main else hook.expect or checkout.commit
        if not expected:
            raise CannotEvaluate("There is no commit to compare with. Set `version.expect`.")
        served = await self._ask("version", hook, Conversation())
        if hook.pick:
            served = as_text(_picked("version", hook, served))
        if not _names(served, expected):
            raise CannotEvaluate(
                f"The bot does not serve the version under test: expected {expected}, got "
                f"{served.strip() or 'nothing'}. Deploy this version first, then run again."
            )

    async def _ask(self, name: str, hook: Hook, conversation: Conversation) -> str:
        try:
            if not hook.run:
                return await self._request(name, hook, conversation)
            output = await self.host.run(
                hook.run, "The command", self.timeout, conversation, variables=self.variables
            )
            return "" if name == "reset" else decode(output)
        except TimeoutError:
            raise Unavailable(f"`{name}` did not end within {self.timeout:g} s.") from None
        except BotError as fault:
            raise Unavailable(f"`{name}` failed. {fault}") from None

    async def _request(self, name: str, hook: Hook, conversation: Conversation) -> str:
        url, headers = hook.url or "", hook.headers
        if isinstance(self.target, HttpTarget):
            url = urljoin(self.target.url, url)
            if urljoin(url, "/") == urljoin(self.target.url, "/"):  # the key is for this server
                headers = self.target.headers | headers
        url, headers = fill_url(url, conversation), fill_headers(headers, conversation)
        method = hook.method or ("POST" if name == "reset" or hook.body is not None else "GET")
        bare = method in ("GET", "DELETE") and hook.body is None
        body = None if bare else fill_body(hook.body, headers, conversation)

        async def attempt() -> str:
            response = await self.web().send(method, url, headers, body, self.timeout, conversation)
            return response.checked().text

        return await self.pace.send(attempt)


def _picked(name: str, hook: Hook, text: str) -> Json:
    try:
        data = load(text)
    except ValueError:
        raise Unavailable(
            f"`{name}` did not give JSON, but: {text[:16_000] or 'nothing'}"
        ) from None
    return search(hook.pick, data) if hook.pick else data


def _names(served: str, expected: str) -> bool:
    """Whether the answer holds that version as a whole word. A commit may be abbreviated."""
    if re.fullmatch(r"[0-9a-f]{7,64}", expected := expected.lower()):
        hashes = re.findall(r"(?<![0-9a-f])[0-9a-f]{7,64}(?![0-9a-f])", served.lower())
        return any(expected.startswith(each) or each.startswith(expected) for each in hashes)
    return bool(re.search(rf"(?<![\w.-])v?{re.escape(expected)}(?![\w-]|\.\w)", served.lower()))
