"""The `command` target: a process for each turn."""

import json
import re
from functools import partial

from evalbot.clients.data import decode, load_or_keep
from evalbot.clients.errors import BotError
from evalbot.clients.process import BotEnvironment
from evalbot.conversations.streams import read_stream, start_of_stream
from evalbot.messages import say
from evalbot.suite.target import CommandTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.reply import REPLY_START, Answer, is_reply, note_calls, parse_reply

_OBJECT_ON_ITS_LINE = re.compile(r'^\{(?=\s*")', re.MULTILINE)
_MAX_OBJECTS = 1000


class CommandBot(Bot):
    def __init__(self, target: CommandTarget, environment: BotEnvironment, timeout: float) -> None:
        self._command = target.run
        self._environment = environment
        self._timeout = timeout

    async def reply(self, conversation: Conversation) -> Answer:
        name = say("bot.the_bot")
        try:
            output = await self._environment.run(
                self._command, name, self._timeout, conversation.stdin, conversation.add_log
            )
        except BotError as error:
            note_calls(error, partial(_read, conversation))
            raise
        return _read(conversation, output)


def _read(conversation: Conversation, output: bytes) -> Answer:
    printed = decode(output).replace("\r\n", "\n")
    if (start := start_of_stream(printed)) is not None:
        conversation.log += printed[:start]
        return parse_reply(read_stream(printed[start:]) or printed.strip())
    reply, noise = _apart(printed.strip())
    conversation.log += noise
    return parse_reply(reply, conversation.messages[-1]["content"])


def _apart(output: str) -> tuple[str, str]:
    """The reply, and what a library printed around it. Graded as one text, it would hide calls."""
    if "{" not in output or (output.startswith("{") and "\n" not in output):
        return output, ""
    decoder = json.JSONDecoder(strict=False)
    spans: list[tuple[int, int]] = []
    end = 0
    for found in list(_OBJECT_ON_ITS_LINE.finditer(output))[-_MAX_OBJECTS:]:
        start = found.start()
        if start < end or output.count("```", 0, start) % 2:  # an example in a Markdown answer
            continue
        try:
            value, end = decoder.raw_decode(output, start)
        except (ValueError, RecursionError):
            if REPLY_START.match(output, start):
                return output[start:], output[:start]
            continue
        if is_reply(value):
            spans.append((start, end))
    if len(spans) > 1:
        raise BotError(say("reply.several", n=len(spans)))
    start, end = spans[0] if spans else (_start_on_last_line(output), len(output))
    return output[start:end], output[:start] + output[end:]


def _start_on_last_line(output: str) -> int:
    """A progress bar leaves its line unfinished. Only `calls` tell a reply from quoted JSON."""
    starts = REPLY_START.finditer(output, output.rfind("\n") + 1)
    if found := next((each for each in starts if '"' in each[0]), None):
        value = load_or_keep(output[found.start() :])
        if isinstance(value, dict) and "calls" in value:
            return found.start()
    return 0
