"""A reply as bots really give it, read into a `Reply` and a state."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable

from evalbot.clients.data import (
    as_text,
    holds,
    load,
    load_or_keep,
    reading,
    storable,
    text_of,
    usage_of,
)
from evalbot.clients.errors import BotCrashed, BotError
from evalbot.trace import Call, Reply, Usage
from evalbot.values import Json

Answer = tuple[Reply, Json]
"""A reply, and the state after it if the bot told it."""

_SOURCE_KEYS = ("source", "path", "file", "filename", "url", "uri", "href", "id", "title", "name")
_ERROR_KEYS = {"error", "message", "detail", "details", "code", "status", "type", "ok", "success"}
REPLY_START = re.compile(r"""\{\s*["'](text|messages|calls|sources|state)["']\s*:""")


@reading()
def parse_reply(value: Json) -> Answer:
    """From text, the reply's JSON or OpenAI-style `messages`. Raises `BotError` if it is none."""
    data = _unwrap(storable(value)) if isinstance(value, str) else storable(value)
    if data is None:
        raise BotError("The bot returned nothing. Return text, or an object with `text`.")
    if not is_reply(data):
        return Reply(text=as_text(data)), None  # a bot may answer in JSON of its own
    fields = _with_text(data)
    reply = Reply(
        text=text_of(fields["text"]),
        sources=_sources(fields.get("sources")),
        calls=_calls(fields.get("calls", fields.get("tool_calls"))),
        refused=_flag(fields, "refused"),
        escalated=_flag(fields, "escalated"),
        category=None if fields.get("category") is None else as_text(fields["category"]),
        usage=usage_of(fields.get("usage")),
        truncated=fields.get("truncated") is True,
    )
    return reply, load_or_keep(fields.get("state"))


def is_reply(value: Json) -> bool:
    """Whether this JSON is about an answer, rather than the answer itself."""
    if not isinstance(value, dict):
        return False
    return (
        not value.keys().isdisjoint(("text", "calls", "tool_calls"))
        or holds(value.get("messages"), "role", "type")
        or holds(value.get("choices"), "message")
        or (bool(value.get("error")) and value.keys() <= _ERROR_KEYS)
    )


def total(usages: Iterable[Usage | None]) -> Usage | None:
    if not (known := [usage for usage in usages if usage]):
        return None
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in known),
        output_tokens=sum(usage.output_tokens for usage in known),
    )


def listed(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]


def _unwrap(text: str) -> Json:
    """The reply's JSON if that is what the text holds, else the text as it was written."""
    if not text.lstrip().startswith("{"):
        return text
    try:
        data = load(text)
    except ValueError as error:
        if REPLY_START.match(text.lstrip()):
            raise BotError(f"The reply is not valid JSON: {error}.") from None
        return text
    return data if is_reply(data) else text


def _with_text(data: dict[str, Json]) -> dict[str, Json]:
    given = {key: value for key, value in data.items() if value is not None}
    if holds(data.get("choices"), "message") and isinstance(data["choices"][0]["message"], dict):
        choice = data["choices"][0]
        said = _from_messages([{"role": "assistant", **choice["message"]}])
        # A completion shows nothing of the calls that a server made to write it.
        said["calls"] = said["calls"] or None
        given = said | {"truncated": choice.get("finish_reason") == "length"} | given
    elif holds(data.get("messages"), "role", "type"):
        given = _from_messages(data["messages"]) | given
    if given.get("error") and not given.get("text"):
        raise BotCrashed(f"The bot reported an error: {as_text(given['error'])}")
    if "text" in given:
        return given
    if "text" in data and (given.get("calls") or given.get("escalated") or given.get("refused")):
        return given | {"text": ""}
    raise BotError(f"The reply has no `text`. It holds: {', '.join(given) or 'nothing'}.")


def _from_messages(messages: list[dict[str, Json]]) -> dict[str, Json]:
    """What the assistant said and did since the user last spoke. LangChain's names work too."""
    roles = [message.get("role") or message.get("type") for message in messages]
    asked = max((at for at, role in enumerate(roles) if role in ("user", "human")), default=-1)
    turn = list(zip(roles, messages, strict=True))[asked + 1 :]
    said = [message for role, message in turn if role in ("assistant", "ai")]
    if not said:
        return {}
    results: dict[str, deque[Json]] = defaultdict(deque)
    for role, message in turn:
        if role == "tool":
            results[repr(message.get("tool_call_id"))].append(message)
    texts = [text_of(message.get("content") or message.get("refusal")) for message in said]
    calls = [call for message in said for call in listed(message.get("tool_calls") or [])]
    usage = total(usage_of(message.get("usage_metadata")) for message in said)
    return {
        "text": "\n\n".join(filter(None, texts)),
        "calls": [_with_result(call, results) for call in calls],
        "refused": any(message.get("refusal") for message in said) or None,
        "usage": usage and usage.model_dump(),
    }


def _with_result(call: Json, results: dict[str, deque[Json]]) -> Json:
    """Takes the call's result out of `results`: some models give every call the same id."""
    if not (isinstance(call, dict) and (waiting := results.get(repr(call.get("id"))))):
        return call
    message = waiting.popleft()
    result = load_or_keep(text_of(message.get("content")))
    failed = message.get("status") == "error" or message.get("is_error")
    return call | {"result": result, "error": _error_in(result) or bool(failed)}


def _error_in(result: Json) -> Json:
    """Where a format has no field for it, frameworks start the text with that word."""
    if isinstance(result, dict):
        return result.get("error")
    return isinstance(result, str) and bool(re.match(r"Error\b", result))


def _sources(sources: Json) -> tuple[str, ...] | None:
    if sources is None:
        return None
    return tuple(name for source in listed(sources) if (name := _source(source)))


def _source(source: Json) -> str:
    if not isinstance(source, dict):
        return "" if source is None else as_text(source)
    metadata = source.get("metadata")
    fields = source | metadata if isinstance(metadata, dict) else source
    name = as_text(next((fields[key] for key in _SOURCE_KEYS if fields.get(key)), source))
    section = fields.get("anchor") or fields.get("section")
    return f"{name}#{section}" if isinstance(section, str) and "#" not in name else name


def _calls(calls: Json) -> tuple[Call, ...] | None:
    return None if calls is None else tuple(map(_call, listed(load_or_keep(calls))))


def _call(call: Json) -> Call:
    fields = call if isinstance(call, dict) else {"tool": call}
    if isinstance(fields.get("function"), dict):
        fields = fields | fields["function"]
    tool = _first(fields, "tool", "name", "tool_name", "toolName", "function")
    if not isinstance(tool, str) or not tool:
        raise BotError(f"A call in the reply names no `tool`: {as_text(call)}")
    args = load_or_keep(_first(fields, "args", "arguments", "input", "tool_input", "parameters"))
    result = load_or_keep(_first(fields, "result", "output"))
    error = _first(fields, "error", "is_error")
    if error is None:
        error = _error_in(result)
    if error is True:
        error = as_text(result) if result else "failed"
    elif isinstance(error, dict):
        error = error.get("message") or error
    return Call(tool=tool, args=args or {}, result=result, error=as_text(error) if error else None)


def _first(fields: dict[str, Json], *keys: str) -> Json:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _flag(fields: dict[str, Json], name: str) -> bool | None:
    value = fields.get(name)
    if value is None:
        return None
    word = str(value).lower()
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise BotError(f"The reply's `{name}` must be true or false, not {as_text(value)}.")
    return word in ("true", "yes", "1")
