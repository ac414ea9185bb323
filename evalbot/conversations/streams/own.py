"""A streamed reply, in server-sent events or JSON Lines, put back together."""

import re

from evalbot.clients.data import as_text, load, load_or_keep, search
from evalbot.clients.errors import BotCrashed, BotError
from evalbot.values import Json

Event = dict[str, Json]

_LINE_END = re.compile(r"\r\n|\r|\n")  # `splitlines` would also cut at U+2028, inside JSON
_LISTS = ("sources", "calls", "messages")
_FLAGS = ("refused", "escalated")
_USUAL = {name: name for name in (*_LISTS, *_FLAGS, "state", "category")}
_USUAL["usage"] = "usage || message.usage"
_USUAL_TEXT = (
    "not_null(text, choices[0].delta.content, delta.text, message.content, token, content, delta)"
)
# Events of these names carry text that the user never reads, or has read already.
_ASIDE = re.compile(r"reasoning|thinking|thought|tool|function|status|progress|\.done")
_END = "[DONE]"


def read_events(text: str, media_type: str) -> list[Event] | None:
    """The events of a stream, or `None` if this is no stream. Plain data becomes their `text`."""
    if media_type == "text/event-stream":
        return _server_sent(text)
    announced = re.search(r"ndjson|jsonl|json-?lines|json-seq|stream\+json", media_type)
    if not announced and not re.match(r"\{[^\n]*\}\r?\n\{", text):
        return None
    try:
        values = [load(line) for raw in _LINE_END.split(text) if (line := raw.strip("\x1e \t"))]
    except ValueError:
        raise BotCrashed(
            "The stream was cut short, or one of its lines is not valid JSON."
        ) from None
    return [value if isinstance(value, dict) else {"text": as_text(value)} for value in values]


def assemble(events: list[Event], paths: dict[str, str]) -> dict[str, Json]:
    """Text is joined, lists add up and a raised flag stays. Of anything else, the last counts."""
    _check_complete(events, paths)
    reply: dict[str, Json] = {}
    for name, usual in _USUAL.items():
        found = [search(paths.get(name, usual), event) for event in events]
        if not (found := [value for value in found if value is not None]):
            continue
        # `type == 'tool' && call` is false of every other event.
        values = [value for value in found if value is not False]
        if name in _LISTS:
            reply[name] = [
                item for value in values for item in (value if isinstance(value, list) else [value])
            ]
        elif name in _FLAGS:
            reply[name] = values[-1] if values else False
        elif name == "usage":  # input comes first, output last
            parts = [value for value in values if isinstance(value, dict)]
            reply[name] = {key: count for part in parts for key, count in part.items()}
        elif values:
            reply[name] = values[-1]
    if "state" not in paths and (paths or not isinstance(reply.get("state"), dict)):
        reply.pop("state", None)  # in a bot's own format it means something else
    pieces = _pieces(events, paths.get("text"))
    if calls := _openai_calls(events):
        reply.setdefault("calls", calls)
    if pieces or (reply.get("calls") and "messages" not in reply):
        return reply | {"text": "".join(pieces)}
    if "messages" not in reply:
        raise BotError("No event of the stream holds text. Say where it is, in `reply.text`.")
    return reply


def _pieces(events: list[Event], path: str | None) -> list[str]:
    if not path:
        events = [it for it in events if not _ASIDE.search(f"{it.get('event')} {it.get('type')}")]
    found = (search(path or _USUAL_TEXT, event) for event in events)
    pieces = [piece for piece in found if isinstance(piece, str)]
    said = [piece for piece in pieces if piece]
    ends_on_the_whole = len(said) > 2 and said[-1].strip() == "".join(said[:-1]).strip()
    return said[-1:] if ends_on_the_whole else pieces


def _server_sent(text: str) -> list[Event]:
    events: list[tuple[str, str]] = []
    name, data = "", list[str]()
    *lines, unfinished = _LINE_END.split(text)
    last = unfinished.removeprefix("data:").strip()
    if last == _END or isinstance(load_or_keep(last), dict):  # whole, but for its line end
        lines.append(unfinished)
    elif unfinished:
        raise BotCrashed("The stream was cut short, in the middle of an event.")
    for line in [*lines, ""]:
        field, _, value = line.partition(":")
        if field == "data":
            data.append(value.removeprefix(" "))
        elif field == "event":
            name = value.strip()
        elif not line:
            if data or name:
                events.append((name, "\n".join(data)))
            name, data = "", []
    return [_event(name, data) for name, data in events]


def _event(name: str, data: str) -> Event:
    if data == _END:
        return {"event": _END}
    value = load_or_keep(data)
    if isinstance(value, dict):
        return {"event": name or None} | value
    if data.startswith('{"'):
        raise BotCrashed("The stream was cut short, or one of its events is not valid JSON.")
    is_text = name in ("", "message", "token", "delta", "text", "chunk", "data")
    if is_text and re.fullmatch(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"', data):
        data = load(data)
    return {"event": name or None, "data": value, "text": data if is_text else None}


def _check_complete(events: list[Event], paths: dict[str, str]) -> None:
    for event in events:
        error = search(paths.get("error", "error"), event)
        if error or "error" in (event.get("event"), event.get("type")):
            raise BotCrashed(f"The stream reported an error: {as_text(error or event)}")
    done = paths.get("done") or _usual_end(events)
    if not events or (done and not any(search(done, event) for event in reversed(events))):
        raise BotCrashed("The stream was cut short: its last event never came.")


def _usual_end(events: list[Event]) -> str | None:
    """The end marker of OpenAI's streams, Anthropic's or Ollama's."""
    first = events[0] if events else {}
    if "choices" in first:
        return f"event == '{_END}' || choices[0].finish_reason"
    if first.get("type") == "message_start":
        return "type == 'message_stop'"
    return "done" if first.get("done") is False else None


def _openai_calls(events: list[Event]) -> list[Json]:
    calls: dict[str, dict[str, str]] = {}
    for fragment in search("[].choices[0].delta.tool_calls[]", events) or []:
        call = calls.setdefault(str(search("index", fragment)), {"name": "", "arguments": ""})
        for key in call:
            call[key] += as_text(search(f"function.{key}", fragment) or "")
    return list(calls.values())
