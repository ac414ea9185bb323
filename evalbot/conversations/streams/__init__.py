"""A streamed reply, folded into a value that `parse_reply` reads.

Each format's module has `recognises(event)` and `fold(events, turn)`. What it does not understand,
it leaves to `own`, which reads a team's own events and says what is left over.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from types import ModuleType

from evalbot.clients.data import load_or_keep, reading, search
from evalbot.clients.errors import BotCrashed, BotError
from evalbot.conversations import transcript
from evalbot.conversations.calls import read_calls
from evalbot.conversations.steps import Called, start_of
from evalbot.conversations.streams import (
    anthropic,
    bedrock,
    framing,
    gemini,
    langchain,
    leftovers,
    openai_chat,
    openai_responses,
    own,
    pydantic_ai,
    vercel,
)
from evalbot.conversations.streams.turn import Event, Turn, failure
from evalbot.conversations.turns import turns_of
from evalbot.messages import say
from evalbot.trace import Call
from evalbot.values import Json

_FORMATS = (
    openai_responses,
    anthropic,
    vercel,
    pydantic_ai,
    bedrock,
    gemini,
    openai_chat,
    langchain,
)
_STREAMED = ("type", "event", "delta", "token", "done")
_FIRST_EVENT = re.compile(
    r'^(?:(?:event: ?|data: ?)?\[?\{"|event:|f:\{"|[09]:["{]|\[")', re.MULTILINE
)


def read_stream(text: str) -> dict[str, Json] | None:
    """`None` if the text is no stream. Raises `BotError` if it is a failed or unreadable one."""
    events = events_in(text)
    return None if events is None else from_events(events)


@reading()
def events_in(text: str, media_type: str = "", paths: Mapping[str, str] = {}) -> list[Event] | None:
    if framing.is_server_sent(text, media_type):
        return framing.server_sent(text)
    if vercel.is_data_stream(text):
        return vercel.data_stream(text)
    if framing.announces_lines(media_type):
        return framing.json_lines(text)
    if framing.starts_as_lines(text):
        first = _first_lines(text)
        # Outside HTTP, a few objects on their lines may well be the bot's own answer.
        served = text.startswith("{") and (media_type or paths)
        if served or _is_known(first) or any(map(_looks_streamed, first)):
            return framing.json_lines(text)
    if not paths and (chunks := framing.json_array(text)):
        # A list of messages is no stream, and they have `content`.
        is_stream = "content" not in chunks[0] and _is_known(chunks[:1], but=langchain)
        return chunks if is_stream or framing.BROKEN in chunks[-1] else None
    return None


@reading()
def from_events(events: list[Json], paths: Mapping[str, str] = {}) -> dict[str, Json]:
    """Raises `BotError` if the stream failed, was cut short or holds no reply."""
    # A generator may yield the very text that its server would send.
    if all(isinstance(event, str) for event in events):
        events = events_in("".join(events), paths=paths) or events
    every = [framing.as_event(event) for event in events]
    try:
        _check_no_error(every, paths.get("error", "error"))
        return _fold(every, Turn(), paths)
    except BotError as error:
        error.calls = _calls_shown(every, paths)
        raise


def _calls_shown(events: list[Event], paths: Mapping[str, str]) -> tuple[Call, ...]:
    """What a stream that failed had done."""
    events, turn = [event for event in events if framing.BROKEN not in event], Turn()
    with suppress(BotError), reading():
        _fold(events, turn, paths)
    with suppress(BotError), reading():
        told = own.read(events, turn, paths)
        steps = [*transcript.read(told.get("messages")), *read_calls(told.get("calls"))]
        return turns_of(steps)[-1].reply().calls or ()
    return ()


def _fold(every: list[Event], turn: Turn, paths: Mapping[str, str]) -> dict[str, Json]:
    if known := _format(every):
        known.fold(every, turn)
    else:
        turn.left, turn.cut = every, own.is_cut(every)
    if "done" in paths:
        turn.cut = not any(search(paths["done"], event) for event in reversed(every))
    if turn.cut or not every:
        raise BotCrashed(say("reply.stream_cut"))
    reply = own.read(every, turn, paths)
    if "calls" not in paths and (unread := leftovers.unread(every, turn, paths) + _beside(reply)):
        reply["unread"] = unread
    if "text" in reply or "messages" in reply:
        return reply
    if reply.get("calls") or reply.get("refused") or (known and not (turn.left or "text" in paths)):
        return reply | {"text": ""}
    raise BotError(say("reply.stream_without_text", text=start_of(every[:3])))


def _beside(reply: dict[str, Json]) -> list[str]:
    """`calls` wins over `messages`, so a call that only the messages show would be lost."""
    if "calls" not in reply or "messages" not in reply:
        return []
    told = {step.tool for step in read_calls(reply["calls"]) if isinstance(step, Called)}
    shown = turns_of(transcript.read(reply.get("messages")))[-1].reply().calls or ()
    return [start_of({"tool": it.tool, "args": it.args}) for it in shown if it.tool not in told]


@reading()
def start_of_stream(output: str) -> int | None:
    """Where a stream starts in what a program printed, which may begin with its logs."""
    if framing.is_server_sent(output, ""):
        return 0
    for found in islice(_FIRST_EVENT.finditer(output), 20):
        rest = output[found.start() :]
        if output.count("```", 0, found.start()) % 2:  # an example in a Markdown answer
            continue
        if framing.is_server_sent(rest, "") or vercel.is_data_stream(rest):
            return found.start()
        if framing.starts_as_lines(rest) and _is_known(_first_lines(rest)):
            return found.start()
    return None


def _looks_streamed(event: Event) -> bool:
    says_or_acts = own.text_in(event) or leftovers.names_an_action(event)
    return bool(says_or_acts) and any(key in event for key in _STREAMED)


def _first_lines(text: str) -> list[Event]:
    return [framing.as_event(load_or_keep(line)) for line in framing.lines(text)[:20]]


def _is_known(events: list[Event], but: ModuleType | None = None) -> bool:
    """Whether these are the events of a model's API or of a framework."""
    return _format(events) not in (None, but)


def _format(events: list[Event]) -> ModuleType | None:
    return next((it for event in events for it in _FORMATS if it.recognises(event)), None)


def _check_no_error(events: list[Event], path: str) -> None:
    for event in events:
        if framing.BROKEN in event:
            raise BotCrashed(event[framing.BROKEN])
        if vercel.is_about_a_tool(event):  # its failure is the call's
            continue
        error = search(path, event)
        if error or "error" in (event.get("event"), event.get("type")):
            raise failure(error or event)
