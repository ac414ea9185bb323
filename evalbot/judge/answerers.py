"""Getting the judgements that grading lacks, from the judge and from the team's functions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import dump, storable
from evalbot.clients.errors import BotError, TimedOut, Unavailable
from evalbot.conversations import split_reasoning
from evalbot.errors import CannotEvaluate
from evalbot.grading.grades import Judgement, JudgeRequest
from evalbot.grading.hiding import Hider
from evalbot.judge import prompt
from evalbot.running.budget import Spending
from evalbot.secrets import bot_environment, is_words
from evalbot.suite.config import Budget, Config
from evalbot.suite.judge import Judge
from evalbot.suite.suite import Suite
from evalbot.suite.target import OwnBot
from evalbot.text import shorten
from evalbot.variables import expand

_LONGEST_REASON = 300
_PATIENCE = 5
"""So many outages in a row, and the remaining questions are not tried."""

Ask = Callable[[JudgeRequest], Awaitable[Judgement]]


def ask_all(
    requests: Sequence[JudgeRequest],
    suite: Suite,
    folder: Path,
    environ: Mapping[str, str],
    interrupted: Callable[[], bool] = lambda: False,
    spending: Spending | None = None,
) -> dict[str, Judgement]:
    """One judgement for each key. An answerer's error is a judgement that `failed`.

    Once `interrupted`, it returns those that it has.
    """
    config, checkout = suite.config, Checkout(folder.absolute(), environ)
    scrubber = Hider(suite, environ).scrubber
    groups: dict[str | None, list[JudgeRequest]] = {}
    for each in {each.key: each for each in requests}.values():
        call = config.criteria[each.criterion].call if each.question is None else None
        groups.setdefault(call, []).append(each)
    judgements: dict[str, Judgement] = {}

    async def ask_everyone() -> None:
        for call, group in groups.items():
            if call:
                await _work_through(group, _function(call, config, checkout), 1, judgements)
            elif judge := config.judge:
                at_once = judge.concurrency or config.concurrency
                clean = scrubber.sparing(is_words).clean
                model = _model(judge, config, checkout, clean, spending or Spending(Budget()))
                await _work_through(group, model, at_once, judgements)

    asyncio.run(_until(interrupted, ask_everyone()))
    # Scrubbed first and cut after: half a secret could not be found.
    clean = scrubber.clean
    return {
        key: replace(each, reason=shorten(clean(storable(each.reason)), _LONGEST_REASON))
        for key, each in sorted(judgements.items())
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
    requests: list[JudgeRequest],
    answerer: AbstractAsyncContextManager[Ask],
    at_once: int,
    judgements: dict[str, Judgement],
) -> None:
    queue, outages = iter(requests), 0

    def give_up(why: Exception) -> None:
        judgements.update((each.key, _failure(str(why))) for each in queue)

    async def work(ask: Ask) -> None:
        nonlocal outages
        for request in queue:
            try:
                judgements[request.key], outages = await ask(request), 0
            except (BotError, CannotEvaluate) as error:
                judgements[request.key] = _failure(str(error))
                outages += isinstance(error, Unavailable | TimedOut)
                if isinstance(error, CannotEvaluate) or outages >= max(_PATIENCE, at_once):
                    give_up(error)

    try:
        async with answerer as ask:
            await asyncio.gather(*(work(ask) for _ in requests[:at_once]))
    except CannotEvaluate as error:
        give_up(error)


@asynccontextmanager
async def _model(
    judge: Judge,
    config: Config,
    checkout: Checkout,
    clean: Callable[[str], str],
    spending: Spending,
) -> AsyncIterator[Ask]:
    from evalbot.clients.apis.base import Prompt
    from evalbot.clients.http import HttpClient
    from evalbot.clients.model import Model
    from evalbot.clients.retry import RateLimiter

    access, say = expand(judge, bot_environment(checkout.environ)), config.translator
    client = HttpClient(access, checkout)
    model = Model(access, client, RateLimiter(), judge.timeout or config.timeout, checkout.environ)
    system = prompt.instructions(config.language)

    async def ask(request: JudgeRequest) -> Judgement:
        text = prompt.message(request.question or "", request.material)
        messages = [{"role": "user", "content": clean(text)}]
        spending.check_cost()
        done = await model.complete(Prompt(system, messages, schema=prompt.SCHEMA))
        spending.add_helper("judge", done.usage, judge.prices)
        # Whole first: a reason may quote a reply's own tags.
        verdict = prompt.read_verdict(done.text) or prompt.read_verdict(
            split_reasoning(done.text)[0]
        )
        if done.ending == "done" and verdict:
            return Judgement(*verdict, done.usage)
        why = {"truncated": "cut_off", "refused": "declined"}.get(done.ending, "malformed")
        return Judgement(None, say(f"judge.{why}"), done.usage, failed=True)

    try:
        yield ask
    finally:
        await client.close()


@asynccontextmanager
async def _function(call: str, config: Config, checkout: Checkout) -> AsyncIterator[Ask]:
    from evalbot.clients.process import BotEnvironment
    from evalbot.clients.worker import Worker

    python = config.target.python if isinstance(config.target, OwnBot) else None
    environment = BotEnvironment(checkout, expand(python, bot_environment(checkout.environ)))
    worker = Worker(environment, call)

    async def ask(request: JudgeRequest) -> Judgement:
        case, trace = request.material["case"], request.material["trace"]
        match await worker.call(case, trace, timeout=config.timeout):
            case bool(passed):
                return Judgement(passed, "")
            case [bool(passed), str() | None as reason]:
                return Judgement(passed, reason or "")
            case other:
                say = config.translator
                return _failure(say("judge.function_malformed", value=dump(other).decode()))

    try:
        yield ask
    finally:
        await environment.close()


def _failure(reason: str) -> Judgement:
    return Judgement(None, reason, failed=True)
