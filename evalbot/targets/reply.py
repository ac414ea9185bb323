"""A reply as bots really give it, read into a `Reply` and a state."""

import re
from collections.abc import Callable

from evalbot.clients.data import (
    as_text,
    holds,
    load,
    load_or_keep,
    not_json,
    reading,
    storable,
    usage_of,
)
from evalbot.clients.errors import BotCrashed, BotError
from evalbot.conversations import streams
from evalbot.conversations.calls import joined, read_call, read_calls
from evalbot.conversations.formats import responses, vercel
from evalbot.conversations.leftovers import calls_in
from evalbot.conversations.reasoning import split_reasoning
from evalbot.conversations.steps import (
    Called,
    Failed,
    Inside,
    Node,
    Returned,
    Steps,
    listed,
    start_of,
)
from evalbot.conversations.transcript import (
    is_marked,
    is_rasa,
    is_transcript,
    read_message,
    read_whole,
)
from evalbot.conversations.turns import Turn, total, turns_of
from evalbot.messages import say
from evalbot.targets.sources import read_passages, read_sources
from evalbot.trace import Call, Reply
from evalbot.values import Json

__all__ = ["REPLY_START", "Answer", "is_reply", "note_calls", "parse_reply", "total"]

Answer = tuple[Reply, Json]
"""A reply, and the state after it if the bot told it."""

_ERROR_KEYS = {"error", "message", "detail", "details", "code", "status", "type", "ok", "success"}
REPLY_START = re.compile(r"""\{\s*["'](text|messages|calls|sources|state)["']\s*:""")
_FIELDS = {
    *("text", "sources", "calls", "tool_calls", "state", "refused", "escalated", "category"),
    *("usage", "truncated", "reasoning", "unread", "error", "passages"),
}
_TRANSCRIPT_START = re.compile(r"""\s*\[\s*\{\s*["'](role|parts|recipient_id)["']\s*:""")
_BLOCKS = ("text", "output_text", "tool_use", "thinking", "reasoning")


@reading()
def parse_reply(value: Json, asked: str | None = None) -> Answer:
    """From text, the reply's JSON or a transcript. Raises `BotError` if it is none.

    `asked` tells the user's message from those that the bot wrote in the user's name after it.
    """
    data = _unwrap(storable(value)) if isinstance(value, str) else storable(value)
    data = _folded(data)
    if data is None:
        raise BotError(say("reply.none"))
    if isinstance(data, str) or not _is_about_an_answer(data):
        text, reasoning = split_reasoning(as_text(data))  # a bot may answer in JSON of its own
        return Reply(text=text, reasoning=reasoning), None
    fields, rest = _apart(data)
    steps = _steps(rest)
    turn = _last_turn(calls_in(rest) if steps is None else steps, asked)
    try:
        return _answer(fields, rest, _told(fields, rest, data, turn, is_read=steps is not None))
    except BotError as error:
        given = read_calls(fields.get("calls", fields.get("tool_calls")))
        error.calls = Turn(steps=given or turn.steps).reply().calls or ()
        raise


def note_calls(error: BotError, read: Callable[[bytes], Answer]) -> None:
    """What a bot sent before it broke off is no answer, but may show what it did."""
    if error.received:
        try:
            # It may end in the middle of a character.
            reply, _ = read(error.received.decode(errors="replace").encode())
            error.calls = reply.calls or ()
        except BotError as unreadable:
            error.calls = unreadable.calls


def _last_turn(steps: Steps, asked: str | None) -> Turn:
    turns = turns_of(steps)
    starts = [at for at, turn in enumerate(turns) if turn.asked and turn.asked.text == asked]
    return Turn(steps=[step for turn in turns[max(starts, default=-1) :] for step in turn.steps])


def _answer(fields: dict[str, Json], rest: Json, told: Reply) -> Answer:
    calls = _calls(fields.get("calls", fields.get("tool_calls")))
    refused = _flag(fields, "refused")
    thoughts = [fields.get("reasoning"), told.reasoning]
    reply = Reply(
        text=told.text,
        sources=read_sources(fields.get("sources")),
        passages=read_passages(fields.get("sources"), fields.get("passages")),
        calls=told.calls if calls is None else calls,
        refused=told.refused if refused is None else refused,
        escalated=_flag(fields, "escalated"),
        category=None if fields.get("category") is None else as_text(fields["category"]),
        usage=(told.usage if _is_run(rest) else None)
        or usage_of(fields.get("usage"))
        or told.usage,
        truncated=fields.get("truncated", told.truncated) is True,
        reasoning="\n\n".join(
            dict.fromkeys(each for each in thoughts if each and isinstance(each, str))
        ),
        unread=(
            *map(start_of, listed(fields.get("unread") or [])),
            *(told.unread if calls is None else ()),
        ),
    )
    return reply, load_or_keep(fields.get("state"))


def is_reply(value: Json) -> bool:
    """Whether this object is a reply as it stands, rather than an answer or a wrapper."""
    if not isinstance(value, dict):
        return False
    messages = value.get("messages")
    return (
        not value.keys().isdisjoint(("text", "calls", "tool_calls"))
        or (messages == [] and value.keys() <= _FIELDS | {"messages"})
        or is_transcript([messages, value.get("events")])
        or (isinstance(value.get("output"), dict | list) and is_transcript(value["output"]))
        or (is_marked(Node(value)) and value.get("role") in (None, "assistant", "model"))
        or (bool(value.get("error")) and value.keys() <= _ERROR_KEYS)
    )


