"""From a `target` section to a bot that answers. Only the kind in use is imported."""

import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import as_text, decode, load, search
from evalbot.clients.errors import BotError, TimedOut, Unavailable
from evalbot.clients.process import BotEnvironment
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.secrets import bot_environment
from evalbot.suite.config import Config
from evalbot.suite.target import CommandTarget, Hook, HttpTarget, ModelTarget, OwnBot, PythonTarget
from evalbot.targets.bot import Bot, Conversation, fill_body, fill_headers, fill_url
from evalbot.values import Json
from evalbot.variables import expand, variables_in

if TYPE_CHECKING:
    from evalbot.clients.http import HttpClient

# Commands are redirected as they start.
_MAY_HOLD_PATHS = ("python", "call", "ca_bundle", "client_cert")


@dataclass(frozen=True)
class Hooks:
    """What evalbot asks beside the conversation: `reset`, `state` and `version`."""

    target: OwnBot
    environment: BotEnvironment
    client: Callable[[], "HttpClient"]
    limiter: RateLimiter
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
            raise Unavailable(say("bot.no_state"))
        return state

    async def check_version(self) -> None:
        if not (hook := self.target.version):
            return
        checkout = self.environment.checkout
        expected = checkout.commit if checkout.main else hook.expect or checkout.commit
        if not expected:
            raise CannotEvaluate(say("bot.no_commit"))
        served = await self._ask("version", hook, Conversation())
        if hook.pick:
            served = as_text(_picked("version", hook, served))
        if not _names(served, expected):
            raise CannotEvaluate(
                say(
                    "bot.other_version",
                    expected=expected,
                    served=served.strip() or say("bot.nothing"),
                )
            )

    async def _ask(self, name: str, hook: Hook, conversation: Conversation) -> str:
        try:
            if not hook.run:
                return await self._request(name, hook, conversation)
            output = await self.environment.run(
                hook.run,
                say("bot.the_command"),
                self.timeout,
                conversation.stdin,
                conversation.add_log,
                variables=self.variables,
            )
            return "" if name == "reset" else decode(output)
        except TimedOut:
            raise Unavailable(say("bot.hook_slow", hook=name, seconds=self.timeout)) from None
        except BotError as error:
            raise Unavailable(say("bot.hook_failed", hook=name, why=error)) from None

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
            response = await self.client().send(
                method, url, headers, body, self.timeout, conversation
            )
            return response.checked().text

        return await self.limiter.send(attempt)


def _picked(name: str, hook: Hook, text: str) -> Json:
    try:
        data = load(text)
    except ValueError:
        raise Unavailable(
            say("bot.hook_not_json", hook=name, text=text[:16000] or say("bot.nothing"))
        ) from None
    return search(hook.pick, data) if hook.pick else data


def _names(served: str, expected: str) -> bool:
    """Whether the answer holds that version as a whole word. A commit may be abbreviated."""
    if re.fullmatch(r"[0-9a-f]{7,64}", expected := expected.lower()):
        hashes = re.findall(r"(?<![0-9a-f])[0-9a-f]{7,64}(?![0-9a-f])", served.lower())
        return any(expected.startswith(each) or each.startswith(expected) for each in hashes)
    return bool(re.search(rf"(?<![\w.-])v?{re.escape(expected)}(?![\w-]|\.\w)", served.lower()))


@dataclass(frozen=True)
class BotConnection:
    """One version of the bot, ready to answer."""

    bot: Bot
    hooks: Hooks | None = None


