"""One trial: a fresh session, the case's turns in order, and what the tools held afterwards."""

import asyncio
from dataclasses import dataclass

from evalbot.clients.errors import BotCrashed, BotError
from evalbot.clients.retry import RateLimiter, backoff, own_time
from evalbot.running.budget import Spending
from evalbot.suite.case import Case
from evalbot.targets.bot import Conversation
from evalbot.targets.connect import BotConnection
from evalbot.trace import Exchange, Trace

_RESTARTS = 2


@dataclass(frozen=True)
class TrialResult:
    trace: Trace
    fault: BotError | None = None


async def run_trial(
    case: Case, line: BotConnection, spending: Spending, pace: RateLimiter
) -> TrialResult:
    """A bot that broke off may have acted, so only a reset allows another start."""
    outcome = await _attempt(case, line, spending)
    can_restart = line.hooks and line.hooks.target.reset and case.repeat
    for restarts in range(_RESTARTS if can_restart else 0):
        if not (isinstance(outcome.fault, BotCrashed) and pace.patient):
            break
        await asyncio.sleep(backoff(restarts))
        outcome = await _attempt(case, line, spending)
    return outcome


async def _attempt(case: Case, line: BotConnection, spending: Spending) -> TrialResult:
    spending.reserve(len(case.input))
    conversation = Conversation(case.context, case.state)
    turns: list[Exchange] = []
    before = state = fault = None
    seconds = 0.0
    try:
        await line.bot.begin(conversation)
        if line.hooks:
            await line.hooks.reset(conversation)
            before = await line.hooks.state(conversation)
        for turn in case.input:
            conversation.messages.append({"role": "user", "content": turn.user})
            start = own_time()
            try:
                reply, told = await line.bot.reply(conversation)
            finally:
                seconds += own_time() - start
            spending.add(reply.usage)
            if line.hooks and before is not None:  # the tools' word outweighs the bot's
                told = await line.hooks.state(conversation)
            if told is not None:
                conversation.state = state = told
            turns.append(Exchange(user=turn.user, reply=reply, state=told))
            conversation.messages.append({"role": "assistant", "content": reply.text})
    except BotError as error:
        fault = error
        if error.usage:
            spending.add(error.usage)
    finally:
        line.bot.forget(conversation)
    trace = Trace(
        turns=tuple(turns),
        state_before=before,
        state=state,
        error=fault and str(fault),
        log=conversation.log,
        seconds=round(max(seconds, 0), 3),
    )
    return TrialResult(trace, fault)
