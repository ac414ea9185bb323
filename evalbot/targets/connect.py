"""From a `target` section to a bot that answers. Only the kind in use is imported."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from evalbot.clients.checkout import Checkout
from evalbot.clients.environment import BotEnvironment
from evalbot.clients.retry import RateLimiter
from evalbot.errors import CannotEvaluate
from evalbot.secrets import bot_environment
from evalbot.suite.config import Config
from evalbot.suite.target import CommandTarget, HttpTarget, ModelTarget, OwnBot, PythonTarget
from evalbot.targets.bot import Bot
from evalbot.targets.hooks import Hooks
from evalbot.variables import expand, variables_in

if TYPE_CHECKING:
    from evalbot.clients.http import HttpClient


@dataclass(frozen=True)
class BotConnection:
    """An open line to one version of the bot."""

    bot: Bot
    hooks: Hooks | None = None


@asynccontextmanager
async def connect(
    config: Config, checkout: Checkout, pace: RateLimiter
) -> AsyncIterator[BotConnection]:
    """Raises `CannotEvaluate` if the bot cannot be set up, or is not the version under test."""
    async with AsyncExitStack() as stack:
        if isinstance(config.target, OwnBot):
            yield await _own_bot(config.target, checkout, pace, config.timeout, stack)
        elif isinstance(config.target, ModelTarget):
            from evalbot.clients.http import HttpClient
            from evalbot.clients.model import open_model
            from evalbot.targets.prompted import PromptedBot

            target = expand(config.target, bot_environment(checkout.environ))
            web = HttpClient(target, checkout)
            stack.push_async_callback(web.close)
            model = open_model(target, web, pace, config.timeout)
            yield BotConnection(PromptedBot(target, model, checkout.folder, config.knowledge))


async def _own_bot(
    written: OwnBot, checkout: Checkout, pace: RateLimiter, timeout: float, stack: AsyncExitStack
) -> BotConnection:
    variables = _port_for(written)
    for_the_shell = {"EVALBOT_URL": "${EVALBOT_URL}"}
    target = _for_this_version(
        written, checkout, bot_environment(checkout.environ) | variables | for_the_shell
    )
    host = BotEnvironment(checkout, target.python)
    stack.push_async_callback(host.close)

    @cache
    def web() -> "HttpClient":
        from evalbot.clients.http import HttpClient

        opened = HttpClient(target, checkout)
        stack.push_async_callback(opened.close)
        return opened

    if target.setup:
        await host.set_up(target.setup)
    bot = _bot(target, host, web, pace, timeout, own_port=bool(variables))
    await bot.open()
    if isinstance(target, HttpTarget):  # a command must know which version's server is meant
        variables |= {"EVALBOT_URL": target.url}
    hooks = Hooks(target, host, web, pace, timeout, variables)
    await hooks.check_version()
    return BotConnection(bot, hooks)


def _bot(
    target: OwnBot,
    host: BotEnvironment,
    web: Callable[[], "HttpClient"],
    pace: RateLimiter,
    timeout: float,
    own_port: bool,
) -> Bot:
    if isinstance(target, CommandTarget):
        from evalbot.targets.command import CommandBot

        return CommandBot(target, host, timeout)
    if isinstance(target, PythonTarget):
        from evalbot.targets.python import PythonBot

        return PythonBot(target, host, timeout)
    from evalbot.targets.http import HttpBot, Server

    assert isinstance(target, HttpTarget)
    server = Server(target, host, web(), own_port) if target.start else None
    return HttpBot(target, web(), pace, timeout, server)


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
        raise CannotEvaluate("Main's version cannot be reached. Set `main_url` or `start`.")
    return _at_main_url(expand(target, environ))


def _at_main_url(target: HttpTarget) -> HttpTarget:
    """Requests to the bot's own server follow it there."""
    if not target.main_url:
        return target
    if target.main_url == target.url:  # compared with itself, a bot has no new error
        raise CannotEvaluate("`main_url` is the same as `url`, so it is not main's version.")
    moves = [(urljoin(target.url, part), urljoin(target.main_url, part)) for part in (".", "/")]
    changes: dict[str, object] = {"url": target.main_url, "start": None}
    for name in ("reset", "state", "version"):
        hook = getattr(target, name)
        for old, new in moves:
            if hook and hook.url and hook.url.startswith(old):
                changes[name] = hook.model_copy(update={"url": new + hook.url.removeprefix(old)})
                break
    return target.model_copy(update=changes)
