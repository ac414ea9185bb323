"""Getting the opinions that grading lacks, from the judge and from the team's functions."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from evalbot.errors import CannotEvaluate
from evalbot.grading.grades import Inquiry, Opinion
from evalbot.judge import prompt
from evalbot.messages import Say
from evalbot.secrets import Scrubber, bot_environment
from evalbot.suite.config import Config
from evalbot.suite.judge import Judge
from evalbot.suite.suite import Suite
from evalbot.suite.variables import expand
from evalbot.targets.bot import Checkout
from evalbot.targets.data import dump, storable
from evalbot.targets.faults import Fault, Outage, TimedOut, shorten

_LONGEST_REASON = 300
_PATIENCE = 5
"""So many outages in a row, and the remaining questions are not tried."""

Ask = Callable[[Inquiry], Awaitable[Opinion]]


def ask_all(
    inquiries: Sequence[Inquiry],
    suite: Suite,
    folder: Path,
    interrupted: Callable[[], bool] = lambda: False,
) -> dict[str, Opinion]:
    """One opinion for each key. A judge's or a function's fault is an opinion that `failed`.

    Once `interrupted`, it returns those that it has.
    """
    config, checkout = suite.config, Checkout(folder.absolute())
    groups: dict[str | None, list[Inquiry]] = {}
    for each in {each.key: each for each in inquiries}.values():
        call = config.criteria[each.criterion].call if each.question is None else None
        groups.setdefault(call, []).append(each)
    opinions: dict[str, Opinion] = {}

    async def ask_everyone() -> None:
        for call, group in groups.items():
            if call:
                await _work_through(group, _function(call, config, checkout), 1, opinions)
            elif judge := config.judge:
                at_once = judge.concurrency or config.concurrency
                await _work_through(group, _model(judge, config, checkout), at_once, opinions)

    asyncio.run(_until(interrupted, ask_everyone()))
    # Scrubbed first and cut after: half a secret could not be found.
    clean = Scrubber(os.environ, config.target, config.judge).clean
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
    inquiries: list[Inquiry],
    source: AbstractAsyncContextManager[Ask],
    at_once: int,
    opinions: dict[str, Opinion],
) -> None:
    queue, outages = iter(inquiries), 0

    def give_up(why: Exception) -> None:
        opinions.update((each.key, _failure(str(why))) for each in queue)

    async def work(ask: Ask) -> None:
        nonlocal outages
        for inquiry in queue:
            try:
                opinions[inquiry.key], outages = await ask(inquiry), 0
            except (Fault, CannotEvaluate) as fault:
                opinions[inquiry.key] = _failure(str(fault))
                outages += isinstance(fault, Outage | TimedOut)
                if isinstance(fault, CannotEvaluate) or outages >= max(_PATIENCE, at_once):
                    give_up(fault)

    try:
        async with source as ask:
            await asyncio.gather(*(work(ask) for _ in inquiries[:at_once]))
    except CannotEvaluate as fault:
        give_up(fault)


@asynccontextmanager
async def _model(judge: Judge, config: Config, checkout: Checkout) -> AsyncIterator[Ask]:
    from evalbot.targets.model import Prompt, open_model
    from evalbot.targets.pace import Pace
    from evalbot.targets.web import Web

    access, say = expand(judge, bot_environment()), Say(config.language)
    web = Web(access, checkout)
    model = open_model(access, web, Pace(), judge.timeout or config.timeout)
    system = prompt.instructions(config.language)

    async def ask(inquiry: Inquiry) -> Opinion:
        text = prompt.message(inquiry.question or "", inquiry.material)
        messages = [{"role": "user", "content": text}]
        done = await model.complete(Prompt(system, messages, schema=prompt.SCHEMA))
        if done.ending == "done" and (verdict := prompt.read_verdict(done.text)):
            return Opinion(*verdict, done.usage)
        why = {"truncated": "cut_off", "refused": "declined"}.get(done.ending, "malformed")
        return Opinion(None, say(f"judge.{why}"), done.usage, failed=True)

    try:
        yield ask
    finally:
        await web.close()


@asynccontextmanager
async def _function(call: str, config: Config, checkout: Checkout) -> AsyncIterator[Ask]:
    from evalbot.targets.host import Host
    from evalbot.targets.worker import Worker

    host = Host(checkout, expand(getattr(config.target, "python", None), bot_environment()))
    worker = Worker(host, call)

    async def ask(inquiry: Inquiry) -> Opinion:
        case, trace = inquiry.material["case"], inquiry.material["trace"]
        match await worker.call(case, trace, timeout=config.timeout):
            case bool(passed):
                return Opinion(passed, "")
            case [bool(passed), str() | None as reason]:
                return Opinion(passed, reason or "")
            case other:
                say = Say(config.language)
                return _failure(say("judge.function_malformed", value=dump(other).decode()))

    try:
        yield ask
    finally:
        await host.close()


def _failure(reason: str) -> Opinion:
    return Opinion(None, reason, failed=True)
