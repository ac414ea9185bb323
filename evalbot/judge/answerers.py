"""Getting the opinions that grading lacks, from the judge and from the team's functions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import dump, storable
from evalbot.clients.errors import BotError, TimedOut, Unavailable
from evalbot.errors import CannotEvaluate
from evalbot.grading.grades import Judgement, JudgeRequest
from evalbot.judge import prompt
from evalbot.messages import Translator
from evalbot.secrets import Scrubber, bot_environment
from evalbot.suite.config import Config
from evalbot.suite.judge import Judge
from evalbot.suite.suite import Suite
from evalbot.text import shorten
from evalbot.variables import expand

_LONGEST_REASON = 300
_PATIENCE = 5
"""So many outages in a row, and the remaining questions are not tried."""

Ask = Callable[[JudgeRequest], Awaitable[Judgement]]


def ask_all(
    inquiries: Sequence[JudgeRequest],
    suite: Suite,
    folder: Path,
    environ: Mapping[str, str],
    interrupted: Callable[[], bool] = lambda: False,
) -> dict[str, Judgement]:
    """One opinion for each key. A judge's or a function's fault is an opinion that `failed`.

    Once `interrupted`, it returns those that it has.
    """
    config, checkout = suite.config, Checkout(folder.absolute(), environ)
    groups: dict[str | None, list[JudgeRequest]] = {}
    for each in {each.key: each for each in inquiries}.values():
        call = config.criteria[each.criterion].call if each.question is None else None
        groups.setdefault(call, []).append(each)
    opinions: dict[str, Judgement] = {}

    async def ask_everyone() -> None:
        for call, group in groups.items():
            if call:
                await _work_through(group, _function(call, config, checkout), 1, opinions)
            elif judge := config.judge:
                at_once = judge.concurrency or config.concurrency
                await _work_through(group, _model(judge, config, checkout), at_once, opinions)

    asyncio.run(_until(interrupted, ask_everyone()))
    # Scrubbed first and cut after: half a secret could not be found.
    clean = Scrubber(environ, config.target, config.judge).clean
    return {
        key: replace(each, reason=shorten(clean(storable(each.reason)), _LONGEST_REASON))
        for key, each in sorted(opinions.items())
    }


async def _until(interrupted: Callable[[], bool], work: Awaitable[None]) -> None:
    task = asyncio.ensure_future(work)
    while not task.done():
        await asyncio.wait([task], timeout=0.1)
        if interrupted() and not task.cancelling():
            task.cancel()
    if not task.cancelled():
        task.result()


async def _work_through(
    inquiries: list[JudgeRequest],
    source: AbstractAsyncContextManager[Ask],
    at_once: int,
    opinions: dict[str, Judgement],
) -> None:
    queue, outages = iter(inquiries), 0

    def give_up(why: Exception) -> None:
        opinions.update((each.key, _failure(str(why))) for each in queue)

    async def work(ask: Ask) -> None:
        nonlocal outages
        for inquiry in queue:
            try:
                opinions[inquiry.key], outages = await ask(inquiry), 0
            except (BotError, CannotEvaluate) as fault:
                opinions[inquiry.key] = _failure(str(fault))
                outages += isinstance(fault, Unavailable | TimedOut)
                if isinstance(fault, CannotEvaluate) or outages >= max(_PATIENCE, at_once):
                    give_up(fault)

    try:
        async with source as ask:
            await asyncio.gather(*(work(ask) for _ in inquiries[:at_once]))
    except CannotEvaluate as fault:
        give_up(fault)


@asynccontextmanager
async def _model(judge: Judge, config: Config, checkout: Checkout) -> AsyncIterator[Ask]:
    from evalbot.clients.http import HttpClient
    from evalbot.clients.model import Prompt, open_model
    from evalbot.clients.retry import RateLimiter

    access, say = expand(judge, bot_environment(checkout.environ)), Translator(config.language)
    web = HttpClient(access, checkout)
    model = open_model(access, web, RateLimiter(), judge.timeout or config.timeout)
    system = prompt.instructions(config.language)

    async def ask(inquiry: JudgeRequest) -> Judgement:
        text = prompt.message(inquiry.question or "", inquiry.material)
        messages = [{"role": "user", "content": text}]
        done = await model.complete(Prompt(system, messages, schema=prompt.SCHEMA))
        if done.ending == "done" and (verdict := prompt.read_verdict(done.text)):
            return Judgement(*verdict, done.usage)
        why = {"truncated": "cut_off", "refused": "declined"}.get(done.ending, "malformed")
        return Judgement(None, say(f"judge.{why}"), done.usage, failed=True)

    try:
        yield ask
    finally:
        await web.close()


@asynccontextmanager
async def _function(call: str, config: Config, checkout: Checkout) -> AsyncIterator[Ask]:
    from evalbot.clients.environment import BotEnvironment
    from evalbot.clients.worker import Worker

    host = BotEnvironment(
        checkout, expand(getattr(config.target, "python", None), bot_environment(checkout.environ))
    )
    worker = Worker(host, call)

    async def ask(inquiry: JudgeRequest) -> Judgement:
        case, trace = inquiry.material["case"], inquiry.material["trace"]
        match await worker.call(case, trace, timeout=config.timeout):
            case bool(passed):
                return Judgement(passed, "")
            case [bool(passed), str() | None as reason]:
                return Judgement(passed, reason or "")
            case other:
                say = Translator(config.language)
                return _failure(say("judge.function_malformed", value=dump(other).decode()))

    try:
        yield ask
    finally:
        await host.close()


def _failure(reason: str) -> Judgement:
    return Judgement(None, reason, failed=True)