def _is_about_an_answer(data: Json) -> bool:
    return data == [] or is_reply(data) or is_rasa(data) or _are_blocks(data) or is_transcript(data)


def _are_blocks(value: Json) -> bool:
    return holds(value, "type") and any(
        block["type"] in _BLOCKS
        and not block.keys().isdisjoint(("text", "input", "thinking", "reasoning", "summary"))
        for block in value
    )


def _is_run(rest: Json) -> bool:
    """The `usage` of such a result is only that of its last step."""
    return isinstance(rest, dict) and vercel.is_result(rest)


def _folded(data: Json) -> Json:
    """A stream as one reply. A bot's own JSON may list `events` too, such as concerts."""
    if isinstance(data, str):
        return streams.read_stream(data) or data
    match data:
        case {"events": list(events), **rest} if rest.keys() <= _FIELDS | {"yielded"}:
            has_pieces = any(holds([event], "delta", "choices") for event in events)
            if rest.pop("yielded", None) or has_pieces or is_transcript(events):
                given = {key: value for key, value in rest.items() if value is not None}
                return streams.from_events(events) | given
    return data


def _unwrap(text: str) -> Json:
    """The reply's JSON if that is what the text holds, else the text as it was written."""
    if not text.lstrip().startswith(("{", "[")):
        return text
    try:
        data = load(text)
    except ValueError as error:
        if streamed := streams.read_stream(text):
            return streamed
        if REPLY_START.match(text.lstrip()):
            raise BotError(not_json(error)) from None
        if _TRANSCRIPT_START.match(text):
            raise _unreadable(text) from None
        return text
    return data if _is_about_an_answer(data) else text


def _apart(data: Json) -> tuple[dict[str, Json], Json]:
    """The reply's own fields, and the rest. Some formats use the same names for other things."""
    if not isinstance(data, dict):
        return {}, data
    own = set(_FIELDS)
    if responses.is_response(data) and not isinstance(data.get("text"), str):
        own -= {"text", "reasoning"}
    if data.get("text") is None and data.keys() & {"role", "type"} and "content" in data:
        own -= {"tool_calls"}
    if "parts" in data and "kind" in data:
        own -= {"state"}
    fields = {key: value for key, value in data.items() if key in own and value is not None}
    return fields, {key: value for key, value in data.items() if key not in own}


def _told(fields: dict[str, Json], rest: Json, data: Json, turn: Turn, is_read: bool) -> Reply:
    """What the text and the transcript say. `text` wins over the transcript's own."""
    if failures := turn.only(Failed):
        raise BotCrashed(failures[0].value)
    text = fields.get("text")
    if _are_blocks(text):
        blocks = read_message(Inside(text, "assistant"))
        said, turn = Turn(steps=blocks).reply(), Turn(steps=turn.steps + blocks)
        text = said.text
    elif not isinstance(text, str) or is_transcript(text):
        turn.steps += calls_in(text)
    reply = turn.reply()
    if fields.get("error") and not (text or (text is None and reply.text)):
        raise BotCrashed(say("bot.reported", error=as_text(fields["error"])))
    if text is None and not turn.answered and not _is_silent(fields, data):
        if reply.unread or (not is_read and is_transcript(rest)):
            raise _unreadable(data)
        held = (
            [key for key in data if data[key] is not None]
            if isinstance(data, dict)
            else ["messages"]
        )
        raise BotError(say("reply.no_text", keys=", ".join(held) or say("bot.nothing")))
    changes: dict[str, Json] = {}
    if text is not None:
        changes["text"], thought = split_reasoning(as_text(text))
        changes["reasoning"] = reply.reasoning or thought
    if not reply.calls and not (is_read and turn.answered and _shows_calls(rest)):
        changes["calls"] = None
    return reply.model_copy(update=changes)


def _steps(rest: Json) -> Steps | None:
    if isinstance(rest, list):
        return (
            read_message(Inside(rest, "assistant"))
            if _are_blocks(rest) and not any("role" in each for each in rest)
            else read_whole(rest)
        )
    return read_whole(rest) if is_transcript(rest) else None


def _shows_calls(rest: Json) -> bool:
    """A single completion shows nothing of the calls that a server made to write it."""
    if isinstance(rest, list):
        return is_transcript(rest)
    return is_transcript(rest.get("messages")) or "new_items" in rest or _is_run(rest)


def _is_silent(fields: dict[str, Json], data: Json) -> bool:
    """Whether the bot means to say nothing."""
    if isinstance(data, list):
        return not data
    acted = any(fields.get(key) for key in ("calls", "escalated", "refused"))
    return [] in (data.get("messages"), data.get("output")) or ("text" in data and acted)


def _unreadable(data: Json) -> BotError:
    return BotError(say("reply.unreadable_transcript", text=start_of(data)))


def _calls(calls: Json) -> tuple[Call, ...] | None:
    return None if calls is None else tuple(map(_call, listed(load_or_keep(calls))))


def _call(call: Json) -> Call:
    match read_call(call):
        case [Called() as called]:
            return joined(called, None)
        case [Called() as called, Returned() as returned]:
            read = joined(called, returned)
            return read.model_copy(update={"error": None}) if returned.error is False else read
    raise BotError(say("reply.no_tool", call=as_text(call)))


def _flag(fields: dict[str, Json], name: str) -> bool | None:
    value = fields.get(name)
    if value is None:
        return None
    word = str(value).lower()
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise BotError(say("reply.not_a_flag", key=name, value=as_text(value)))
    return word in ("true", "yes", "1")