@asynccontextmanager
async def connect(
    config: Config, checkout: Checkout, limiter: RateLimiter
) -> AsyncIterator[BotConnection]:
    """Raises `CannotEvaluate` if the bot cannot be set up, or is not the version under test."""
    async with AsyncExitStack() as stack:
        if isinstance(config.target, OwnBot):
            yield await _own_bot(config.target, checkout, limiter, config.timeout, stack)
        elif isinstance(config.target, ModelTarget):
            from evalbot.clients.http import HttpClient
            from evalbot.clients.model import Model
            from evalbot.targets.prompted import PromptedBot

            target = expand(config.target, bot_environment(checkout.environ))
            prompt = tuple(map(checkout.own_paths, target.prompt))
            target = target.model_copy(update={"prompt": prompt})
            client = HttpClient(target, checkout)
            stack.push_async_callback(client.close)
            model = Model(target, client, limiter, config.timeout, checkout.environ)
            yield BotConnection(PromptedBot(target, model, checkout, config.encoding))


async def _own_bot(
    written: OwnBot, checkout: Checkout, limiter: RateLimiter, timeout: float, stack: AsyncExitStack
) -> BotConnection:
    variables = _port_for(written)
    for_the_shell = {"EVALBOT_URL": "${EVALBOT_URL}"}
    target = _for_this_version(
        written, checkout, bot_environment(checkout.environ) | variables | for_the_shell
    )
    paths = {name: it for name, it in target if name in _MAY_HOLD_PATHS and isinstance(it, str)}
    target = target.model_copy(update={name: checkout.own_paths(it) for name, it in paths.items()})
    environment = BotEnvironment(checkout, target.python)
    stack.push_async_callback(environment.close)

    @cache
    def client() -> "HttpClient":
        from evalbot.clients.http import HttpClient

        opened = HttpClient(target, checkout)
        stack.push_async_callback(opened.close)
        return opened

    if target.setup:
        await environment.set_up(target.setup)
    bot = _bot(target, environment, client, limiter, timeout, own_port=bool(variables))
    await bot.open()
    if isinstance(target, HttpTarget):  # a command must know which version's server is meant
        variables |= {"EVALBOT_URL": target.url}
    hooks = Hooks(target, environment, client, limiter, timeout, variables)
    await hooks.check_version()
    return BotConnection(bot, hooks)


def _bot(
    target: OwnBot,
    environment: BotEnvironment,
    client: Callable[[], "HttpClient"],
    limiter: RateLimiter,
    timeout: float,
    own_port: bool,
) -> Bot:
    if isinstance(target, CommandTarget):
        from evalbot.targets.command import CommandBot

        return CommandBot(target, environment, timeout)
    if isinstance(target, PythonTarget):
        from evalbot.targets.python import PythonBot

        return PythonBot(target, environment, timeout)
    from evalbot.targets.http import HttpBot, Server

    assert isinstance(target, HttpTarget)
    server = Server(target, environment, client(), own_port) if target.start else None
    return HttpBot(target, client(), limiter, timeout, server)


def _port_for(target: OwnBot) -> dict[str, str]:
    if isinstance(target, HttpTarget) and target.start and "PORT" in variables_in(target.url):
        from evalbot.targets.http import free_port

        return {"PORT": str(free_port())}
    return {}


def _for_this_version(target: OwnBot, checkout: Checkout, environ: dict[str, str]) -> OwnBot:
    if not isinstance(target, HttpTarget):
        return expand(target, environ)
    if not checkout.main:
        return expand(target.model_copy(update={"main_url": None}), environ)
    if not target.runs_main:
        raise CannotEvaluate(say("bot.no_main"))
    return _at_main_url(expand(target, environ))


def _at_main_url(target: HttpTarget) -> HttpTarget:
    """Requests to the bot's own server follow it there."""
    if not target.main_url:
        return target
    if target.main_url == target.url:  # compared with itself, a bot has no new error
        raise CannotEvaluate(say("bot.same_url"))
    moves = [(urljoin(target.url, part), urljoin(target.main_url, part)) for part in (".", "/")]
    changes: dict[str, object] = {"url": target.main_url, "start": None}
    for name in ("reset", "state", "version"):
        hook = getattr(target, name)
        for old, new in moves:
            if hook and hook.url and hook.url.startswith(old):
                changes[name] = hook.model_copy(update={"url": new + hook.url.removeprefix(old)})
                break
    return target.model_copy(update=changes)
