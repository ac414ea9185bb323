"""Traces from a live bot. Its event loop turns only while trials are wanted."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial

from evalbot.clients.checkout import Checkout
from evalbot.clients.errors import BotCrashed, BotError
from evalbot.clients.retry import RateLimiter, backoff, own_time
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.running.batch import Dispatcher
from evalbot.running.budget import Spending
from evalbot.running.runner import OnTrace, Progress, Source, Wanted
from evalbot.running.simulator import Actor, Role, SimulatorFault
from evalbot.suite.answers import next_answer
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.targets.bot import Conversation
from evalbot.targets.connect import BotConnection, connect
from evalbot.trace import Exchange, Reply, Trace

_RESTARTS = 2


@dataclass(frozen=True)
class TrialResult:
    trace: Trace
    fault: BotError | None = None
    """The bot's own."""
    stop: CannotEvaluate | None = None
    """What ended the run in the middle of this conversation."""


async def run_trial(
    case: Case,
    connection: BotConnection,
    actor: Actor,
    spending: Spending,
    limiter: RateLimiter,
    keep: OnTrace,
) -> BotError | None:
    """A bot that broke off may have acted, so only a reset allows another start."""
    attempt = partial(_attempt, case, connection, actor, actor.cast(case), spending)
    result = await attempt()
    can_restart = connection.hooks and connection.hooks.target.reset and case.repeat
    try:
        for restarts in range(_RESTARTS if can_restart else 0):
            if not (isinstance(result.fault, BotCrashed) and limiter.patient):
                break
            await asyncio.sleep(backoff(restarts))
            failed, result = result, await attempt()
            if failed.trace.is_evidence:
                keep(case, failed.trace)
    finally:
        keep(case, result.trace)
    if result.stop:
        raise result.stop
    return result.fault


async def _next_message(
    case: Case, turns: Sequence[Exchange], actor: Actor, role: Role | None
) -> str | None:
    if len(turns) < len(case.input):
        return case.input[len(turns)].user
    if len(turns) >= case.most_turns:
        return None
    if answer := next_answer(case, turns):
        return answer.say
    return await actor.speak(role, turns) if role else None


async def _attempt(
    case: Case, connection: BotConnection, actor: Actor, role: Role | None, spending: Spending
) -> TrialResult:
    spending.reserve(case.most_turns)
    conversation = Conversation(case.context, case.state)
    turns: list[Exchange] = []
    role = role and replace(role, said=[])  # a restart keeps only its number
    before = state = fault = stop = failure = None
    seconds = 0.0
    try:
        await connection.bot.begin(conversation)
        if connection.hooks:
            await connection.hooks.reset(conversation)
            before = await connection.hooks.state(conversation)
        while (said := await _next_message(case, turns, actor, role)) is not None:
            conversation.messages.append({"role": "user", "content": said})
            start = own_time()
            try:
                reply, told = await connection.bot.reply(conversation)
            finally:
                seconds += own_time() - start
            spending.add(reply.usage)
            if connection.hooks and before is not None:  # the tools' word outweighs the bot's
                told = await connection.hooks.state(conversation)
            if told is not None:
                conversation.state = state = told
            turns.append(Exchange(user=said, reply=reply, state=told))
            conversation.messages.append({"role": "assistant", "content": reply.text})
    except SimulatorFault as error:
        failure = str(error)
    except CannotEvaluate as error:
        if not turns:
            raise
        stop, failure = error, str(error)  # the bot may have acted, so the trace is kept
    except BotError as error:
        fault, failure = error, str(error)
        if error.calls:
            said = conversation.messages[-1]["content"]
            turns.append(Exchange(user=said, reply=Reply(text="", calls=error.calls)))
        if error.usage:
            spending.add(error.usage)
    finally:
        connection.bot.forget(conversation)
        sent = sum(message["role"] == "user" for message in conversation.messages)
        spending.release(case.most_turns - max(sent, len(case.input)))
    trace = Trace(
        turns=tuple(turns),
        state_before=before,
        state=state,
        error=failure,
        log=conversation.log,
        seconds=round(max(seconds, 0), 3),
        simulated=role and actor.record(role, failed=bool(failure) and not (fault or stop)),
    )
    return TrialResult(trace, fault, stop)


class Live(Source):
    def __init__(
        self,
        config: Config,
        checkout: Checkout,
        actor: Actor,
        spending: Spending,
        progress: Progress,
    ) -> None:
        self._config = config
        self._checkout = checkout
        self._actor = actor
        self._spending = spending
        self._progress = progress
        self._limiter = RateLimiter()
        at_once = 1 if config.target.shares_environment else config.concurrency
        self._dispatcher = Dispatcher(at_once, self._limiter)
        # With a factory, the loop is ours alone: the other version has one too.
        self._loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._stack = AsyncExitStack()
        self._stack.push_async_callback(actor.close)
        self._connection: BotConnection | None = None
        self._interrupted = False
        self._task: asyncio.Task[None] | None = None

    def produce(self, wanted: Wanted, keep: OnTrace) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run(self._within_budget(wanted, keep))

    def interrupt(self) -> None:
        self._interrupted = True
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)

    def close(self) -> None:
        with self._loop:
            self._loop.run(self._stack.aclose())

    async def _within_budget(self, wanted: Wanted, keep: OnTrace) -> None:
        self._task = asyncio.current_task()
        if self._interrupted:  # before there was a task to cancel
            return
        try:
            async with asyncio.timeout(self._spending.seconds_left):
                await self._produce(wanted, keep)
        except TimeoutError:
            raise self._spending.spent("minutes") from None
        except BotError as fault:  # before any trial
            raise CannotEvaluate(str(fault)) from None

    async def _produce(self, wanted: Wanted, keep: OnTrace) -> None:
        connection = self._connection = self._connection or await self._stack.enter_async_context(
            connect(self._config, self._checkout, self._limiter)
        )
        # Every case has its first trial before any has its second, in case the run is cut short.
        rounds = range(max(count for _, count in wanted))
        cases = [case for done in rounds for case, count in wanted if count > done]
        title = "main" if self._checkout.main else say("running.title")
        with self._progress(title, len(cases)) as advance:

            async def trial(case: Case) -> BotError | None:
                fault = await run_trial(
                    case, connection, self._actor, self._spending, self._limiter, keep
                )
                advance(fault is not None)
                return fault

            try:
                await connection.bot.open()
                await self._dispatcher.run(cases, trial)
            finally:
                await connection.bot.rest()
